//! Checks: each is one `SELECT` whose rows are findings. `docs/checks.md` is their manual.

mod baseline;
mod config;
mod definition;
mod ours;
mod project;
pub mod report;
mod run;
mod sources;

use anyhow::Result;
use gyrfalcon_store::Interrupt;
use rusqlite::Connection;

pub use baseline::Baseline;
pub use definition::{Check, Severity};
pub use project::Project;
pub use run::{Finding, Outcome, Runner, TIME_LIMIT_SECONDS};

/// What the built-in checks find, errors first and undecided cases last, with the project's settings and suppression comments applied.
/// Checks that compare two indexes are left out.
pub fn built_in_findings(connection: &Connection, cancel: &Interrupt) -> Result<Outcome> {
    let project = Project::of(connection)?;
    let mut checks = project.checks(&[])?;
    checks.retain(|check| check.file.is_none() && check.severity != Severity::Off);
    let time_limit = std::time::Duration::from_secs(TIME_LIMIT_SECONDS);
    let mut outcome = Runner { connection, project: &project, has_base: false, time_limit, cancel }.run(checks)?;
    outcome.report_undecided();
    Ok(outcome)
}
