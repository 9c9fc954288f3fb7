//! The file `.gyrfalcon/project-practices.json`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gyrfalcon_store::{Error, Result};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// Keys that we do not know. They are kept when the file is written again.
type Others = serde_json::Map<String, serde_json::Value>;

#[derive(Serialize, Deserialize)]
pub struct Document {
    version: u32,
    #[serde(default)]
    pub project: Option<String>,
    /// The commit that the rules were measured on.
    #[serde(default)]
    pub source_commit: Option<String>,
    pub rules: Vec<Rule>,
    #[serde(flatten)]
    others: Others,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Rule {
    pub id: String,
    pub title: String,
    pub guidance: String,
    #[serde(default = "candidate")]
    pub status: String,
    #[serde(default)]
    pub legacy: bool,
    /// Where the rule came from.
    #[serde(default)]
    pub source: Option<String>,
    /// The places that it applies to.
    #[serde(default)]
    pub sample: u32,
    /// Those of them that follow it.
    #[serde(default)]
    pub matches: u32,
    #[serde(default)]
    pub evidence: Vec<Evidence>,
    /// The commit that it was measured on, where that is not the document's. Empty if it is not known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_commit: Option<String>,
    #[serde(flatten)]
    pub others: Others,
}

/// A method that follows a rule.
#[derive(Clone, Serialize, Deserialize)]
pub struct Evidence {
    pub module: String,
    pub method: String,
}

fn candidate() -> String {
    Rule::CANDIDATE.to_owned()
}

impl Rule {
    pub const CANDIDATE: &str = "candidate";
    pub const VERIFIED: &str = "verified";

    /// Reads one rule from its JSON.
    pub fn parse(text: &str) -> Result<Self> {
        let rule = serde_json::from_str::<Self>(text).map_err(|cause| cause.to_string());
        rule.and_then(|rule| rule.validate().map(|()| rule)).map_err(|cause| {
            let keys = "id, title, guidance, sample, matches and evidence: [{module, method}]";
            Error::refused(format!("the rule is malformed: {cause}. Pass a JSON object with {keys}"))
        })
    }

    /// Reads one rule from a file.
    pub fn read(path: &Path) -> Result<Self> {
        let text = crate::read_text(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()));
        Self::parse(&text.map_err(Error::refused)?)
    }

    fn validate(&self) -> Result<(), String> {
        if [&self.id, &self.title, &self.guidance].iter().any(|text| text.trim().is_empty()) {
            return Err(format!("the rule `{}` has an empty id, title or guidance", self.id));
        }
        Ok(())
    }
}

impl Default for Document {
    fn default() -> Self {
        Self { version: VERSION, project: None, source_commit: None, rules: Vec::new(), others: Others::new() }
    }
}

impl Document {
    /// The file of a folder.
    pub fn path_in(folder: &Path) -> PathBuf {
        folder.join(".gyrfalcon").join("project-practices.json")
    }

    /// The file of a source folder: its own, or else the nearest above it in its git repository.
    pub fn path_for(source: &Path) -> PathBuf {
        let top = source.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0);
        let existing = source.ancestors().take(top + 1).map(Self::path_in).find(|path| path.exists());
        existing.unwrap_or_else(|| Self::path_in(source))
    }

    /// `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let text = match crate::read_text(path) {
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(|cause| cause.to_string()),
        };
        text.and_then(|text| Self::parse(&text)).map(Some).map_err(|cause| {
            Error::refused(format!(
                "cannot use {}: {cause}. Correct the file; none of its rules counts",
                path.display()
            ))
        })
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let document: Self = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
        if document.version != VERSION {
            return Err(format!("it has version {}, and only version {VERSION} is known", document.version));
        }
        let mut ids = HashSet::new();
        for rule in &document.rules {
            rule.validate()?;
            if !ids.insert(&rule.id) {
                return Err(format!("two rules have the id `{}`", rule.id));
            }
        }
        Ok(document)
    }

    pub fn rule(&self, id: &str) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.id == id)
    }

    /// The commit that one of its rules was measured on.
    pub fn commit_of<'d>(&'d self, rule: &'d Rule) -> Option<&'d str> {
        rule.source_commit.as_deref().or(self.source_commit.as_deref()).filter(|commit| !commit.is_empty())
    }

    /// Adds or replaces a rule that was measured on a commit. The other rules keep the commits that they had.
    pub fn put(&mut self, rule: Rule, commit: Option<&str>) {
        let (old, new) = (self.source_commit.take().unwrap_or_default(), commit.unwrap_or_default());
        for other in &mut self.rules {
            other.source_commit = Some(other.source_commit.take().unwrap_or(old.clone())).filter(|own| own != new);
        }
        self.source_commit = commit.map(str::to_owned);
        let rule = Rule { source_commit: None, ..rule };
        match self.rules.iter_mut().find(|other| other.id == rule.id) {
            Some(other) => *other = rule,
            None => self.rules.push(rule),
        }
    }
}
