//! The findings that a project has accepted for now. A finding is identified without its line, so edits do not revive it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use gyrfalcon_text::fold;
use serde::{Deserialize, Serialize};

use crate::definition::{Check, Severity};
use crate::finding::{Finding, Outcome};

/// Every later release must still read the files of this version, and of those before it.
const VERSION: u32 = 2;

/// The checks of the release that wrote version 1, which does not list them.
const KNOWN_TO_VERSION_1: &str = "broken-indirect-call broken-interceptor costly-call-in-loop deprecated-call \
    internal-api-call missing-data-path missing-event-handler missing-form-handler missing-form-item \
    missing-idle-handler missing-method missing-named-method missing-named-object missing-notification-handler \
    missing-object missing-value object-without-rights privileged-export public-api-break query-missing-field \
    query-missing-table undeclared-movement unguarded-optional-module unreadable-file unused-export \
    unwritten-movement wrong-arguments wrong-context";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Key {
    check: String,
    /// The file, for a finding in no object.
    object: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    method: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    target: String,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    key: Key,
    /// One more finding with the same key is a new one.
    count: usize,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Deserialize)]
pub struct Baseline {
    /// The names of the built-in checks, and of their later parts, that it knew when it was written.
    #[serde(default = "known_to_version_1")]
    checks: BTreeSet<String>,
    findings: Vec<Entry>,
}

pub(crate) fn known_to_version_1() -> BTreeSet<String> {
    KNOWN_TO_VERSION_1.split_whitespace().map(str::to_owned).collect()
}

fn part_names(checks: &[Check]) -> impl Iterator<Item = String> {
    checks.iter().filter(|check| check.file.is_none()).flat_map(|check| &check.parts).map(|part| part.name.clone())
}

impl Key {
    pub fn of(finding: &Finding) -> Self {
        Self {
            check: finding.check_id.clone(),
            object: finding.object.clone().unwrap_or_else(|| finding.rel_path.clone()),
            method: finding.method.clone().unwrap_or_default(),
            target: finding.target.clone().unwrap_or_default(),
        }
    }

    /// The same for names that differ in case alone.
    pub fn folded(&self) -> String {
        fold(&[&self.check, &self.object, &self.method, &self.target].map(String::as_str).join("\0"))
    }
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let baseline = gyrfalcon_runtime::files::read_text(path).and_then(|text| {
            let Versioned { version } = serde_json::from_str(&text)?;
            ensure!(version <= VERSION, "it has version {version}, and this gyrfalcon reads up to {VERSION}");
            Ok(serde_json::from_str(&text)?)
        });
        baseline.with_context(|| format!("cannot read the baseline {} (--write-baseline makes one)", path.display()))
    }

    /// What a new baseline would replace. A file that is not a baseline is never replaced.
    pub fn replaced(path: &Path) -> Result<Self> {
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            return Self::read(path).map_err(|error| {
                let path = path.display();
                let cause = error.root_cause();
                anyhow!("{path} is not a baseline ({cause}), so it is left as it is. Delete it, or choose another path")
            });
        }
        Ok(Self { checks: part_names(&Check::built_in()?).collect(), findings: Vec::new() })
    }

    /// Notes the checks that a run has shown it: those that ran, and those that only lacked a base index.
    pub fn learn(&mut self, outcome: &Outcome) {
        self.checks.extend(part_names(&outcome.checks).chain(part_names(&outcome.skipped)));
        // What could not run on this index would bring its old findings as new ones after the next build.
        let has_entries = |name: &String| self.findings.iter().any(|entry| entry.key.check == *name);
        self.checks.retain(|name| !outcome.too_new_for_index.contains(name) || has_entries(name));
    }

    /// Accepts the findings in place of the entries of the checks that `is_renewed`, and keeps the other entries.
    /// Writes one sorted entry a line, so that the file merges well.
    pub fn write(self, findings: &[Finding], is_renewed: impl Fn(&str) -> bool, path: &Path) -> Result<()> {
        let kept = self.findings.into_iter().filter(|entry| !is_renewed(&entry.key.check));
        let mut counts: BTreeMap<_, _> = kept.map(|entry| (entry.key, entry.count)).collect();
        findings.iter().for_each(|finding| *counts.entry(Key::of(finding)).or_insert(0) += 1);
        let line = |(key, count)| Ok(format!("\n    {}", serde_json::to_string(&Entry { key, count })?));
        let entries = counts.into_iter().map(line).collect::<Result<Vec<_>>>()?.join(",");
        let checks = self.checks.iter().map(|name| Ok(format!("\n    {}", serde_json::to_string(name)?)));
        let checks = checks.collect::<Result<Vec<_>>>()?.join(",");
        let replace = || {
            let path = std::path::absolute(path)?;
            let folder = path.parent().context("it is a folder")?;
            std::fs::create_dir_all(folder)?;
            // A usual temporary file is readable by its owner alone; this one gets the usual permissions.
            let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
            gyrfalcon_store::inherit_permissions(&path, file.as_file());
            write!(file, "{{\n  \"version\": {VERSION},\n  \"checks\": [{checks}\n  ],\n")?;
            write!(file, "  \"findings\": [{entries}\n  ]\n}}\n")?;
            anyhow::Ok(file.persist(&path).map(drop)?)
        };
        replace().with_context(|| format!("cannot write the baseline {}", path.display()))
    }

    /// Takes the accepted findings out, and makes notes of those of the built-in checks that it did not know.
    /// Returns how many accepted ones the checks that ran no longer find.
    pub fn apply(&self, outcome: &mut Outcome) -> usize {
        let mut left = HashMap::<String, usize>::new();
        for entry in self.findings.iter().filter(|entry| outcome.checks.iter().any(|check| check.id == entry.key.check))
        {
            let count = left.entry(entry.key.folded()).or_default();
            *count = count.saturating_add(entry.count);
        }
        outcome.findings.retain(|finding| {
            let accepted = left.get_mut(&Key::of(finding).folded()).filter(|count| **count > 0);
            outcome.in_baseline += usize::from(accepted.is_some());
            accepted.map(|count| *count -= 1).is_none()
        });
        self.excuse_newer_checks(outcome);
        left.into_values().fold(0, usize::saturating_add)
    }

    /// An upgrade must not fail a gate that passed. A project's own checks come with no upgrade, and always count.
    fn excuse_newer_checks(&self, outcome: &mut Outcome) {
        let newer: BTreeSet<_> = part_names(&outcome.checks).filter(|name| !self.checks.contains(name)).collect();
        let mut counts = BTreeMap::<&str, usize>::new();
        for finding in &mut outcome.findings {
            if let Some(name) = newer.get(&finding.part) {
                finding.severity = Severity::Info;
                *counts.entry(name).or_default() += 1;
            }
        }
        if !counts.is_empty() {
            outcome.findings.sort_by_key(|finding| finding.severity);
            let counts: Vec<_> = counts.iter().map(|(name, count)| format!("{name} {count}")).collect();
            outcome.caveats.push(format!(
                "The baseline is older than these checks, so their findings are notes until --write-baseline renews it: {}.",
                counts.join(", ")
            ));
        }
    }
}
