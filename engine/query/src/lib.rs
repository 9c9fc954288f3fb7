//! Parses 1C's query language, and resolves its tables and fields.

mod analysis;

pub use analysis::{Analysis, Column, Problem, Reference, TargetKind};

use gyrfalcon_link::{Linker, Lookup};
use gyrfalcon_schema::{ReferenceKind, queries};

/// Where a query text lies.
#[derive(Debug, Clone, Copy)]
pub struct Site<'a> {
    /// The full name of the object, form, template or role that holds it.
    pub owner: &'a str,
    pub method_id: Option<u32>,
    pub loop_depth: u32,
    pub kind: ReferenceKind,
}

/// Whether a string is a query or a piece of one. It allocates nothing, so ask it about every string.
pub fn looks_like_query(text: &str) -> bool {
    ["ВЫБРАТЬ", "SELECT"].iter().any(|word| text.trim_start().starts_with(word))
}

/// What a query, a batch of them or a piece of one names.
pub fn analyse(_text: &str, _lookup: &Lookup) -> Analysis {
    Analysis::default()
}

/// Writes a query's rows. `line_of` gives the file's line for a byte offset in the text.
pub fn link(linker: &mut Linker, text: &str, site: &Site, line_of: &dyn Fn(usize) -> u32) -> Analysis {
    let _ = (&queries::TABLE, site, line_of);
    analyse(text, linker.lookup)
}

/// Writes the references of a role's row restriction on an object, given by its full name.
pub fn link_restriction(linker: &mut Linker, text: &str, object: &str, site: &Site, line_of: &dyn Fn(usize) -> u32) {
    let _ = (linker, text, object, site, line_of);
}
