//! What git says has changed, as an input of a tool.

use anyhow::Result;
use gyrfalcon_git::Repository;
use gyrfalcon_graph::changes::TreeChanges;
use gyrfalcon_schema::source_folder;
use gyrfalcon_store::Snapshot;
use rusqlite::types::Value;

use super::parameter::Variables;

/// Sets `base` and `merge_base`, and `files` and `changed` to JSON arrays of the changed files and methods.
/// The snapshot must be of the generation that the tool reads, since the methods carry its ids.
pub fn bind(snapshot: &Snapshot, variables: &mut Variables) -> Result<()> {
    let text = |name: &str| if let Some(Value::Text(text)) = variables.get(name) { Some(text.trim()) } else { None };
    let parameter = if text("since").is_some() { "since" } else { "base_branch" };
    let folder = source_folder(snapshot)?;
    let repository = Repository::open(&folder)?;
    let base = repository.base(parameter, text(parameter).unwrap_or_default())?;
    let changes = match text("scope") {
        Some("files") => TreeChanges::files_only(&repository, &base.commit)?,
        _ => TreeChanges::compare(snapshot, &repository, &base.commit)?,
    };
    variables.insert("base".to_owned(), base.reference.into());
    variables.insert("merge_base".to_owned(), base.commit.into());
    variables.insert("files".to_owned(), serde_json::to_string(&changes.files)?.into());
    variables.insert("changed".to_owned(), serde_json::to_string(&changes.methods)?.into());
    Ok(())
}
