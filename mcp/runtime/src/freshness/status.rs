//! What users are told about freshness.

use std::fmt;

use serde::Serialize;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Fresh,
    Scanning,
    Behind,
    CannotCheck,
    #[default]
    NotOpened,
}

/// A project's freshness, spelled out.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Status {
    pub state: State,
    /// The changed files that the first scan found; `None` until it has ended.
    pub changed_before_start: Option<usize>,
    pub changed_while_running: Option<usize>,
    /// Whether the system reports changes. If not, the dump is scanned again from time to time.
    pub watching: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<String>,
    /// What went wrong with the scan, the watch or an automatic update.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The dump's repository now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub git_commit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub git_branch: Option<String>,
    /// The repository when the index was written, where that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub indexed_commit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub indexed_branch: Option<String>,
}

impl Status {
    pub fn not_opened() -> Self {
        Self::default()
    }
}

/// Why an answer may not match the sources.
#[derive(Debug, Clone, Serialize)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Stale {
    Behind {
        changed_files: usize,
        examples: Vec<String>,
        /// The time since the index was built or updated.
        #[serde(skip_serializing_if = "Option::is_none")]
        age_seconds: Option<i64>,
        /// Where the repository has gone since then.
        #[serde(skip_serializing_if = "Option::is_none")]
        git: Option<String>,
        /// What to do, or why the automatic update has not done it.
        advice: String,
    },
    Scanning {
        reason: &'static str,
    },
    CannotCheck {
        reason: String,
    },
}

impl Stale {
    pub fn state(&self) -> State {
        match self {
            Self::Behind { .. } => State::Behind,
            Self::Scanning { .. } => State::Scanning,
            Self::CannotCheck { .. } => State::CannotCheck,
        }
    }
}

impl fmt::Display for Stale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Behind { changed_files, examples, advice, .. } => {
                let files = if *changed_files == 1 { "file has" } else { "files have" };
                let more = if *changed_files > examples.len() { ", …" } else { "" };
                write!(
                    f,
                    "the index is stale: {changed_files} {files} changed ({}{more}). {advice}",
                    examples.join(", ")
                )
            }
            Self::Scanning { reason } => write!(f, "the index may be stale: {reason}"),
            Self::CannotCheck { reason } => write!(f, "the index may be stale: {reason}"),
        }
    }
}
