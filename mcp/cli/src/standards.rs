//! `gyrfalcon standards`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use gyrfalcon_assist::standards::{Imported, import};

/// Keep the full text of 1C's development standards on this machine
#[derive(clap::Args)]
pub struct Standards {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Read a checkout of zeegin/v8std into the cache folder, for every index to use
    Import {
        /// The checkout
        dir: PathBuf,
        /// Accepted and not needed: the standards belong to no one index
        #[arg(long, hide = true)]
        db: Option<PathBuf>,
    },
}

impl Standards {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Action::Import { dir, .. } = self.action;
        let Imported { articles, clauses, path } = import(&dir)?;
        writeln!(std::io::stdout(), "Imported {articles} articles with {clauses} clauses into {}", path.display())?;
        Ok(ExitCode::SUCCESS)
    }
}
