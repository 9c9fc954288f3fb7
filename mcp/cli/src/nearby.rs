//! The index that a command uses when none is named.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gyrfalcon_runtime::output::printable;

/// The only index in the current folder, or else in the nearest folder above it that has any. Says which on stderr.
pub fn only_index() -> Result<PathBuf> {
    let here = std::env::current_dir()?;
    let found = here.ancestors().map(indexes_in).find(|indexes| !indexes.is_empty()).unwrap_or_default();
    let shown = |db: &PathBuf| printable(&db.strip_prefix(&here).unwrap_or(db).display().to_string());
    match found.as_slice() {
        [] => bail!(
            "there is no index in this folder or above it. Pass --db, set GYRFALCON_DB, or make one with \
             `gyrfalcon build SRC --out config.db`"
        ),
        [only] => {
            eprintln!("Using {}", shown(only));
            Ok(only.clone())
        }
        several => {
            let names: Vec<_> = several.iter().map(shown).collect();
            bail!("there are several indexes: {}. Choose one with --db, or set GYRFALCON_DB", names.join(", "))
        }
    }
}

/// Its `.db` files that are indexes. A folder that cannot be listed has none.
fn indexes_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_db = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("db"));
    let mut indexes: Vec<_> = paths.filter(is_db).filter(|path| gyrfalcon_store::is_index(path)).collect();
    indexes.sort();
    indexes
}
