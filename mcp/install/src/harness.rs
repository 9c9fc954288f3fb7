//! The agents, and where each keeps its user's configuration.

use std::path::PathBuf;

use anyhow::{Context, Result};

/// What the server is called in an agent's configuration.
pub const SERVER: &str = "gyrfalcon";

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

/// The user's home folder.
pub struct Home {
    pub(crate) path: PathBuf,
}

impl Home {
    pub fn find() -> Result<Self> {
        let home = std::env::home_dir().filter(|home| home.is_absolute());
        home.map(|path| Self { path }).context("cannot find the home folder. Set HOME, or on Windows USERPROFILE")
    }

    /// The folder that a variable names, or else the usual one.
    pub(crate) fn folder(&self, variable: &str, usual: &str) -> PathBuf {
        std::env::var_os(variable)
            .filter(|value| !value.is_empty())
            .map_or_else(|| self.path.join(usual), PathBuf::from)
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

    pub(crate) fn folder(self, home: &Home) -> PathBuf {
        match self {
            Self::Claude => home.folder("CLAUDE_CONFIG_DIR", ".claude"),
            Self::Codex => home.folder("CODEX_HOME", ".codex"),
            Self::Kilo => home.folder("XDG_CONFIG_HOME", ".config").join("kilo"),
            Self::Cursor => home.path.join(".cursor"),
            Self::Vscode if cfg!(windows) => home.folder("APPDATA", "AppData/Roaming").join("Code/User"),
            Self::Vscode if cfg!(target_os = "macos") => home.path.join("Library/Application Support/Code/User"),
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
            || other_trace.is_some_and(|trace| home.path.join(trace).exists())
            || std::env::var_os("PATH").is_some_and(|path| std::env::split_paths(&path).any(holds))
    }
}
