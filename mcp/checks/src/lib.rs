//! Checks: each is a `SELECT` whose rows are findings. `docs/checks.md` is their manual.

mod baseline;
mod config;
mod definition;
mod finding;
mod header;
mod narrow;
mod ownership;
mod places;
mod project;
pub mod report;
mod run;
mod sources;
mod unread;

pub use baseline::Baseline;
pub use definition::{Check, Language, Part, Severity};
pub use finding::{Finding, Outcome, Step};
pub use narrow::Changes;
pub use project::Project;
pub use run::{Runner, TIME_LIMIT_SECONDS, built_in_findings};
