//! The files of each harness, and what goes into each.

use std::path::{Path, PathBuf};

use crate::harness::{Harness, Home, SERVER};
use crate::texts::{ROLES, Text};

/// What goes into one file.
pub enum Item {
    /// The server's entry, under this key.
    JsonServer(&'static str),
    TomlServer,
    /// With the names of the tools that search text.
    Hooks(&'static str),
    /// The whole file is ours.
    Text(Text),
}

impl Harness {
    pub(crate) fn items(self, home: &Home) -> Vec<(PathBuf, Item)> {
        let folder = self.folder(home);
        let skill = |top: PathBuf| (top.join("skills").join(SERVER).join("SKILL.md"), Item::Text(Text::Skill));
        let mut items = match self {
            Self::Claude => vec![
                (home.folder("CLAUDE_CONFIG_DIR", "").join(".claude.json"), Item::JsonServer("mcpServers")),
                (folder.join("settings.json"), Item::Hooks("Grep|Glob|Bash|PowerShell")),
                skill(folder.clone()),
            ],
            Self::Codex => vec![
                (folder.join("config.toml"), Item::TomlServer),
                (folder.join("hooks.json"), Item::Hooks("Bash")),
                skill(home.path.join(".agents")),
            ],
            Self::Kilo => vec![
                (kilo_settings(&folder), Item::JsonServer("mcp")),
                (folder.join("plugins").join("gyrfalcon.js"), Item::Text(Text::Plugin)),
                skill(home.path.join(".kilo")),
            ],
            Self::Cursor => return vec![(folder.join("mcp.json"), Item::JsonServer("mcpServers"))],
            Self::Vscode => return vec![(folder.join("mcp.json"), Item::JsonServer("servers"))],
        };
        let extension = if self == Self::Codex { "toml" } else { "md" };
        for role in &ROLES {
            items.push((folder.join("agents").join(role.name).with_extension(extension), Item::Text(Text::Role(role))));
        }
        items
    }
}

/// Kilo reads both files. The one that already has our entry comes first, so that there is never a second.
fn kilo_settings(folder: &Path) -> PathBuf {
    let plain = folder.join("kilo.json");
    let commented = folder.join("kilo.jsonc");
    let has_entry = std::fs::read_to_string(&plain).is_ok_and(|text| text.contains(&format!("\"{SERVER}\"")));
    if commented.exists() && !has_entry { commented } else { plain }
}
