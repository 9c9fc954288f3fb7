//! The tables of an index. Their names, columns and words are a contract: add, never rename.

mod code;
mod documents;
mod edges;
mod keys;
mod location;
mod objects;
mod query_texts;
mod sources;
mod usage;
mod words;

pub use code::*;
pub use documents::*;
pub use edges::*;
pub use location::*;
pub use objects::*;
pub use query_texts::*;
pub use sources::*;
pub use usage::*;

use gyrfalcon_store::Table;

/// The tables that SQL shows.
pub fn public_tables() -> impl Iterator<Item = &'static Table> {
    [SOURCE_TABLES, CODE_TABLES, METADATA_TABLES, USAGE_TABLES, QUERY_TABLES, DOCUMENT_TABLES]
        .into_iter()
        .flatten()
        .copied()
}

/// Every table of the file.
pub fn all_tables() -> Vec<&'static Table> {
    public_tables().chain(INTERNAL_TABLES.iter().copied()).collect()
}
