//! Where an index's sources are now. A project is often copied or moved with its index inside, and the copy's index
//! must then follow the copy.

use std::path::{Path, PathBuf};

use gyrfalcon_store::{Result, Snapshot};

use crate::sources::{files, index_meta};

/// The key in `index_meta` of the indexed folder's full path, as it was when the index was last written.
pub const SOURCE_PATH: &str = "source_path";
/// The key of the way to that folder from the index's own, with `/`.
pub const SOURCE_FROM_INDEX: &str = "source_from_index";

/// How many indexed files are looked for, to tell the dump from another folder that lies in its place.
const SAMPLED_FILES: usize = 32;

/// A value of `index_meta`.
pub fn index_fact(snapshot: &Snapshot, key: &str) -> Result<Option<String>> {
    let facts = snapshot.table(&index_meta::TABLE)?;
    facts.find(index_meta::key, key)?.next().map_or(Ok(None), |row| facts.text(row?, index_meta::value))
}

/// The dump's folder: the one that lies where it did relative to the index, or else the one that was indexed.
pub fn source_folder(snapshot: &Snapshot) -> Result<PathBuf> {
    let recorded = PathBuf::from(index_fact(snapshot, SOURCE_PATH)?.unwrap_or_default());
    let way = index_fact(snapshot, SOURCE_FROM_INDEX)?;
    let Some((way, mut nearby)) = way.zip(real_folder(snapshot.path())) else { return Ok(recorded) };
    for step in way.split('/') {
        match step {
            "." => {}
            ".." => _ = nearby.pop(),
            name => nearby.push(name),
        }
    }
    let has_moved = nearby != recorded && real(&nearby) != real(&recorded);
    Ok(if has_moved && holds_dump(snapshot, &nearby)? { nearby } else { recorded })
}

/// The value of [`SOURCE_FROM_INDEX`]; `None` if the two lie on different drives. Links on the way down to the
/// source are kept, since they may be switched.
pub fn way_to_source(index: &Path, source: &Path) -> Option<String> {
    let folder = real_folder(index)?;
    let steps_up = |above: &Path| Some(folder.strip_prefix(real(above)?).ok()?.iter().count());
    let (shared, steps_up) = source.ancestors().find_map(|above| Some((above, steps_up(above)?)))?;
    let down = source.strip_prefix(shared).ok()?.iter().map(|name| name.to_string_lossy());
    let steps: Vec<_> = std::iter::repeat_n("..".into(), steps_up).chain(down).collect();
    Some(if steps.is_empty() { ".".to_owned() } else { steps.join("/") })
}

/// Whether at least half of a sample of the indexed files are in a folder.
fn holds_dump(snapshot: &Snapshot, folder: &Path) -> Result<bool> {
    let table = snapshot.table(&files::TABLE)?;
    let mut sample = Vec::new();
    for row in table.scan().step_by(table.len() as usize / SAMPLED_FILES + 1) {
        sample.push(folder.join(table.text(row?, files::rel_path)?.unwrap_or_default()));
    }
    // The files inside a binary have paths below its own.
    let is_there = |path: &&PathBuf| path.exists() || path.ancestors().any(Path::is_file);
    Ok(2 * sample.iter().filter(is_there).count() >= sample.len())
}

/// The folder in which a file lies, or will once it is written.
fn real_folder(file: &Path) -> Option<PathBuf> {
    let file = real(file).or_else(|| std::path::absolute(file).ok())?;
    real(file.parent()?)
}

/// A path without links. On Windows it has no `\\?\` before its drive, which git would not take.
fn real(path: &Path) -> Option<PathBuf> {
    let real = path.canonicalize().ok()?;
    let plain = real.to_str().and_then(|text| text.strip_prefix(r"\\?\")).filter(|rest| rest.get(1..2) == Some(":"));
    Some(plain.map(PathBuf::from).unwrap_or(real))
}
