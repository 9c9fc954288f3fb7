//! `gyrfalcon uninstall`

use std::process::ExitCode;

use anyhow::Result;
use gyrfalcon_install::Home;

use crate::install::Options;

/// Take out of agents' configurations what `install` put there; indexes stay
#[derive(clap::Args)]
pub struct Uninstall {
    #[command(flatten)]
    options: Options,
}

impl Uninstall {
    pub fn run(self) -> Result<ExitCode> {
        self.options.apply(&self.options.harnesses(|_| true), &Home::find()?, None)
    }
}
