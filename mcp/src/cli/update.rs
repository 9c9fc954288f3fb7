//! `gyrfalcon update`

#[derive(clap::Args)]
pub struct Update {}

impl Update {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
