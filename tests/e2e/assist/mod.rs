//! Help for those who write BSL: the platform's help, standards, practices and suggestions.

mod members;
mod platform;
mod practices;
mod standards;
mod suggestions;

use std::process::{Command, Output};

use serde_json::Value;

use crate::support::{Project, gyrfalcon};

/// The program, with a cache and a platform folder of the project's own in place of this machine's.
fn isolated(project: &Project) -> Command {
    let (mut command, folder) = (gyrfalcon(), project.folder.path());
    command.env("GYRFALCON_DB", &project.db).env("GYRFALCON_CACHE_DIR", folder.join("cache"));
    command.env("GYRFALCON_PLATFORM_BIN", folder.join("bin"));
    command
}

fn run(project: &Project, arguments: &[&str]) -> Output {
    isolated(project).args(arguments).output().unwrap()
}

#[track_caller]
fn call(project: &Project, tool: &str, arguments: &[&str]) -> Value {
    let output = run(project, &[&["call", tool], arguments].concat());
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

/// One column of an answer's table.
#[track_caller]
fn column<'v>(table: &'v Value, name: &str) -> Vec<&'v str> {
    let at = table["columns"].as_array().and_then(|columns| columns.iter().position(|column| column == name));
    let at = at.unwrap_or_else(|| panic!("no {name} in {table}"));
    table["rows"].as_array().unwrap().iter().map(|row| row[at].as_str().unwrap_or("-")).collect()
}
