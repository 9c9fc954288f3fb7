//! Compares named files with the index. Edits to indexed files need no walk of the dump.

use std::fs;
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};

use gyrfalcon_dump::{Classified, DiscoverError, SourceFile, classify};
use gyrfalcon_link::stored_roots;
use gyrfalcon_schema::files;
use gyrfalcon_store::{Result, Snapshot, Test, View};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{ChangeScan, Known, walked};
use crate::{Error, fingerprint};

enum Named {
    Indexed(Box<SourceFile>, Known),
    /// Neither the index nor a build has anything from it.
    Unrelated,
    /// A file that came or went, a folder, or a file that decides what others are.
    NeedsWalk,
}

/// Unless `is_strict`, a path outside the dump or of no concern to the index is passed over.
pub(super) fn scan(
    snapshot: &Snapshot,
    folder: &Path,
    paths: &[PathBuf],
    is_strict: bool,
) -> Result<ChangeScan, Error> {
    let real = fs::canonicalize(folder)
        .map_err(|cause| walked::no_sources(folder, DiscoverError::Folder { path: folder.to_owned(), cause }))?;
    // A name that the file system does not keep in NFC leads nowhere once it is normalised.
    let needs_walk = paths.iter().any(|path| !is_nfc(&path.strip_prefix(folder).unwrap_or(path).to_string_lossy()));
    let mut examined = Vec::new();
    for path in paths {
        match inside(folder, &real, path) {
            None if is_strict => return Err(Error::Outside { path: path.clone(), folder: folder.to_owned() }),
            rel_path => examined.extend(rel_path),
        }
    }
    examined.sort_unstable();
    examined.dedup();
    if needs_walk {
        return walked::scan(snapshot, folder, &examined);
    }

    let mut scan = ChangeScan { folder: folder.to_owned(), roots: stored_roots(snapshot)?, ..ChangeScan::default() };
    let mut pairs = Vec::new();
    for rel_path in &examined {
        match look_at(snapshot.table(&files::TABLE)?, &scan, rel_path)? {
            Named::Indexed(file, known) => pairs.push((*file, Some(known))),
            // A user may have misspelt the name of a file that did change.
            Named::Unrelated if !is_strict => {}
            _ => return walked::scan(snapshot, folder, &examined),
        }
    }
    let (files, known): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    scan.compare(files, &known, |_| true);
    Ok(ChangeScan { examined: Some(examined), ..scan })
}

fn look_at(table: View, scan: &ChangeScan, rel_path: &str) -> Result<Named> {
    if selects_files(rel_path) {
        return Ok(Named::NeedsWalk);
    }
    let rows = table.find(files::rel_path, rel_path)?.collect::<Result<Vec<_>>>()?;
    Ok(match (classify(&scan.folder, &scan.roots, Path::new(rel_path)), rows.as_slice()) {
        (Classified::File(file), &[row]) => match Known::read(table, row)? {
            known if known.placement == fingerprint::placement(&file, &scan.roots) => {
                Named::Indexed(Box::new(file), known)
            }
            _ => Named::NeedsWalk,
        },
        (Classified::NotIndexed, []) if !has_files_below(table, rel_path)? => Named::Unrelated,
        _ => Named::NeedsWalk,
    })
}

/// Whether a file may decide which files are read.
fn selects_files(rel_path: &str) -> bool {
    rel_path.split('/').any(|name| matches!(name, ".gitignore" | ".gyrfalcon"))
}

fn has_files_below(table: View, rel_path: &str) -> Result<bool> {
    // `0` is the character after `/`, so the range from `path/` to `path0` holds all paths in the folder.
    let below =
        Test::Range(Bound::Included(format!("{rel_path}/").into()), Bound::Excluded(format!("{rel_path}0").into()));
    Ok(table.select(files::rel_path, &below, None)?.next().transpose()?.is_some())
}

/// A path as the index spells it, if it is in the folder, whose real path is `real`.
fn inside(folder: &Path, real: &Path, path: &Path) -> Option<String> {
    let absolute = std::path::absolute(path).ok()?;
    // The path itself may be gone.
    let resolved = || {
        let (above, real_above) =
            absolute.ancestors().find_map(|above| Some((above, fs::canonicalize(above).ok()?)))?;
        spelled(real_above.join(absolute.strip_prefix(above).ok()?).strip_prefix(real).ok()?)
    };
    let from_folder = || spelled(path).filter(|_| folder.join(path).exists() || !path.exists());
    absolute.strip_prefix(folder).ok().and_then(spelled).or_else(resolved).or_else(from_folder)
}

fn spelled(relative: &Path) -> Option<String> {
    let names = relative.components().filter(|part| *part != Component::CurDir).map(|part| match part {
        Component::Normal(name) => Some(name.to_string_lossy().nfc().collect::<String>()),
        _ => None,
    });
    Some(names.collect::<Option<Vec<_>>>()?.join("/"))
}
