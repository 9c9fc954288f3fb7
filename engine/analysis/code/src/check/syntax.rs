//! What the crate `diagnostics` finds in a draft.

use gyrfalcon_diagnostics::{self as diagnostics, ModuleAddress, Rule, Setting, syntax};
use gyrfalcon_store::{Result, Snapshot};

use super::finding::{Finding, Severity};
use crate::source::Source;

/// What needs nothing but the text.
pub(super) fn findings(source: &Source) -> Vec<Finding> {
    let ruled = diagnostics::check_structure(source.text, source.syntax, &source.outline);
    breaks(source).chain(ruled.into_iter().map(of_rule)).collect()
}

/// The same, and what every other rule for drafts finds. `root` is the name of the module's root.
pub(super) fn all_findings(source: &Source, snapshot: &Snapshot, root: &str) -> Result<Vec<Finding>> {
    let place = source.place;
    let address =
        ModuleAddress { root, name: &place.name, owner: place.owner.as_deref(), module_type: &place.module_type };
    let setting = Setting::read(snapshot, &address)?;
    let ruled = diagnostics::check_draft(source.text, source.syntax, &source.outline, &setting);
    Ok(breaks(source).chain(ruled.into_iter().map(of_rule)).collect())
}

fn breaks(source: &Source) -> impl Iterator<Item = Finding> + use<> {
    syntax::explain(source.text, source.syntax, &source.outline).into_iter().map(|it| {
        Finding::new(
            if it.is_lookalike { "lookalike" } else { "syntax" },
            Severity::Error,
            it.offset as u32,
            it.message,
        )
    })
}

fn of_rule((rule, finding): (&'static Rule, diagnostics::Finding)) -> Finding {
    let severity = Severity::error_if(rule.severity == diagnostics::Severity::Error);
    Finding::new(rule.draft_kind.unwrap_or(rule.id), severity, finding.offset, finding.message)
}
