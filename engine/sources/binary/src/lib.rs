//! Reads `.cf`, `.cfe`, `.epf` and `.erf` files as the files that Designer would dump.
//!
//! [`Binary::open`] learns what a file is, [`Contents::of`] lists its members, and [`Contents::read`] makes one
//! member's bytes. Descriptions come out as Designer's XML, so one set of readers serves dumps and binaries.
//! `docs/binaries.md` describes the format.

mod archive;
mod binary;
mod blocks;
mod braces;
pub mod container;
mod contents;
mod description;
mod descriptor;
mod error;
mod form;
mod ids;
mod kinds;
mod names;
mod omission;
mod outline;
mod parts;
mod predefined;
mod types;
mod xml;

pub use archive::MAX_ENTRY_BYTES;
pub use binary::Binary;
pub use contents::{Contents, Member};
pub use error::Error;
pub use kinds::Part;
pub use omission::Omission;
