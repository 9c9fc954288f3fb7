//! The project's own rules, as an input of a tool.

use anyhow::Result;
use gyrfalcon_assist::practices::{Document, of_source};
use rusqlite::Connection;

use super::parameter::Variables;
use crate::database::source_folder;

/// Sets `path`, and `document` if that file can be used or `problem` if it cannot. It writes nothing.
pub fn bind(connection: &Connection, variables: &mut Variables) -> Result<()> {
    let source = source_folder(connection)?;
    let mut set = |name: &str, text: String| variables.insert(name.to_owned(), text.into());
    set("path", Document::path_for(&source).display().to_string());
    match of_source(&source) {
        Ok(Some(document)) => set("document", serde_json::to_string(&document)?),
        Ok(None) => None,
        Err(problem) => set("problem", problem.to_string()),
    };
    Ok(())
}
