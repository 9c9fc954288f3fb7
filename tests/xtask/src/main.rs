//! `cargo xtask`. It runs the demo itself. Every other task needs libraries, so it is a program of its own, which is
//! compiled only when it is asked for.

mod demo;

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};
use gyrfalcon_xtask::{cargo, target_dir};

fn main() -> Result<ExitCode> {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    match arguments.split_first() {
        Some((task, rest)) if task == "demo" => {
            let dump = rest.first().map(PathBuf::from);
            ensure!(
                rest.len() <= 1 && dump.as_ref().is_none_or(|dump| dump.exists()),
                "usage: cargo xtask demo [DUMP], where DUMP exists. Without it, the sample configuration is indexed"
            );
            demo::show(dump)?;
            Ok(ExitCode::SUCCESS)
        }
        Some((task, rest)) if task == "dist" => start("dist", rest),
        _ => start("chores", &arguments),
    }
}

/// The whole workspace is selected, so that the program shares its libraries with `cargo test --workspace`.
fn start(program: &str, arguments: &[OsString]) -> Result<ExitCode> {
    cargo(&["build", "--quiet", "--workspace", "--bin", program])?;
    let status = Command::new(target_dir().join("debug").join(program)).args(arguments).status()?;
    Ok(status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}
