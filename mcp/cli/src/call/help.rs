//! The help of `call`, which comes from the tools' own files.

use anyhow::{Context, Result};
use gyrfalcon_runtime::output::aligned;
use gyrfalcon_runtime::tools::{self, Profile, Tool};

/// The command's flags, then each tool with the first clause of its description.
pub fn of_command(mut program: clap::Command) -> Result<String> {
    program.build();
    let flags = program.find_subcommand_mut("call").context("there is no command `call`")?.render_help();
    let tools = tools::all(Profile::All)?.map(|tool| (tool.name, first_clause(&tool.header.description).to_owned()));
    Ok(format!("{flags}\nTools:\n{}\n`gyrfalcon call TOOL --help` lists a tool's parameters.\n", list(tools.collect())))
}

pub fn of_tool(tool: &Tool) -> String {
    let parameters = tool.parameters.iter().map(|(name, parameter)| (name.as_str(), parameter.help()));
    format!(
        "{}\n\nUsage: gyrfalcon call {} [NAME=VALUE]...\n\nParameters:\n{}",
        tool.header.description,
        tool.name,
        list(parameters.collect())
    )
}

fn first_clause(description: &str) -> &str {
    let end = [". ", ": ", "; "].iter().filter_map(|mark| description.find(mark)).min();
    description[..end.unwrap_or(description.len())].trim_end_matches('.')
}

fn list(entries: Vec<(&str, String)>) -> String {
    let width = entries.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    entries.iter().map(|(name, text)| format!("  {}\n", aligned(&[name, text.as_str()], &[width, 0]))).collect()
}
