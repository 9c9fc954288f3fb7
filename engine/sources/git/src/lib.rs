//! Asks the `git` program about the repository around a dump.
//!
//! Nothing here reads git's own files, so every layout that the installed git knows works: worktrees, submodules,
//! packed refs and reftable.

mod base;
mod blobs;
mod command;
mod error;
mod repository;
mod state;

pub use base::Base;
pub use blobs::Blobs;
pub use error::Error;
pub use repository::{Change, ChangedFile, Repository};
pub use state::{GitState, StateCache};
