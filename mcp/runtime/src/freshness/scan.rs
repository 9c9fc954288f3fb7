//! One scan of a whole dump, with no worker.

use std::path::Path;

use gyrfalcon_index::{About, Scope};
use gyrfalcon_store::Snapshot;

use super::findings::Findings;
use super::status::Stale;

/// Scans a dump now. `None` means that the index is fresh.
pub fn check(db: &Path) -> Option<Stale> {
    let mut findings = Findings { about: about(db).ok(), ..Findings::default() };
    findings.absorb(gyrfalcon_index::changes(db, Scope::Everything).map_err(|error| error.to_string()));
    findings.stale(false)
}

pub fn about(db: &Path) -> gyrfalcon_store::Result<About> {
    About::of(&Snapshot::open(db)?)
}
