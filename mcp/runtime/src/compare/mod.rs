//! Comparing versions of a configuration: the scripts of `sql/diff/`, run over attached indexes.

mod attached;
mod merging;
mod output;
mod report;
mod templates;

pub use attached::{Comparison, Indexes};
pub use merging::plan_upgrade;
pub use output::write_merged;
pub use report::html_report;
