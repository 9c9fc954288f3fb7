//! `gyrfalcon check`

#[derive(clap::Args)]
pub struct Check {}

impl Check {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
