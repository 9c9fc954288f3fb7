//! Findings in the notations of people and of CI systems.

mod format;
mod json;
mod junit;
mod summary;
mod text;

pub use format::{Format, write};
pub use summary::summary;
pub use text::printable;
