//! Why a text does not parse.

use std::ops::Range;

/// A place where the text stops being a query that we can read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    pub span: Range<usize>,
    pub message: String,
    /// True if code may well complete the text: it has a placeholder, or it is cut short. False for a plain mistake.
    pub is_template: bool,
}
