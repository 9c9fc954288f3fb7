//! `gyrfalcon uninstall`

#[derive(clap::Args)]
pub struct Uninstall {}

impl Uninstall {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
