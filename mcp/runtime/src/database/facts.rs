//! What an index says about itself.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gyrfalcon_store::Snapshot;
use rusqlite::{Connection, OptionalExtension};

/// Where the dump is now: see [`gyrfalcon_schema::source_folder`].
pub fn source_folder(connection: &Connection) -> Result<PathBuf> {
    let index = connection.path().context("the index's path is not Unicode. Rename it")?;
    Ok(gyrfalcon_schema::source_folder(&Snapshot::open(Path::new(index))?)?)
}

/// A value of `index_meta`.
pub fn index_fact(connection: &Connection, key: &str) -> Result<Option<String>> {
    let value = connection.query_row("SELECT value FROM index_meta WHERE key = ?1", [key], |row| row.get(0));
    Ok(value.optional()?.flatten())
}
