//! A check's file: a header of `-- key: value` lines, then one `SELECT`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sql/checks");

/// The gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Info,
    Off,
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
            Self::Off => "off",
        }
    }
}

pub struct Check {
    pub id: String,
    pub severity: Severity,
    /// What a finding means.
    pub means: String,
    pub fix: String,
    /// Whether it reads the index that is attached as `base`.
    pub needs_base: bool,
    /// The whole file.
    pub sql: String,
    /// `None` for a built-in one.
    pub file: Option<PathBuf>,
}

impl Check {
    pub fn built_in() -> Result<Vec<Self>> {
        let parse = |file: &include_dir::File| Self::parse(file.path(), file.contents_utf8().unwrap_or_default());
        let mut checks = BUILT_IN.files().map(parse).collect::<Result<Vec<_>>>()?;
        checks.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(checks)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let check = gyrfalcon_runtime::files::read_text(path).and_then(|text| Self::parse(path, &text));
        let check = check.with_context(|| format!("cannot read the check {}", path.display()))?;
        Ok(Self { file: Some(path.to_owned()), ..check })
    }

    /// Without a header, a check is named after its file and its findings are errors.
    fn parse(path: &Path, text: &str) -> Result<Self> {
        let header = header(text);
        let value =
            |keys: &[&str]| header.iter().find(|(key, _)| keys.contains(&key.as_str())).map(|(_, value)| value.clone());
        let id =
            value(&["id"]).unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().replace(' ', "-"));
        ensure!(
            !id.is_empty() && id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)),
            "its id must be made of letters, digits, `-`, `_` and `.`. Begin the file with `-- id: my-check`"
        );
        let severity = value(&["severity"]).map_or(Ok(Severity::Error), |word| {
            Severity::from_str(&word, true)
                .map_err(|_| anyhow!("its severity must be error, warning, info or off, not `{word}`"))
        })?;
        let needs = value(&["needs"]);
        ensure!(needs.as_deref().is_none_or(|needs| needs == "base"), "`needs` can only be `base`");
        let means = value(&["means", "description"]).unwrap_or_else(|| id.clone());
        let fix = value(&["fix"]).unwrap_or_default();
        Ok(Self { id, severity, means, fix, needs_base: needs.is_some(), sql: text.to_owned(), file: None })
    }

    /// How errors name it.
    pub fn origin(&self) -> String {
        self.file.as_ref().map_or_else(|| format!("sql/checks/{}.sql", self.id), |file| file.display().to_string())
    }

    /// The first sentence of what it means.
    pub fn title(&self) -> &str {
        self.means.split(". ").next().unwrap_or_default().trim_end_matches('.')
    }
}

/// The lines of all the comments before a file's first statement, whether `--` or `/* */`.
fn leading_comments(text: &str) -> Vec<&str> {
    let mut comments = Vec::new();
    let mut rest = text.trim_start();
    loop {
        if let Some((block, after)) = rest.strip_prefix("/*").and_then(|rest| rest.split_once("*/")) {
            comments.extend(block.lines().map(|line| line.trim_start().strip_prefix('*').unwrap_or(line)));
            rest = after.trim_start();
        } else if let Some(comment) = rest.strip_prefix("--") {
            let (line, after) = comment.split_once('\n').unwrap_or((comment, ""));
            comments.push(line);
            rest = after.trim_start();
        } else {
            return comments;
        }
    }
}

/// The pairs in the comments that begin a file. An indented line goes on with the pair on the line before.
fn header(text: &str) -> Vec<(String, String)> {
    let mut pairs = Vec::<(String, String)>::new();
    for line in leading_comments(text) {
        let is_key = |key: &str| ["id", "severity", "means", "description", "fix", "needs"].contains(&key);
        let pair = line.split_once([':', '=']).map(|(key, value)| (key.trim().to_ascii_lowercase(), value.trim()));
        match (pair, pairs.last_mut()) {
            (Some((key, value)), _) if is_key(&key) => {
                let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                pairs.push((key, unquoted.unwrap_or(value).to_owned()));
            }
            (_, Some((_, value))) if line.starts_with("  ") && !line.trim().is_empty() => {
                value.extend([" ", line.trim()])
            }
            _ => {}
        }
    }
    pairs
}
