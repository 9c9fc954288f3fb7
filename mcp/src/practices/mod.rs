//! A project's own rules: fetching them for a tool, and mining candidates.

mod discover;

use std::path::Path;

use anyhow::Result;
use gyrfalcon_assist::practices::{Document, of_source};
use rusqlite::{Connection, OptionalExtension};

use crate::tools::Variables;
pub use discover::{DISCOVERED, discover};

/// Sets `path`, and `document` if that file can be used or `problem` if it cannot. It writes nothing.
pub fn bind(connection: &Connection, variables: &mut Variables) -> Result<()> {
    let source = index_fact(connection, "source_path")?.unwrap_or_default();
    let mut set = |name: &str, text: String| variables.insert(name.to_owned(), text.into());
    set("path", Document::path_for(Path::new(&source)).display().to_string());
    match of_source(Path::new(&source)) {
        Ok(Some(document)) => set("document", serde_json::to_string(&document)?),
        Ok(None) => None,
        Err(problem) => set("problem", problem.to_string()),
    };
    Ok(())
}

/// A value of `index_meta`.
pub fn index_fact(connection: &Connection, key: &str) -> Result<Option<String>> {
    let value = connection.query_row("SELECT value FROM index_meta WHERE key = ?1", [key], |row| row.get(0));
    Ok(value.optional()?.flatten())
}
