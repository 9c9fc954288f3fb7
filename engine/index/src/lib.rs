//! Builds an index: discover the files, read each alone, link each against the declarations of all, write.
//! An update does the same for the files that changed and for those that looked up what they declare.

mod attachments;
mod build;
mod change_scan;
mod fingerprint;
pub mod kb;
mod meta;
mod progress;
mod readers;
mod run;
mod spill;
mod symbols;
mod unit;
mod update;

use std::path::PathBuf;

pub use build::{BuildOptions, Summary, build, build_with};
pub use change_scan::{Changes, Scope, Unreadable, changes};
pub use gyrfalcon_dump::Binaries;
pub use gyrfalcon_git::GitState;
pub use meta::About;
pub use progress::{Progress, Silent, Stage};
pub use update::{Compacted, Compaction, UpdateOptions, Updated, update};

/// Why an index could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Discover(#[from] gyrfalcon_dump::DiscoverError),
    #[error(transparent)]
    Store(#[from] gyrfalcon_store::Error),
    #[error("cannot start the worker threads: {0}. Try fewer with --threads")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error(
        "{0} was built by another version of gyrfalcon. Run `gyrfalcon update` or `gyrfalcon build` to build it again"
    )]
    OtherVersion(PathBuf),
    #[error(
        "cannot reach the sources of the index, which is left as it is: {0}. \
         If the dump has moved, run `gyrfalcon update --src FOLDER`"
    )]
    NoSources(String),
    #[error(
        "{0}. That is not taken for a deletion, and the index is left as it is. \
         Make it readable and update again, or run `gyrfalcon build`, which records it as a gap"
    )]
    Unreadable(Unreadable),
    #[error("{path} is outside the indexed folder {folder}. Name files in it, or none")]
    Outside { path: PathBuf, folder: PathBuf },
}
