//! Builds an index: discover the files, read each alone, link each against the declarations of all, write.

mod attachments;
mod build;
mod git;
mod meta;
mod progress;
mod readers;
mod unit;

pub use build::{BuildOptions, Summary, build};
pub use git::GitState;
pub use progress::{Progress, Silent, Stage};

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
}
