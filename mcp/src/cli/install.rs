//! `gyrfalcon install`

#[derive(clap::Args)]
pub struct Install {}

impl Install {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
