//! Merges our edits of a vendor's module with the vendor's next version. Every text has LF line ends.

#![warn(missing_docs)]

mod lines;
mod module;
mod rebase;
mod split;

pub use lines::Versions;
pub use module::{Conflict, Merged, merge_module};
pub use rebase::{Rebased, rebase_interceptor};
