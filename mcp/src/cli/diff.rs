//! `gyrfalcon diff`

#[derive(clap::Args)]
pub struct Diff {}

impl Diff {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
