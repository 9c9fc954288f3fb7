//! A project's own rules, and whether each has earned the right to be given as an instruction.

mod document;

use std::path::Path;

use gyrfalcon_navigate::resolve_method;
use gyrfalcon_schema::{index_fact, source_folder};
use gyrfalcon_store::{Error, Result, Snapshot, outputs, table_function};

pub use document::{Document, Evidence, Rule};

const LEAST_SAMPLE: u32 = 10;
const LEAST_PERCENT: u64 = 90;
/// The shortest abbreviation of a commit that git prints.
const SHORTEST_COMMIT: usize = 7;

table_function! {
    /// The project's own rules, from .gyrfalcon/project-practices.json, each checked against this index.
    #[name = "practices"]
    #[example = "SELECT rule_id, guidance FROM practices WHERE is_active"]
    pub struct Practices -> CheckedRule {
        /// JSON to check in place of the project's file.
        document: Option<String>,
    }
}

outputs! {
    /// One of a project's rules, and whether it is in force.
    pub struct CheckedRule {
        /// Its id.
        rule_id: String,
        /// Its title.
        title: String,
        /// What to do. It is an instruction only if `is_active`.
        guidance: String,
        /// As the file has it: candidate, verified…
        status: String,
        /// 1 if it describes old code that is not to be imitated.
        legacy: bool,
        /// Where it came from.
        source: Option<String>,
        /// The places that it applies to.
        sample: u32,
        /// Those of them that follow it.
        matches: u32,
        /// matches / sample.
        precision: Option<f64>,
        /// Methods that follow it.
        evidence_text: String,
        /// 1 if it meets every condition.
        is_active: bool,
        /// Each condition that it fails; NULL if it is active.
        reason: Option<String>,
    }
}

impl Practices {
    /// Gives the rules in the order of the file.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<CheckedRule>> {
        let document = match self.document {
            Some(text) => Document::parse(&text).map_err(|cause| Error::refused(format!("practices(): {cause}")))?,
            None => of_source(&source_folder(snapshot)?)?.unwrap_or_default(),
        };
        let commit = index_fact(snapshot, "git_commit")?;
        let row = |rule: &Rule| {
            let mut reasons = own_faults(rule);
            reasons.extend(commit_fault(document.commit_of(rule), commit.as_deref()));
            reasons.extend(evidence_fault(snapshot, rule)?);
            Ok(row(rule, &reasons))
        };
        document.rules.iter().map(row).collect()
    }
}

/// The rules of a source folder; `None` if it has no file of them.
pub fn of_source(source: &Path) -> Result<Option<Document>> {
    if !source.is_dir() {
        let next = "Build the index on this machine, or restore the folder";
        let source = source.display();
        return Err(Error::refused(format!("the project's rules are not known: {source} cannot be reached. {next}")));
    }
    Document::read(&Document::path_for(source))
}

fn own_faults(rule: &Rule) -> Vec<String> {
    let Rule { status, sample, matches, .. } = rule;
    let is_imprecise = u64::from(*matches) * 100 < u64::from(*sample) * LEAST_PERCENT;
    let faults = [
        (!status.trim().eq_ignore_ascii_case(Rule::VERIFIED), format!("its status is {status}, not verified")),
        (rule.legacy, "it is marked legacy".to_owned()),
        (*sample < LEAST_SAMPLE, format!("its sample is {sample}, under {LEAST_SAMPLE}")),
        (is_imprecise, format!("its precision is {matches} of {sample}, under {LEAST_PERCENT}%")),
        (matches > sample, format!("it claims {matches} matches in a sample of {sample}")),
    ];
    faults.into_iter().filter_map(|(holds, fault)| holds.then_some(fault)).collect()
}

fn commit_fault(measured: Option<&str>, indexed: Option<&str>) -> Option<String> {
    match (measured, indexed) {
        (_, None) => Some("the index has no git commit to match".to_owned()),
        (None, _) => Some("it has no source_commit".to_owned()),
        (Some(measured), Some(indexed)) => {
            let is_same = measured.len() >= SHORTEST_COMMIT && indexed.starts_with(&measured.to_ascii_lowercase());
            (!is_same).then(|| format!("it was measured on commit {measured}, and the index is of {indexed}"))
        }
    }
}

fn evidence_fault(snapshot: &Snapshot, rule: &Rule) -> Result<Option<String>> {
    let mut missing = Vec::new();
    for each in &rule.evidence {
        gyrfalcon_store::Interrupt::current().check()?;
        if each.module.trim().is_empty() || resolve_method(snapshot, &each.method, Some(&each.module))?.is_empty() {
            missing.push(each);
        }
    }
    Ok(match (rule.evidence.is_empty(), missing.is_empty()) {
        (true, _) => Some("it has no evidence".to_owned()),
        (_, false) => Some(format!("its evidence is not in the index: {}", listed(missing))),
        _ => None,
    })
}

fn listed<'e>(evidence: impl IntoIterator<Item = &'e Evidence>) -> String {
    evidence.into_iter().map(|each| format!("{}.{}", each.module, each.method)).collect::<Vec<_>>().join(", ")
}

fn row(rule: &Rule, reasons: &[String]) -> CheckedRule {
    let precision =
        (rule.sample > 0).then(|| (f64::from(rule.matches) * 1000.0 / f64::from(rule.sample)).floor() / 1000.0);
    CheckedRule {
        rule_id: rule.id.clone(),
        title: rule.title.clone(),
        guidance: rule.guidance.clone(),
        status: rule.status.clone(),
        legacy: rule.legacy,
        source: rule.source.clone(),
        sample: rule.sample,
        matches: rule.matches,
        precision,
        evidence_text: listed(&rule.evidence),
        is_active: reasons.is_empty(),
        reason: (!reasons.is_empty()).then(|| reasons.join("; ")),
    }
}
