//! What an index says about itself.

use std::path::PathBuf;

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension};

/// The folder that was indexed.
pub fn source_folder(connection: &Connection) -> Result<PathBuf> {
    let path: String =
        connection.query_row("SELECT value FROM index_meta WHERE key = 'source_path'", [], |row| row.get(0))?;
    Ok(path.into())
}

/// A value of `index_meta`.
pub fn index_fact(connection: &Connection, key: &str) -> Result<Option<String>> {
    let value = connection.query_row("SELECT value FROM index_meta WHERE key = ?1", [key], |row| row.get(0));
    Ok(value.optional()?.flatten())
}
