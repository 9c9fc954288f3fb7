//! `gyrfalcon verify`

#[derive(clap::Args)]
pub struct Verify {}

impl Verify {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
