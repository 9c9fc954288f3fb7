//! Hashes of templates, taken from the dumps at the time of a comparison.
//!
//! Templates are most of a large dump's bytes, so a build does not read them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use gyrfalcon_index::About;
use gyrfalcon_store::{Interrupt, Snapshot};
use rusqlite::Connection;
use xxhash_rust::xxh3::Xxh3Default;

/// Adds a fact for each template of a side. Its value is NULL if its files cannot be vouched for.
pub(super) fn add_hashes(connection: &Connection, side: &str, db: &Path) -> Result<()> {
    let source = About::of(&Snapshot::open(db)?)?.source;
    let indexed_at = fs::metadata(db)?.modified()?;
    let mut templates = connection.prepare(
        "SELECT root_key, name, rel_path FROM things WHERE side = ?1 AND kind IN ('Template', 'CommonTemplate')",
    )?;
    let mut insert = connection.prepare(
        "INSERT INTO facts SELECT side, root_key, 'template', name, 'content', ?4, root, rel_path, line
         FROM things WHERE (side, root_key, name) = (?1, ?2, ?3)",
    )?;
    for template in templates.query_map([side], |row| row.try_into())? {
        let (root_key, name, rel_path): (String, String, Option<String>) = template?;
        Interrupt::current().check()?;
        let folder = rel_path.and_then(|rel_path| content_folder(&source.join(rel_path), &name));
        let hash = folder.and_then(|folder| hash_folder(&folder, indexed_at));
        insert.execute((side, root_key, name, hash))?;
    }
    Ok(())
}

/// The folder with a template's content, given the file that describes the template.
fn content_folder(description: &Path, full_name: &str) -> Option<PathBuf> {
    let beside = description.parent()?;
    match description.extension()?.to_str()? {
        "xml" => Some(description.with_extension("").join("Ext")),
        "mdo" if full_name.starts_with("CommonTemplate.") => Some(beside.to_owned()),
        "mdo" => Some(beside.join("Templates").join(full_name.rsplit('.').next()?)),
        _ => None,
    }
}

/// `None` if a file is missing, unreadable, or newer than the index, which then describes another version of it.
fn hash_folder(folder: &Path, indexed_at: SystemTime) -> Option<String> {
    let mut files = Vec::new();
    for entry in ignore::WalkBuilder::new(folder).standard_filters(false).sort_by_file_path(Ord::cmp).build() {
        let path = entry.ok()?.into_path();
        if path.is_file() && path.extension().is_none_or(|extension| extension != "mdo") {
            files.push(path);
        }
    }
    let mut hasher = Xxh3Default::new();
    for file in &files {
        if fs::metadata(file).ok()?.modified().ok()? > indexed_at {
            return None;
        }
        let bytes = gyrfalcon_dump::read_file(file).ok()?;
        match gyrfalcon_text::decode(&bytes) {
            Ok(text) => hasher.update(without_xml_opening(&text).as_bytes()),
            Err(_) => hasher.update(&bytes),
        }
    }
    (!files.is_empty()).then(|| format!("{:016x}", hasher.digest()))
}

/// Leaves out the opening of an XML template, which tells of the dump and not of the template: namespaces, the format's
/// version, and in a spreadsheet, the languages of the configuration.
fn without_xml_opening(text: &str) -> &str {
    let Some(content) = text.strip_prefix("<?xml").and_then(|rest| rest.splitn(3, '>').nth(2)) else { return text };
    let languages = content.trim_start().strip_prefix("<languageSettings>");
    languages.and_then(|rest| rest.split_once("</languageSettings>")).map_or(content, |(_, rest)| rest).trim_end()
}
