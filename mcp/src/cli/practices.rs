//! `gyrfalcon practices`

#[derive(clap::Args)]
pub struct Practices {}

impl Practices {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
