//! The tables of an index. Their names, columns and words are a contract: add, never rename.

mod code;
mod keys;
mod objects;
mod sources;
mod words;

pub use code::*;
pub use objects::*;
pub use sources::*;

use gyrfalcon_store::Table;

/// The tables that SQL shows.
pub fn public_tables() -> impl Iterator<Item = &'static Table> {
    [SOURCE_TABLES, CODE_TABLES, METADATA_TABLES].into_iter().flatten().copied()
}

/// Every table of the file.
pub fn all_tables() -> Vec<&'static Table> {
    public_tables().chain(INTERNAL_TABLES.iter().copied()).collect()
}
