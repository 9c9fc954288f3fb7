//! The `gyrfalcon` command. Results go to stdout; progress and errors go to stderr.

mod build;
mod call;
mod check;
mod completions;
mod diff;
mod export;
mod extension;
mod heap;
mod hook;
mod install;
mod kb;
mod log;
mod nearby;
mod options;
mod practices;
mod serve;
mod sql;
mod standards;
mod tests;
mod ui;
mod uninstall;
mod update;
mod upgrade;
mod verify;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::options::FAILURE;

#[global_allocator]
static ALLOCATOR: heap::Allocator = heap::Allocator;

/// Indexes a 1C:Enterprise configuration into one file, and answers questions about it in SQL and over MCP.
#[derive(Parser)]
#[command(name = "gyrfalcon", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Build),
    Sql(sql::Sql),
    Call(call::Call),
    Serve(serve::Serve),
    Export(export::Export),
    Update(update::Update),
    Install(install::Install),
    Uninstall(uninstall::Uninstall),
    Check(check::Check),
    Tests(tests::Tests),
    Diff(diff::Diff),
    Upgrade(upgrade::Upgrade),
    Ui(ui::Ui),
    Kb(kb::Kb),
    Standards(standards::Standards),
    Practices(practices::Practices),
    Hook(hook::Hook),
    Verify(verify::Verify),
    Extension(extension::Extension),
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    if matches!(command, Command::Build(_) | Command::Update(_) | Command::Check(_)) {
        heap::keep_recent_blocks();
    }
    let result = match command {
        Command::Build(command) => command.run(),
        Command::Sql(command) => command.run(),
        Command::Call(command) => command.run(Cli::command),
        Command::Serve(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Update(command) => command.run(),
        Command::Install(command) => command.run(),
        Command::Uninstall(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Tests(command) => command.run(),
        Command::Diff(command) => command.run(),
        Command::Upgrade(command) => command.run(),
        Command::Ui(command) => command.run(),
        Command::Kb(command) => command.run(),
        Command::Standards(command) => command.run(),
        Command::Practices(command) => command.run(),
        Command::Hook(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Extension(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
    };
    result.unwrap_or_else(|error| {
        // A reader such as `head` has seen all that it wanted.
        if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        // SQLite's error code, which comes last, adds nothing to its message.
        let causes = error.chain().filter(|cause| !cause.is::<rusqlite::ffi::Error>()).map(ToString::to_string);
        eprintln!("error: {}", causes.collect::<Vec<_>>().join(": "));
        ExitCode::from(FAILURE)
    })
}
