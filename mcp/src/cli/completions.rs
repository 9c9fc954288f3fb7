//! `gyrfalcon completions`

#[derive(clap::Args)]
pub struct Completions {}

impl Completions {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
