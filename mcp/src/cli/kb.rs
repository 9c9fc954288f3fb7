//! `gyrfalcon kb`

#[derive(clap::Args)]
pub struct Kb {}

impl Kb {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
