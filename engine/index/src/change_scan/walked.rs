//! Compares the whole dump with the index.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use foldhash::{HashMap, HashSet};
use gyrfalcon_dump::{DiscoverError, Role, discover_with};
use gyrfalcon_schema::files;
use gyrfalcon_store::{Direction, Result, Snapshot, Test};

use super::{ChangeScan, Known, Unreadable};
use crate::Error;
use crate::meta::About;

/// Files at or below the `forced` paths are hashed whatever their size and time.
pub(super) fn scan(snapshot: &Snapshot, folder: &Path, forced: &[String]) -> Result<ChangeScan, Error> {
    let binaries = About::of(snapshot)?.binaries;
    let (dump, indexed) = rayon::join(|| discover_with(folder, binaries), || indexed_files(snapshot));
    let dump = dump.map_err(|error| no_sources(folder, error))?;
    let mut indexed = indexed?.into_iter().peekable();
    let mut known_files = Vec::with_capacity(dump.files.len());
    let mut missing = Vec::new();
    let mut blocked = HashMap::default();
    for file in &dump.files {
        missing.extend(std::iter::from_fn(|| indexed.next_if(|(path, _)| *path < file.rel_path)));
        if let Role::Gap(gap) = &file.role {
            blocked.extend(Unreadable::of(file, gap).map(|unreadable| (file.rel_path.clone(), unreadable)));
        }
        known_files.push(indexed.next_if(|(path, _)| *path == file.rel_path).map(|(_, known)| known));
    }
    missing.extend(indexed);

    let mut scan = ChangeScan { folder: dump.folder, roots: dump.roots, ..ChangeScan::default() };
    let forced: HashSet<&str> = forced.iter().map(String::as_str).collect();
    let is_forced = |path: &str| !forced.is_empty() && at_and_above(path).any(|above| forced.contains(above));
    scan.compare(dump.files, &known_files, is_forced);
    for (path, known) in missing {
        let obstacle = || at_and_above(&path).find_map(|above| blocked.get(above).cloned());
        match known.content_hash.and_then(|_| obstacle().or_else(|| out_of_reach(folder, &path))) {
            Some(unreadable) if scan.unreadable.last() == Some(&unreadable) => {}
            Some(unreadable) => scan.unreadable.push(unreadable),
            None => scan.removed.push((path, known)),
        }
    }
    Ok(scan)
}

pub(super) fn no_sources(folder: &Path, error: DiscoverError) -> Error {
    Error::NoSources(match error {
        DiscoverError::Folder { path, cause } => format!("{}: {cause}", path.display()),
        DiscoverError::Config { .. } | DiscoverError::Binary { .. } | DiscoverError::File(_) => return error.into(),
        _ => format!("{} holds no dump any more", folder.display()),
    })
}

/// In the order of their paths.
fn indexed_files(snapshot: &Snapshot) -> Result<Vec<(String, Known)>> {
    let table = snapshot.table(&files::TABLE)?;
    let mut paths = table.reader(files::rel_path)?;
    let mut indexed = Vec::with_capacity(table.len() as usize);
    for row in table.select(files::rel_path, &Test::Any, Some(Direction::Ascending))? {
        let row = row?;
        indexed.push((paths.get(row)?.as_text().unwrap_or_default().to_owned(), Known::read(table, row)?));
    }
    Ok(indexed)
}

/// A path and its folders, down to the empty one, which is the dump's.
fn at_and_above(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| {
        (!path.is_empty()).then(|| path.rsplit_once('/').map_or("", |(folder, _)| folder))
    })
}

/// Why a file that the walk did not find may still exist: it lies behind a link to something that has gone away.
fn out_of_reach(folder: &Path, rel_path: &str) -> Option<Unreadable> {
    if folder.is_file() {
        return None;
    }
    let is_absent = |path: &Path| {
        fs::symlink_metadata(path)
            .is_err_and(|cause| matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory))
    };
    let nearest = at_and_above(rel_path).find(|above| !is_absent(&folder.join(above))).unwrap_or_default();
    let cause = fs::metadata(folder.join(nearest)).err()?;
    Some(Unreadable { rel_path: nearest.to_owned(), cause: format!("it cannot be reached: {cause}") })
}
