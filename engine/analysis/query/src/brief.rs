//! The short form of an analysis. Callers may build and destructure these structs, so they never gain a field.

use std::ops::Range;

use crate::analysis::{FullAnalysis, Reference, TracedColumn};
use crate::problem::Problem;

/// What a text names and selects. [`FullAnalysis`] also has its statements, sources, parameters and faults.
#[derive(Debug, Clone, Default)]
pub struct Analysis {
    /// In the order of the text.
    pub references: Vec<Reference>,
    pub problems: Vec<Problem>,
    /// See [`FullAnalysis::unresolved`].
    pub unresolved: Vec<Range<usize>>,
    /// See [`FullAnalysis::unknown_aliases`].
    pub unknown_aliases: Vec<Range<usize>>,
    /// See [`FullAnalysis::columns`].
    pub columns: Vec<Column>,
    /// See [`FullAnalysis::is_statement`].
    pub is_statement: bool,
}

/// A [`TracedColumn`] without its origins and its place.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Column {
    pub name: String,
    pub target: Option<String>,
    pub types: Vec<String>,
}

impl From<FullAnalysis> for Analysis {
    fn from(full: FullAnalysis) -> Self {
        let FullAnalysis { references, problems, unresolved, unknown_aliases, columns, is_statement, .. } = full;
        let columns = columns.into_iter().map(Column::from).collect();
        Self { references, problems, unresolved, unknown_aliases, columns, is_statement }
    }
}

impl From<TracedColumn> for Column {
    fn from(TracedColumn { name, target, types, .. }: TracedColumn) -> Self {
        Self { name, target, types }
    }
}
