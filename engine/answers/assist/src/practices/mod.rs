//! A project's own rules, and whether each has earned the right to be given as an instruction.

mod document;

use std::path::Path;

use gyrfalcon_navigate::resolve_method;
use gyrfalcon_schema::index_meta;
use gyrfalcon_store::{Argument, Arguments, Error, Function, Output, Records, Result, Snapshot, Value, records};

pub use document::{Document, Evidence, Rule};

const LEAST_SAMPLE: u32 = 10;
const LEAST_PERCENT: u64 = 90;
/// The shortest abbreviation of a commit that git prints.
const SHORTEST_COMMIT: usize = 7;

pub(crate) static PRACTICES: Function = Function {
    name: "practices",
    description: "The project's own rules, from .gyrfalcon/project-practices.json, each checked against this index.",
    example: "SELECT rule_id, guidance FROM practices WHERE is_active",
    arguments: &[Argument::optional("document", "JSON to check in place of the project's file.")],
    outputs: &[
        Output::text("rule_id", "Its id."),
        Output::text("title", "Its title."),
        Output::text("guidance", "What to do. It is an instruction only if `is_active`."),
        Output::text("status", "As the file has it: candidate, verified…"),
        Output::integer("legacy", "1 if it describes old code that is not to be imitated."),
        Output::text("source", "Where it came from."),
        Output::integer("sample", "The places that it applies to."),
        Output::integer("matches", "Those of them that follow it."),
        Output::real("precision", "matches / sample."),
        Output::text("evidence_text", "Methods that follow it."),
        Output::integer("is_active", "1 if it meets every condition."),
        Output::text("reason", "Each condition that it fails; NULL if it is active."),
    ],
    run,
};

fn run<'s>(snapshot: &'s Snapshot, arguments: &Arguments) -> Result<Records<'s>> {
    let document = match arguments.text(0) {
        Some(text) => Document::parse(&text).map_err(|cause| Error::refused(format!("practices(): {cause}")))?,
        None => of_source(Path::new(&fact(snapshot, "source_path")?.unwrap_or_default()))?.unwrap_or_default(),
    };
    let commit = fact(snapshot, "git_commit")?;
    let row = |rule: &Rule| {
        let mut reasons = own_faults(rule);
        reasons.extend(commit_fault(document.commit_of(rule), commit.as_deref()));
        reasons.extend(evidence_fault(snapshot, rule)?);
        Ok(row(rule, &reasons))
    };
    Ok(records(document.rules.iter().map(row).collect::<Result<_>>()?))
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

fn fact(snapshot: &Snapshot, key: &str) -> Result<Option<String>> {
    let facts = snapshot.table(&index_meta::TABLE)?;
    facts.find(index_meta::key, key)?.next().map_or(Ok(None), |row| facts.text(row?, index_meta::value))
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

fn row(rule: &Rule, reasons: &[String]) -> Vec<Value> {
    let precision =
        (rule.sample > 0).then(|| (f64::from(rule.matches) * 1000.0 / f64::from(rule.sample)).floor() / 1000.0);
    let mut cells =
        [&rule.id, &rule.title, &rule.guidance, &rule.status].map(|text| Value::from(text.as_str())).to_vec();
    cells.extend([rule.legacy.into(), rule.source.as_deref().into(), rule.sample.into(), rule.matches.into()]);
    cells.extend([precision.into(), listed(&rule.evidence).into(), reasons.is_empty().into()]);
    cells.push((!reasons.is_empty()).then(|| reasons.join("; ")).into());
    cells
}
