//! Tools: each is one SQL template in `sql/tools/`, run by one generic runner.
//!
//! `docs/architecture.md` describes the template format.

mod answer;
mod arguments;
mod catalog;
mod git_diff;
mod more;
mod parameter;
mod practices;
mod room;
mod runner;
mod template;

pub use answer::{Answer, Table};
pub use catalog::{all, find};
pub use parameter::{JsonObject, PROJECT, ProjectRule, Variables};
pub use runner::{budget, limits, run, run_pooled};
pub use template::{Management, Profile, Tool};
