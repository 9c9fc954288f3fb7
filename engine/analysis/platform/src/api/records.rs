//! The rows of the tables that the build script makes from `data/`.
//!
//! The script writes a row with `{:?}`, which for these types is Rust. A row holds offsets and no pointers, so the loader
//! has nothing to relocate, and a process that never asks about the platform never reads the tables from disk.

/// The start and the end of a part of the text, or of another table.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span(pub u32, pub u32);

/// Where a type or a member exists. A side is false only where we are sure that it lacks it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sides {
    /// A thin, web or mobile client.
    pub client: bool,
    pub server: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum MemberKind {
    Method,
    Property,
    Constructor,
    Event,
}

#[derive(Debug)]
pub struct TypeRecord {
    /// Spellings with `/` between them, the usual one first.
    pub russian: Span,
    pub english: Span,
    /// `Catalog` for `CatalogRef`, and empty for a type that no object of metadata makes.
    pub object_kind: Span,
    pub is_enumeration: bool,
    pub is_closed: bool,
    pub has_fields: bool,
    pub has_exports: bool,
    pub sides: Sides,
    pub members: Span,
    /// Its part of the members' keys, which is sorted.
    pub keys: Span,
    pub element: Span,
    pub indexed: Span,
}

#[derive(Debug)]
pub struct MemberRecord {
    pub russian: Span,
    pub english: Span,
    pub kind: MemberKind,
    pub is_procedure: bool,
    pub sides: Sides,
    pub arity: Option<(u16, u16)>,
    /// The parameters of every variant, as text.
    pub variants: Span,
    pub parameters: Span,
    pub types: Span,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ParameterRecord {
    pub name: Span,
    pub is_optional: bool,
    pub types: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum AlternativeRecord {
    Plain(u16),
    Own(u16),
    Collection(u16, Span),
    Receiver,
    Element,
}
