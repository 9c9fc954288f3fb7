//! `gyrfalcon call`

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result};
use gyrfalcon_runtime::service::{Rebuilds, Service, Tracking};
use gyrfalcon_runtime::tools::{JsonObject, Profile};
use gyrfalcon_store::Interrupt;

use crate::options::FAILURE;
use crate::options::Indexes;

/// Run one MCP tool, and print its JSON answer
#[derive(clap::Args)]
pub struct Call {
    /// The tool's name
    tool: String,
    /// Its arguments
    #[arg(value_name = "NAME=VALUE")]
    arguments: Vec<String>,
    #[command(flatten)]
    indexes: Indexes,
    /// Do not scan the dump for changes; the answer will then never say `stale`
    #[arg(long)]
    assume_fresh: bool,
}

impl Call {
    pub fn run(self) -> Result<ExitCode> {
        let tracking = if self.assume_fresh { Tracking::Off } else { Tracking::Once };
        let service = Service {
            projects: self.indexes.open()?,
            profile: Profile::All,
            tracking,
            rebuilds: Some(Rebuilds::new(&[])?),
            outdated_files: gyrfalcon_install::outdated_files,
        };
        let tool = service.tool(&self.tool)?;
        let pair = |argument: &String| {
            let (name, value) = argument
                .split_once('=')
                .with_context(|| format!("`{argument}` has no name. Write it as NAME=VALUE"))?;
            Ok((name.to_owned(), value.into()))
        };
        let arguments = self.arguments.iter().map(pair).collect::<Result<JsonObject>>()?;
        let answer = service.call_once(tool, &arguments, &Interrupt::default());
        writeln!(std::io::stdout(), "{}", answer.to_json())?;
        Ok(if answer.is_error { FAILURE.into() } else { ExitCode::SUCCESS })
    }
}
