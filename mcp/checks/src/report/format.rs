//! The choice of a notation.

use std::io::Write;

use super::{json, junit, text};
use crate::finding::Outcome;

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
