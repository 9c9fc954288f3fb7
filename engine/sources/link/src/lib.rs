//! How files learn about each other.
//!
//! A file is first read alone, and leaves [`Declarations`]. It is then linked: a [`Linker`] turns it into
//! rows, and the only way to anything outside the file is to look a declaration up. Every look-up is
//! recorded, found or not, so an update knows exactly which files to link again.

pub mod code;
mod declare;
mod linker;
mod objects;
mod stored;
mod world;

pub use declare::{Declaration, Declarations, Declared, Entity, Key};
pub use linker::{Found, Linker, Lookup};
pub use objects::*;
pub use stored::{StoredWorld, UpdatedWorld, stored_roots};
pub use world::{Entry, MemoryWorld, World};
