//! The lines that end a run.

use crate::definition::Severity::{Error, Info, Warning};
use crate::finding::Outcome;

/// Why a check that compares two indexes did not run.
pub const NO_BASE: &str = "it needs an earlier index: pass --base DB";

/// What was found, what was left out and what did not run.
pub fn summary(outcome: &Outcome) -> String {
    let [errors, warnings, notes] = [Error, Warning, Info].map(|severity| outcome.count(severity));
    let mut text =
        format!("Checks run: {}. Errors: {errors}, warnings: {warnings}, notes: {notes}.", outcome.checks.len());
    let reasons = [
        (outcome.in_baseline, "in the baseline"),
        (outcome.suppressed, "suppressed"),
        (outcome.not_ours, "not ours"),
        (outcome.in_locked_code, "in the vendor's locked code (--with-vendor shows them)"),
        (outcome.unchanged, "in unchanged code"),
    ];
    let left_out: Vec<_> =
        reasons.iter().filter(|(count, _)| *count > 0).map(|(count, why)| format!("{count} {why}")).collect();
    if !left_out.is_empty() {
        text += &format!(" Left out: {}.", left_out.join(", "));
    }
    for id in outcome.checks.iter().map(|check| &check.id) {
        let cases = outcome.undecided.iter().filter(|case| case.check_id == *id).count();
        if cases > 0 {
            text += &format!("\nCases that {id} could not decide: {cases}. --undecided lists them.");
        }
    }
    text.extend(outcome.skipped.iter().map(|check| format!("\n{} did not run: {NO_BASE}.", check.id)));
    text.extend(outcome.caveats.iter().map(|caveat| format!("\n{caveat}")));
    text
}

/// What GitHub's code scanning would do to a SARIF report of this size, if it would not show all of it.
pub fn over_github_limits(outcome: &Outcome) -> Option<String> {
    const KEPT: usize = 5_000;
    const ACCEPTED: usize = 25_000;
    let results = outcome.findings.len();
    let fate = match results {
        0..=KEPT => return None,
        _ if results <= ACCEPTED => format!("keeps only the {KEPT} gravest"),
        _ => format!("rejects a report of over {ACCEPTED}"),
    };
    Some(format!("The report has {results} results, and GitHub {fate}. Use a baseline, --only or [severity]."))
}
