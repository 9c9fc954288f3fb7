//! One scan of a whole dump, with no worker.

use std::path::Path;

use gyrfalcon_index::{About, Scope};
use gyrfalcon_store::Snapshot;

use super::results::ScanResults;
use super::status::Stale;

/// Scans a dump now. `None` means that the index is fresh.
pub fn check(db: &Path) -> Option<Stale> {
    let mut results = ScanResults { about: about(db).ok(), ..ScanResults::default() };
    results.absorb(gyrfalcon_index::changes(db, Scope::Everything).map_err(|error| error.to_string()));
    results.stale(false)
}

pub fn about(db: &Path) -> gyrfalcon_store::Result<About> {
    About::of(&Snapshot::open(db)?)
}
