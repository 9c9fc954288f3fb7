//! Findings in the notations of people and of CI systems.

mod format;
mod json;
mod junit;
mod summary;
mod text;

pub use format::{Format, write};
pub use summary::{over_github_limits, summary};
pub use text::printable;
