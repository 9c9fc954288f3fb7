//! One node of a statement's tree, as both parsers give it.

use std::ops::Range;

/// The nodes that the resolver tells apart. The grammar gives their children.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Query,
    Drop,
    Field,
    Alias,
    Into,
    From,
    Source,
    Ordering,
    Extension,
    Characteristics,
    /// A name, dotted or not.
    Path,
    Members,
    Parameter,
    Type,
    Call,
    Arguments,
    Comma,
    Cast,
    Group,
    Case,
    Result,
    All,
    Nested,
    Literal,
    Constant,
    /// The number after `ПЕРВЫЕ`.
    Count,
    /// What holds no name of a field.
    Inert,
    Other,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub kind: Kind,
    pub span: Range<usize>,
    pub descendants: usize,
}
