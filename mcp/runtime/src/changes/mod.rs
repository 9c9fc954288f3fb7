//! The git diff that `detect_changes` works on.
//!
//! Git only says which files changed. Both versions of a module are decoded here and passed whole, so neither its
//! encoding, nor line ends that git does not count, nor the age of the index can move a change to another method.

mod elements;
mod git;

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use gyrfalcon_dump::MAX_FILE_BYTES;
use gyrfalcon_dump::container::Container;
use gyrfalcon_store::Interrupt;
use gyrfalcon_text::decode;
use rusqlite::Connection;
use rusqlite::types::Value;
use serde::Serialize;

use self::git::{Change, ChangedFile, Git};
use crate::database::source_folder;
use crate::files::{read_bytes, read_text};
use crate::tools::parameter::Variables;

/// Both versions of all changed modules together.
const MOST_DIFF_BYTES: usize = 120 << 20;

#[derive(Serialize)]
struct Listed<'f> {
    path: &'f str,
    change: Change,
    /// Why the code in it could not be compared.
    gap: Option<String>,
    /// For an object's description, see [`elements::changed`].
    elements: Vec<String>,
}

/// Adds `merge_base`, `files` (a JSON array) and `diff` to a tool's variables.
pub fn bind(connection: &Connection, variables: &mut Variables) -> Result<()> {
    let text = |name: &str| if let Some(Value::Text(text)) = variables.get(name) { Some(text.trim()) } else { None };
    let parameter = if text("since").is_some() { "since" } else { "base_branch" };
    let folder = source_folder(connection)?;
    let git = Git::open(&folder)?;
    let base = git.merge_base(parameter, text(parameter).unwrap_or_default())?;
    let files = git.changed_files(&base)?;
    let mut listed: Vec<_> = files
        .iter()
        .map(|file| Listed { path: &file.path, change: file.change, gap: None, elements: Vec::new() })
        .collect();
    let mut diff = String::new();
    if text("scope") != Some("files") {
        git.with_blobs(MAX_FILE_BYTES, |blob| {
            for (file, listed) in files.iter().zip(&mut listed) {
                Interrupt::current().check()?;
                listed.gap = compare(&folder, file, blob, &mut diff).err().map(|cause| cause.to_string());
                listed.elements = changed_elements(&folder, file, blob);
                ensure!(
                    diff.len() <= MOST_DIFF_BYTES,
                    "the changed modules hold over {} MiB. Pass a nearer `since`, or `scope` = files",
                    MOST_DIFF_BYTES >> 20
                );
            }
            Ok(())
        })?;
    }
    let bound = [("merge_base", base), ("files", serde_json::to_string(&listed)?), ("diff", diff)];
    variables.extend(bound.map(|(name, value)| (name.to_owned(), value.into())));
    Ok(())
}

/// Appends a module's versions to the diff.
fn compare(
    folder: &Path,
    file: &ChangedFile,
    blob: &mut dyn FnMut(&str) -> Result<Vec<u8>>,
    diff: &mut String,
) -> Result<()> {
    let name = file.path.to_ascii_lowercase();
    let is_any = |endings: &[&str]| endings.iter().any(|end| name.ends_with(end));
    ensure!(!is_any(&["module.bin"]), "the module is shipped without its source");
    let is_ordinary_form = is_any(&["/form.bin", "/form.oform"]) || file.path.ends_with(".Form");
    if !is_ordinary_form && !is_any(&[".bsl", ".os", "module.txt"]) {
        return Ok(());
    }
    ensure!(!file.path.contains(char::is_control), "its name has a control character");
    let code = |bytes: Vec<u8>| {
        let module = is_ordinary_form.then(|| Container::parse(&bytes)?.entry("module")).transpose()?;
        anyhow::Ok(decode(module.map(Option::unwrap_or_default).as_deref().unwrap_or(&bytes))?)
    };
    let old = file.old_blob.as_deref().map(|id| code(blob(id)?)).transpose()?;
    let new = (file.change != Change::Removed).then(|| code(read_bytes(&folder.join(&file.path))?)).transpose()?;
    if old == new {
        return Ok(());
    }
    let label =
        |side: &Option<String>, prefix| side.as_ref().map_or("/dev/null".into(), |_| format!("{prefix}/{}", file.path));
    writeln!(diff, "--- {}\n+++ {}", label(&old, 'a'), label(&new, 'b'))?;
    let (old, new) = (old.unwrap_or_default(), new.unwrap_or_default());
    let (old_lines, new_lines) = (old.lines().count(), new.lines().count());
    writeln!(diff, "@@ -{},{old_lines} +{},{new_lines} @@ whole file", old_lines.min(1), new_lines.min(1))?;
    for (sign, text) in [("-", &old), ("+", &new)] {
        text.lines().for_each(|line| diff.extend([sign, line, "\n"]));
    }
    Ok(())
}

/// Nothing for a new file, or one that describes no object.
fn changed_elements(folder: &Path, file: &ChangedFile, blob: &mut dyn FnMut(&str) -> Result<Vec<u8>>) -> Vec<String> {
    let is_description = file.path.ends_with(".mdo") || file.path.ends_with(".xml") && !file.path.contains("/Ext/");
    let old = file.old_blob.as_deref().filter(|_| is_description).and_then(|id| decode(&blob(id).ok()?).ok());
    let old = old.filter(|text| text.contains("MetaDataObject") || file.path.ends_with(".mdo"));
    old.map(|old| elements::changed(&old, read_text(&folder.join(&file.path)).ok().as_deref())).unwrap_or_default()
}
