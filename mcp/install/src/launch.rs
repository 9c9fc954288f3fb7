//! How an agent reaches the server, and runs the hooks.

use clap::ValueEnum;
use gyrfalcon_runtime::tools::{JsonObject, Profile};
use serde_json::{Value, json};

use crate::harness::Harness;
use crate::hint::Event;
use crate::hook_command::HookCommand;

const TOKEN: &str = "GYRFALCON_TOKEN";
/// What a server reads from its environment. Codex passes on only the variables that an entry names.
const VARIABLES: [&str; 4] =
    ["GYRFALCON_CACHE_DIR", "GYRFALCON_FUNCTION_MIB", "GYRFALCON_LOG", "GYRFALCON_PLATFORM_BIN"];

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
            Harness::Codex => json!({"command": self.program, "args": arguments, "env_vars": VARIABLES}),
            Harness::Cursor => json!({"command": self.program, "args": arguments}),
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

    pub(crate) fn hook_command(&self, harness: Harness, event: Event) -> HookCommand {
        HookCommand::new(harness, &self.program, &[&self.hook_words()[1..], &[event.word()]].concat())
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
