//! The clauses of a `ВЫБРАТЬ`, and the fields that each has named.

use crate::tokens::{Token, Tokens, is};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Clause {
    Fields,
    Where,
    Group,
    #[default]
    Other,
}

impl Clause {
    /// The clause that the keywords between two operands begin, if any.
    pub fn begun_by(mut words: Tokens) -> Option<Self> {
        match words.next()?.text {
            word if is(word, ["Где", "Where"]) => Some(Self::Where),
            word if is(word, ["Сгруппировать", "Group"]) => Some(Self::Group),
            word if is(word, ["Имеющие", "Having"]) => Some(Self::Other),
            _ => None,
        }
    }
}

/// A field of one of the sources, named outside any aggregate.
pub(crate) struct Touch<'t> {
    pub clause: Clause,
    /// The source's place, if it is known.
    pub source: Option<usize>,
    pub name: Token<'t>,
}

/// What has been seen of the `ВЫБРАТЬ` that is being read.
#[derive(Default)]
pub(crate) struct Select<'t> {
    pub clause: Clause,
    pub touches: Vec<Touch<'t>>,
    pub has_aggregate: bool,
    /// Whether it names a nested table, which is grouped apart from the other fields.
    pub has_nested: bool,
    /// Whether it has `СГРУППИРОВАТЬ ПО`, or an aggregate among its fields.
    pub is_grouped: bool,
}
