//! Findings in the notations of people and of CI systems.

mod json;
mod junit;
mod text;

use std::io::Write;

use super::Outcome;

pub use text::printable;

const NO_BASE: &str = "it needs an earlier index: pass --base DB";

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    #[value(alias = "human", alias = "table")]
    Text,
    /// An array of objects
    Json,
    /// SARIF 2.1.0, for GitHub code scanning and editors
    Sarif,
    /// JUnit XML
    Junit,
    /// GitLab Code Quality
    #[value(alias = "codequality")]
    Gitlab,
    /// SonarQube generic issues
    #[value(alias = "sonarqube")]
    Sonar,
}

pub fn write(outcome: &Outcome, format: Format, has_colour: bool, out: &mut impl Write) -> std::io::Result<()> {
    let document = match format {
        Format::Text => return text::write(outcome, has_colour, out),
        Format::Junit => return junit::write(outcome, out),
        Format::Json => serde_json::to_value(&outcome.findings)?,
        Format::Sarif => json::sarif(outcome),
        Format::Gitlab => json::gitlab(outcome),
        Format::Sonar => json::sonar(outcome),
    };
    serde_json::to_writer_pretty(&mut *out, &document)?;
    writeln!(out)
}

/// What was found, what was left out and what did not run.
pub fn summary(outcome: &Outcome) -> String {
    use super::Severity::{Error, Info, Warning};
    let [errors, warnings, notes] = [Error, Warning, Info].map(|severity| outcome.count(severity));
    let mut text =
        format!("Checks run: {}. Errors: {errors}, warnings: {warnings}, notes: {notes}.", outcome.checks.len());
    let reasons =
        [(outcome.in_baseline, "in the baseline"), (outcome.suppressed, "suppressed"), (outcome.not_ours, "not ours")];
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
    text
}
