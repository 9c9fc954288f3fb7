//! `gyrfalcon extension`

#[derive(clap::Args)]
pub struct Extension {}

impl Extension {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
