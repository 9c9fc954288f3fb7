//! `gyrfalcon call`

mod help;
mod readable;
mod table;

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use gyrfalcon_runtime::output::printable;
use gyrfalcon_runtime::service::{Rebuilds, Service, Tracking};
use gyrfalcon_runtime::tools::{self, Answer, JsonObject, Profile, Tool};
use gyrfalcon_store::Interrupt;

use crate::options::{FAILURE, Indexes};

/// The width of text that goes to no terminal.
const USUAL_WIDTH: usize = 120;

/// Run one MCP tool. Its answer is tables and code on a terminal, and JSON in a pipe
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Call {
    /// The tool's name
    #[arg(required_unless_present = "help")]
    tool: Option<String>,
    /// Its arguments
    #[arg(value_name = "NAME=VALUE")]
    arguments: Vec<String>,
    #[command(flatten)]
    indexes: Indexes,
    /// Do not scan the dump for changes; the answer will then never say `stale`
    #[arg(long)]
    assume_fresh: bool,
    /// How to print the answer [default: text on a terminal, and otherwise json]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// List the tools, or after a tool's name, its parameters
    #[arg(short, long)]
    help: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "table")]
    Text,
    Json,
}

impl Call {
    /// `program` gives the description of all commands, which only the help needs.
    pub fn run(self, program: fn() -> clap::Command) -> Result<ExitCode> {
        let tool = self.tool.as_deref().map(|name| tools::find(name, Profile::All)).transpose()?;
        let help = match tool {
            Some(tool) if !self.help => return self.call(tool),
            Some(tool) => help::of_tool(tool),
            None => help::of_command(program())?,
        };
        std::io::stdout().write_all(help.as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }

    fn call(&self, tool: &Tool) -> Result<ExitCode> {
        let arguments = self.arguments.iter().map(|argument| name_and_value(tool, argument));
        let arguments = arguments.collect::<Result<JsonObject>>()?;
        let service = Service {
            projects: self.indexes.open()?,
            profile: Profile::All,
            tracking: if self.assume_fresh { Tracking::Off } else { Tracking::Once },
            rebuilds: Some(Rebuilds::new(&[])?),
            outdated_files: gyrfalcon_install::outdated_files,
        };
        let answer = service.call_once(tool, &arguments, &Interrupt::default());
        self.print(&answer)?;
        Ok(if answer.is_error { FAILURE.into() } else { ExitCode::SUCCESS })
    }

    fn print(&self, answer: &Answer) -> Result<()> {
        let usual = if std::io::stdout().is_terminal() { Format::Text } else { Format::Json };
        let text = || serde_json::to_value(answer).map(|answer| readable::text(&answer, terminal_width()));
        match self.format.unwrap_or(usual) {
            Format::Json => writeln!(std::io::stdout(), "{}", answer.to_json())?,
            Format::Text if answer.is_error => writeln!(std::io::stderr(), "{}", text()?)?,
            Format::Text => writeln!(std::io::stdout(), "{}", text()?)?,
        }
        Ok(())
    }
}

fn name_and_value(tool: &Tool, argument: &str) -> Result<(String, serde_json::Value)> {
    let (name, value) = argument.split_once('=').with_context(|| {
        let first = tool.parameters.first().map_or("NAME", |(name, _)| name);
        let argument = printable(argument);
        let help = format!("`gyrfalcon call {} --help` lists the parameters", tool.name);
        format!("`{argument}` has no name. Write it as NAME=VALUE, such as `{first}={argument}`. {help}")
    })?;
    Ok((name.to_owned(), value.into()))
}

/// `COLUMNS` comes first, so that it can also shape text that goes to a file or a pager.
fn terminal_width() -> usize {
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    stated.filter(|&columns| columns > 0).or_else(measured).unwrap_or(USUAL_WIDTH)
}
