//! What checks find.

use serde::{Deserialize, Serialize};

use crate::definition::{Check, Severity};

#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    pub check_id: String,
    pub severity: Severity,
    pub rel_path: String,
    pub line: Option<u32>,
    pub message: String,
    /// The file's path from the top of the repository.
    pub path: String,
    pub object: Option<String>,
    pub method: Option<String>,
    pub target: Option<String>,
    /// The text of the line.
    #[serde(skip)]
    pub source: Option<String>,
    /// Whether the check could not tell if there is a fault here.
    #[serde(skip)]
    pub is_undecided: bool,
    /// The name of the check's part that found it.
    #[serde(skip)]
    pub part: String,
    /// The places that lead to it, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

/// A place on the way to a finding.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Step {
    pub rel_path: String,
    pub line: u32,
    pub message: String,
    /// The file's path from the top of the repository.
    #[serde(default)]
    pub path: String,
}

#[derive(Default)]
pub struct Outcome {
    /// The checks that ran.
    pub checks: Vec<Check>,
    /// Those that did not, for want of a base index.
    pub skipped: Vec<Check>,
    /// By severity, then by place.
    pub findings: Vec<Finding>,
    /// The cases that checks could not decide, as notes.
    pub undecided: Vec<Finding>,
    /// How many were left out, for each reason.
    pub not_ours: usize,
    pub suppressed: usize,
    pub in_baseline: usize,
    pub in_locked_code: usize,
    pub unchanged: usize,
    /// What a passed gate does not prove, in whole sentences.
    pub caveats: Vec<String>,
    /// The names of the parts of checks that did not run, because the index is older than what they read.
    pub too_new_for_index: Vec<String>,
    /// Whether a warning fails the gate, as an error does.
    pub fails_on_warnings: bool,
}

impl Finding {
    /// Its own file, and those of its steps.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.rel_path.as_str()).chain(self.steps.iter().map(|step| step.rel_path.as_str()))
    }

    /// What findings are sorted by, and told apart by.
    pub(crate) fn place(&self) -> impl Ord {
        (&self.rel_path, self.line, &self.check_id, &self.message, &self.target)
    }
}

pub(crate) fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

impl Outcome {
    pub fn report_undecided(&mut self) {
        self.findings.append(&mut self.undecided);
    }

    /// Whether a finding fails the gate.
    pub fn is_failure(&self, finding: &Finding) -> bool {
        finding.severity == Severity::Error || finding.severity == Severity::Warning && self.fails_on_warnings
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}
