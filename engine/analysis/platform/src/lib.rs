//! What is known of the 1C platform: its [`api`], which is our own data, and the syntax help of an [`installed`] one.
//!
//! The help sharpens answers about a draft. An index never depends on it, so that a dump gives the same rows everywhere.

pub mod api;
mod book;
pub mod cache;
mod locate;
mod page;
mod topic;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

pub use topic::{Help, Topic, TopicKind};

const MAX_BOOK_BYTES: u64 = 512 << 20;
/// Seeds the hash of a book, so that what another reader cached is read again. Raise it when a page gives another topic.
const READER_VERSION: u64 = 1;

#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum HelpError {
    #[error("GYRFALCON_PLATFORM_BIN is {0}, which holds no shcntx_ru.hbk. Set it to the platform's bin folder")]
    Misplaced(PathBuf),
    #[error(
        "cannot read the platform's help {path}: {cause}. \
         Repair the installation, or set GYRFALCON_PLATFORM_BIN to the bin folder of another"
    )]
    Unreadable { path: PathBuf, cause: String },
}

/// What tells one state of a file from another without reading it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Stamp {
    path: String,
    size: u64,
    modified: Option<SystemTime>,
}

#[derive(Serialize, Deserialize)]
struct Cached {
    stamp: Stamp,
    hash: u64,
    topics: Vec<Topic>,
}

type Loaded = Result<Arc<Help>, HelpError>;

/// The help of the chosen or the newest installation, or `None` if there is no installation.
pub fn installed() -> Result<Option<Arc<Help>>, HelpError> {
    static LAST: Mutex<Option<(Stamp, Loaded)>> = Mutex::new(None);
    let Some(path) = locate::book()? else { return Ok(None) };
    let unreadable = |cause| HelpError::Unreadable { path: path.clone(), cause };
    let file = path.metadata().map_err(|cause| unreadable(cause.to_string()))?;
    let stamp = Stamp { path: path.to_string_lossy().into_owned(), size: file.len(), modified: file.modified().ok() };
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(seen, _)| *seen != stamp);
    let load = || topics(&path, &stamp).map(|topics| Arc::new(Help::new(path.clone(), topics))).map_err(unreadable);
    last.get_or_insert_with(|| (stamp.clone(), load())).1.clone().map(Some)
}

fn topics(path: &Path, stamp: &Stamp) -> Result<Vec<Topic>, String> {
    if stamp.size > MAX_BOOK_BYTES {
        return Err(format!("it is over the limit of {} MiB", MAX_BOOK_BYTES >> 20));
    }
    let bytes = std::fs::read(path).map_err(|cause| cause.to_string())?;
    let hash = xxh3_64_with_seed(&bytes, READER_VERSION);
    let name = format!("platform-help-{:016x}.bin", xxh3_64(stamp.path.as_bytes()));
    let cached = cache::read::<Cached>(&name).ok().flatten();
    if let Some(cached) = cached.filter(|cached| cached.stamp == *stamp && cached.hash == hash) {
        return Ok(cached.topics);
    }
    let fresh = Cached { stamp: stamp.clone(), hash, topics: book::topics(&bytes)? };
    // A cache that cannot be written only costs the next process the same work.
    cache::write(&name, &fresh).ok();
    Ok(fresh.topics)
}
