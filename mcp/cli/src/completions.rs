//! `gyrfalcon completions`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap_complete::Shell;

/// Print a shell's completion script
#[derive(clap::Args)]
pub struct Completions {
    /// The shell [default: the one in use]
    shell: Option<Shell>,
}

impl Completions {
    pub fn run(self, mut program: clap::Command) -> Result<ExitCode> {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        let shell = self.shell.or_else(Shell::from_env).unwrap_or(Shell::Bash);
        clap_complete::generate(shell, &mut program, "gyrfalcon", &mut script);
        std::io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}
