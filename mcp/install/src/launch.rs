//! How an agent reaches the server, and runs the hooks.

use clap::ValueEnum;
use gyrfalcon_runtime::tools::{JsonObject, Profile};
use serde_json::{Value, json};

use crate::harness::{Harness, SERVER};
use crate::hint::Event;

const TOKEN: &str = "GYRFALCON_TOKEN";

/// The keys of a server's entry that say how to reach it. The others are the user's.
pub const TRANSPORT_KEYS: [&str; 4] = ["type", "command", "args", "url"];

pub enum Target {
    Index(String),
    Folder(String),
    /// With a token, the entry names its variable. The token itself is never written.
    Url {
        url: String,
        has_token: bool,
    },
}

pub struct Launch {
    /// This program's full path.
    pub program: String,
    pub target: Target,
    pub profile: Profile,
}

impl Launch {
    /// The server's entry, in a harness's own format.
    pub(crate) fn entry(&self, harness: Harness) -> JsonObject {
        let entry = match &self.target {
            Target::Index(db) => self.local(harness, ["--db", db]),
            Target::Folder(folder) => self.local(harness, ["--index-dir", folder]),
            Target::Url { url, has_token } => remote(harness, url, *has_token),
        };
        serde_json::from_value(entry).unwrap_or_default()
    }

    fn local(&self, harness: Harness, place: [&str; 2]) -> Value {
        let profile = self.profile.to_possible_value().unwrap_or_default();
        let arguments = ["serve", place[0], place[1], "--profile", profile.get_name(), "--auto-update"];
        match harness {
            Harness::Claude | Harness::Vscode => json!({"type": "stdio", "command": self.program, "args": arguments}),
            Harness::Codex | Harness::Cursor => json!({"command": self.program, "args": arguments}),
            Harness::Kilo => {
                let command = [&[self.program.as_str()], &arguments[..]].concat();
                json!({"type": "local", "command": command})
            }
        }
    }

    /// The program and the arguments of a hook, but for its event, which comes last.
    pub(crate) fn hook_words(&self) -> Vec<&str> {
        let mut words = vec![self.program.as_str(), "hook"];
        if let Target::Index(db) = &self.target {
            words.extend(["--db", db]);
        }
        words
    }

    pub(crate) fn hook_command(&self, event: Event) -> String {
        self.hook_words().into_iter().chain([event.word()]).map(shell_word).collect::<Vec<_>>().join(" ")
    }
}

fn remote(harness: Harness, url: &str, has_token: bool) -> Value {
    let (mut entry, reference) = match harness {
        Harness::Claude => (json!({"type": "http", "url": url}), format!("${{{TOKEN}}}")),
        Harness::Vscode => (json!({"type": "http", "url": url}), format!("${{env:{TOKEN}}}")),
        Harness::Cursor | Harness::Codex => (json!({"url": url}), format!("${{env:{TOKEN}}}")),
        Harness::Kilo => (json!({"type": "remote", "url": url}), format!("{{env:{TOKEN}}}")),
    };
    match harness {
        _ if !has_token => {}
        Harness::Codex => entry["bearer_token_env_var"] = TOKEN.into(),
        _ => entry["headers"] = json!({"Authorization": format!("Bearer {reference}")}),
    }
    entry
}

/// On Windows the shell may be Git Bash or cmd. Both take forward slashes and double quotes.
fn shell_word(word: &str) -> String {
    let word = if cfg!(windows) { word.replace('\\', "/") } else { word.to_owned() };
    if word.chars().all(|c| c.is_alphanumeric() || matches!(c, '/' | '-' | '_' | '.' | ':')) {
        word
    } else if cfg!(windows) && !word.contains(['$', '`']) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Whether a hook's command is one that some version of `install` wrote.
pub fn is_our_hook(command: &str) -> bool {
    command.to_lowercase().contains(SERVER)
        && command.contains(" hook ")
        && Event::ALL.iter().any(|event| command.ends_with(event.word()))
}
