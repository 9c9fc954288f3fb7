//! `gyrfalcon hook`

use std::ffi::OsString;
use std::io::{IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use gyrfalcon_install::hint::{Event, Input};
use serde::Deserialize;
use serde_json::json;

/// An agent waits for its hooks, so one that is slow gives no hint.
const PATIENCE: Duration = Duration::from_secs(2);
const INPUT_BYTES: u64 = 1 << 20;

/// Print a hint for a coding agent; this is what the installed hooks run, and it always exits with 0
#[derive(clap::Args)]
pub struct Hook {
    /// session-start, subagent-start or pre-tool-use, and optionally --db DB
    // Exit code 2 would block the agent's call, so no word here may be a usage error.
    #[arg(value_name = "EVENT", trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

impl Hook {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Some(event) = self.words.iter().filter_map(|word| word.to_str()).rev().find_map(Event::parse) else {
            let _ =
                writeln!(std::io::stderr(), "warning: the event must be session-start, subagent-start or pre-tool-use");
            return Ok(ExitCode::SUCCESS);
        };
        let db = self.db();
        let (sender, receiver) = mpsc::channel();
        let _ = std::thread::Builder::new().spawn(move || {
            let input = if event == Event::PreToolUse { read_input().unwrap_or_default() } else { Input::default() };
            sender.send(event.hint(&input, db.as_deref()))
        });
        if let Ok(Some(hint)) = receiver.recv_timeout(PATIENCE) {
            let output = json!({"hookSpecificOutput": {"hookEventName": event.name(), "additionalContext": hint}});
            let _ = writeln!(std::io::stdout(), "{output}");
        }
        Ok(ExitCode::SUCCESS)
    }

    fn db(&self) -> Option<PathBuf> {
        let apart = self.words.iter().skip_while(|word| *word != "--db").nth(1).cloned();
        let joined = || self.words.iter().find_map(|word| word.to_str()?.strip_prefix("--db=")).map(OsString::from);
        apart
            .or_else(joined)
            .or_else(|| std::env::var_os("GYRFALCON_DB"))
            .filter(|db| !db.is_empty())
            .map(PathBuf::from)
    }
}

/// Reads one JSON value, without waiting for the input to end.
fn read_input() -> Option<Input> {
    let stdin = Some(std::io::stdin()).filter(|stdin| !stdin.is_terminal())?;
    Input::deserialize(&mut serde_json::Deserializer::from_reader(stdin.lock().take(INPUT_BYTES))).ok()
}
