//! `gyrfalcon ui`

#[derive(clap::Args)]
pub struct Ui {}

impl Ui {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("this command is not built yet")
    }
}
