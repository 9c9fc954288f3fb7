//! `gyrfalcon hook`

#[derive(clap::Args)]
pub struct Hook {}

impl Hook {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
