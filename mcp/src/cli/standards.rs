//! `gyrfalcon standards`

#[derive(clap::Args)]
pub struct Standards {}

impl Standards {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
