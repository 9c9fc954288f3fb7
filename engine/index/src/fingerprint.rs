//! What the index keeps of a file to tell later whether it has changed.

use std::hash::{Hash, Hasher};
use std::time::{SystemTime, UNIX_EPOCH};

use gyrfalcon_dump::{Root, SourceFile};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

const SECOND: u64 = 1_000_000_000;
/// The longest tick of a file system that keeps fractions of a second, with room to spare.
const FINE_TICK: u64 = SECOND / 20;
/// FAT counts in steps of two seconds.
const COARSE_TICK: u64 = 2 * SECOND + FINE_TICK;
const TOO_RECENT: u64 = 1;

pub(crate) fn content(bytes: &[u8]) -> u64 {
    xxh3_64(bytes) >> 1
}

/// The time to store for a file that is about to be read.
///
/// A second write within the same tick of the clock would not change it, so a time that is not yet past is marked.
pub(crate) fn time_as_of_now(file: &SourceFile) -> u64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos() as u64);
    let tick = if file.modified.is_multiple_of(SECOND) { COARSE_TICK } else { FINE_TICK };
    time(file) | if now.saturating_sub(file.modified) <= tick { TOO_RECENT } else { 0 }
}

/// A file's time without the too-recent mark. If the stored time equals it, the file need not be hashed.
pub(crate) fn time(file: &SourceFile) -> u64 {
    unmarked(file.modified & i64::MAX as u64)
}

pub(crate) fn unmarked(time: u64) -> u64 {
    time & !TOO_RECENT
}

/// Everything besides its bytes and its look-ups that a file's rows depend on.
pub(crate) fn placement(file: &SourceFile, roots: &[Root]) -> u64 {
    let mut hasher = Xxh3Default::new();
    file.role.hash(&mut hasher);
    hash_root(&roots[file.root], roots, &mut hasher);
    hasher.finish() >> 1
}

/// Everything that linking may learn from the list of roots.
pub(crate) fn arrangement(roots: &[Root]) -> u64 {
    let mut hasher = Xxh3Default::new();
    roots.iter().for_each(|root| hash_root(root, roots, &mut hasher));
    hasher.finish()
}

fn hash_root(root: &Root, roots: &[Root], hasher: &mut impl Hasher) {
    let Root { name, kind, format, rel_path, purpose, name_prefix, base, version: _, vendor: _ } = root;
    let base = base.and_then(|base| roots.get(base)).map(|base| &base.name);
    (name, kind, format, rel_path, purpose, name_prefix, base).hash(hasher);
}
