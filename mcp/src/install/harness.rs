//! The agents, and where each keeps its user's configuration.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::SERVER;
use super::texts::{ROLES, Text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Harness {
    #[value(alias = "claude-code")]
    Claude,
    Codex,
    #[value(alias = "kilocode")]
    Kilo,
    Cursor,
    #[value(alias = "vs-code")]
    Vscode,
}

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

pub struct Home(PathBuf);

impl Home {
    pub fn find() -> Result<Self> {
        let home = std::env::home_dir().filter(|home| home.is_absolute());
        home.map(Self).context("cannot find the home folder. Set HOME, or on Windows USERPROFILE")
    }

    /// The folder that a variable names, or else the usual one.
    fn folder(&self, variable: &str, usual: &str) -> PathBuf {
        std::env::var_os(variable).filter(|value| !value.is_empty()).map_or_else(|| self.0.join(usual), PathBuf::from)
    }
}

impl Harness {
    pub const ALL: [Self; 5] = [Self::Claude, Self::Codex, Self::Kilo, Self::Cursor, Self::Vscode];

    pub fn title(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Codex => "Codex",
            Self::Kilo => "Kilo",
            Self::Cursor => "Cursor",
            Self::Vscode => "VS Code",
        }
    }

    fn folder(self, home: &Home) -> PathBuf {
        match self {
            Self::Claude => home.folder("CLAUDE_CONFIG_DIR", ".claude"),
            Self::Codex => home.folder("CODEX_HOME", ".codex"),
            Self::Kilo => home.folder("XDG_CONFIG_HOME", ".config").join("kilo"),
            Self::Cursor => home.0.join(".cursor"),
            Self::Vscode if cfg!(windows) => home.folder("APPDATA", "AppData/Roaming").join("Code/User"),
            Self::Vscode if cfg!(target_os = "macos") => home.0.join("Library/Application Support/Code/User"),
            Self::Vscode => home.folder("XDG_CONFIG_HOME", ".config").join("Code/User"),
        }
    }

    /// Whether it has a configuration here, or its program is on the `PATH`.
    pub fn is_present(self, home: &Home) -> bool {
        let (program, other_trace) = match self {
            Self::Claude => ("claude", Some(".claude.json")),
            Self::Codex => ("codex", None),
            Self::Kilo => ("kilo", Some(".kilo")),
            Self::Cursor => ("cursor", None),
            Self::Vscode => ("code", None),
        };
        let extensions: &[&str] = if cfg!(windows) { &["exe", "cmd"] } else { &[""] };
        let holds = |folder: PathBuf| extensions.iter().any(|each| folder.join(program).with_extension(each).is_file());
        self.folder(home).is_dir()
            || other_trace.is_some_and(|trace| home.0.join(trace).exists())
            || std::env::var_os("PATH").is_some_and(|path| std::env::split_paths(&path).any(holds))
    }

    pub(super) fn items(self, home: &Home) -> Vec<(PathBuf, Item)> {
        let folder = self.folder(home);
        let skill = |top: PathBuf| (top.join("skills").join(SERVER).join("SKILL.md"), Item::Text(Text::Skill));
        let (mut items, extension) = match self {
            Self::Claude => {
                let server =
                    (home.folder("CLAUDE_CONFIG_DIR", "").join(".claude.json"), Item::JsonServer("mcpServers"));
                (
                    vec![server, (folder.join("settings.json"), Item::Hooks("Grep|Glob|Bash")), skill(folder.clone())],
                    "md",
                )
            }
            Self::Codex => {
                let hooks = (folder.join("hooks.json"), Item::Hooks("Bash"));
                (vec![(folder.join("config.toml"), Item::TomlServer), hooks, skill(home.0.join(".agents"))], "toml")
            }
            Self::Kilo => {
                let plugin = (folder.join("plugins").join("gyrfalcon.js"), Item::Text(Text::Plugin));
                (vec![(kilo_settings(&folder), Item::JsonServer("mcp")), plugin, skill(home.0.join(".kilo"))], "md")
            }
            Self::Cursor => return vec![(folder.join("mcp.json"), Item::JsonServer("mcpServers"))],
            Self::Vscode => return vec![(folder.join("mcp.json"), Item::JsonServer("servers"))],
        };
        for role in &ROLES {
            items.push((folder.join("agents").join(role.name).with_extension(extension), Item::Text(Text::Role(role))));
        }
        items
    }
}

/// Kilo reads both files. The one that already has our entry comes first, so that there is never a second.
fn kilo_settings(folder: &std::path::Path) -> PathBuf {
    let (plain, commented) = (folder.join("kilo.json"), folder.join("kilo.jsonc"));
    let has_entry = std::fs::read_to_string(&plain).is_ok_and(|text| text.contains(&format!("\"{SERVER}\"")));
    if commented.exists() && !has_entry { commented } else { plain }
}
