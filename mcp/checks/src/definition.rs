//! A check's file: a header of `-- key: value` lines, then one `SELECT`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use gyrfalcon_diagnostics::{self as diagnostics, RULES, Rule};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use crate::header::{header, without_keys};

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

/// The language in which checks are explained.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Language {
    /// English
    #[default]
    En,
    /// Russian
    Ru,
}

/// One statement of a check.
pub struct Part {
    /// What a baseline knows it by: the check's id, or `ID.NAME` for a statement that a later release added to it.
    pub name: String,
    /// The table or column that it reads, if an older index may lack it.
    pub needs: Option<String>,
    pub sql: String,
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
    /// The number of the 1C standard that it enforces.
    pub standard: Option<u32>,
    /// The rules of other tools whose comments silence it.
    pub peers: Vec<String>,
    /// What it means, in Russian; empty if the file does not say.
    pub means_ru: String,
    pub fix_ru: String,
    /// The file's own statement, then those of the files `ID.NAME.sql`.
    pub parts: Vec<Part>,
    /// Whether `rule_findings` makes its findings, in one pass with those of other such checks.
    pub is_syntax_rule: bool,
}

impl Check {
    /// The registry: the files of `sql/checks`, and the rules that need a syntax tree.
    pub fn built_in() -> Result<Vec<Self>> {
        let parse = |file: &include_dir::File| Self::parse(file.path(), file.contents_utf8().unwrap_or_default());
        let files = BUILT_IN.files().map(parse).collect::<Result<Vec<_>>>()?;
        let (additions, mut checks): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| file.id.contains('.'));
        for addition in additions {
            let check = checks.iter_mut().find(|check| addition.id.split('.').next() == Some(&check.id));
            check.with_context(|| format!("{} adds to no check", addition.id))?.parts.extend(addition.parts);
        }
        for rule in RULES {
            checks.push(Self { is_syntax_rule: true, ..Self::parse(Path::new(rule.id), &file_of(rule))? });
        }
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
        let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c));
        ensure!(needs.as_deref().is_none_or(is_name), "`needs` must be `base`, a table or `table.column`");
        let needs_base = needs.as_deref() == Some("base");
        let part = Part { name: id.clone(), needs: needs.filter(|_| !needs_base), sql: text.to_owned() };
        let peers = value(&["peers"]).unwrap_or_default();
        Ok(Self {
            severity,
            means: value(&["means", "description"]).unwrap_or_else(|| id.clone()),
            fix: value(&["fix"]).unwrap_or_default(),
            needs_base,
            sql: text.to_owned(),
            file: None,
            standard: value(&["standard"]).and_then(|number| number.parse().ok()),
            peers: peers.split([',', ' ']).filter(|name| !name.is_empty()).map(str::to_owned).collect(),
            means_ru: value(&["means-ru"]).unwrap_or_default(),
            fix_ru: value(&["fix-ru"]).unwrap_or_default(),
            parts: vec![part],
            is_syntax_rule: false,
            id,
        })
    }

    /// Makes `means` and `fix` those of a language, where the check has them.
    pub fn translate(&mut self, language: Language) {
        for (text, russian) in [(&mut self.means, &self.means_ru), (&mut self.fix, &self.fix_ru)] {
            if language == Language::Ru && !russian.is_empty() {
                text.clone_from(russian);
            }
        }
    }

    /// Its files, with a built-in check's texts in one language.
    pub fn explanation(&self, language: Language) -> String {
        let other = if language == Language::Ru { ["means", "fix"] } else { ["means-ru", "fix-ru"] };
        let shown = |part: &Part| if self.file.is_some() { part.sql.clone() } else { without_keys(&part.sql, other) };
        self.parts.iter().map(shown).collect::<Vec<_>>().join("\n")
    }

    /// The page of its standard on 1C's site for developers.
    pub fn standard_url(&self) -> Option<String> {
        self.standard.map(|number| format!("https://its.1c.ru/db/v8std/content/{number}/hdoc"))
    }

    /// How errors name it.
    pub fn origin(&self) -> String {
        match &self.file {
            Some(file) => file.display().to_string(),
            None if self.is_syntax_rule => self.id.clone(),
            None => format!("sql/checks/{}.sql", self.id),
        }
    }

    /// The first sentence of what it means.
    pub fn title(&self) -> &str {
        self.means.split(". ").next().unwrap_or_default().trim_end_matches('.')
    }
}

/// A rule as the file of a check, which runs as it is in any SQLite host.
fn file_of(rule: &Rule) -> String {
    let id = rule.id;
    let severity = match rule.severity {
        diagnostics::Severity::Error => Severity::Error,
        diagnostics::Severity::Warning => Severity::Warning,
        diagnostics::Severity::Off => Severity::Off,
    };
    let header = [
        ("id", id),
        ("severity", severity.as_str()),
        ("standard", &rule.standard.map(|number| number.to_string()).unwrap_or_default()),
        ("peers", &rule.peers.join(", ")),
        ("means", rule.means.en),
        ("fix", rule.fix.en),
        ("means-ru", rule.means.ru),
        ("fix-ru", rule.fix.ru),
    ]
    .map(|(key, value)| if value.is_empty() { String::new() } else { format!("-- {key}: {value}\n") });
    let select = format!("SELECT rel_path, line, object, method, target, message FROM rule_findings('{id}');");
    format!("{}{select}\n/* Example:{}*/\n", header.concat(), rule.example.code)
}
