//! Starting git.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::error::{Error, Result};

pub fn git(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).args(["-c", "core.fsmonitor=false"]).args(arguments).stdin(Stdio::null());
    // Inside a git hook these name the hook's repository, which need not be the dump's.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    // A partial clone must not go to the network.
    command.env("GIT_NO_LAZY_FETCH", "1");
    command.env("LC_ALL", "C");
    command
}

/// What a git command prints, if it succeeds.
pub fn output(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output = git(folder, arguments).output().map_err(cannot_start)?;
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr).trim().to_owned();
        return Err(Error::Failed { command: arguments[0].to_owned(), message });
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

pub fn cannot_start(cause: io::Error) -> Error {
    if cause.kind() == ErrorKind::NotFound { Error::NotInstalled } else { cause.into() }
}
