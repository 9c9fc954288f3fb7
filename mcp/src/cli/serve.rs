//! `gyrfalcon serve`

use std::process::ExitCode;

use anyhow::Result;

use super::Index;
use crate::tools::Profile;

/// Serve the tools over MCP, on standard input and output
#[derive(clap::Args)]
pub struct Serve {
    #[command(flatten)]
    index: Index,
    /// Which tools to offer
    #[arg(long, value_enum, default_value_t)]
    profile: Profile,
}

impl Serve {
    pub fn run(self) -> Result<ExitCode> {
        crate::server::serve_stdio(self.index.db, self.profile).map(|()| ExitCode::SUCCESS)
    }
}
