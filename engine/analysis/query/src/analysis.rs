//! What a query text names, and what could not be understood in it.

use std::ops::Range;

#[derive(Debug, Clone, Default)]
pub struct Analysis {
    /// In the order of the text.
    pub references: Vec<Reference>,
    pub problems: Vec<Problem>,
    /// Fields after a dot whose owner's type is not known, so that they may be any object's.
    pub unresolved: Vec<Range<usize>>,
    /// Names before a dot that are neither an alias nor a field of any source.
    pub unknown_aliases: Vec<Range<usize>>,
    /// The fields that the last query of the batch selects.
    pub columns: Vec<Column>,
    /// Whether the text starts as a query does. If not, it is a piece that code joins to others.
    pub is_statement: bool,
}

/// A place that names a metadata object or one of its elements.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reference {
    /// A full name. A missing field is given as an `Attribute`.
    pub target: String,
    pub kind: TargetKind,
    /// The bytes of the name in the text.
    pub span: Range<usize>,
    pub is_certain: bool,
    /// Set only when the name can mean nothing else, and the dump does not have it.
    pub is_missing: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TargetKind {
    Table,
    Field,
    /// An enum's value or a predefined item.
    Value,
    /// An object named as a type, or as the owner of a value.
    Type,
}

/// A place where the text stops being a query that we can read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    pub span: Range<usize>,
    pub message: String,
    /// True if code may well complete the text: it has a placeholder, or it is cut short. False for a plain mistake.
    pub is_template: bool,
}

/// A field of a query's result.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Column {
    pub name: String,
    /// The full name of the attribute that it shows, if it is just one.
    pub target: Option<String>,
    /// As in `attribute_types`, if they are known.
    pub types: Vec<String>,
}
