//! How files learn about each other.
//!
//! A file is first read alone, and leaves [`Declarations`]. It is then linked: a [`Linker`] turns it into
//! rows, and the only way to anything outside the file is to look a declaration up. Every look-up is
//! recorded, found or not, so an update knows exactly which files to link again.

#![warn(missing_docs)]

pub mod code;
mod declaration_index;
mod declare;
mod form_handlers;
mod linker;
mod member;
mod memo;
mod objects;
mod stored;

pub use declaration_index::{DeclarationIndex, Entry, MemoryDeclarations};
pub use declare::{Declaration, Declarations, Declared, Entity, Key};
pub use form_handlers::{FormHandler, OverriddenEvent};
pub use linker::{Found, Linker, Lookup};
pub use objects::*;
pub use stored::{StoredDeclarations, UpdatedDeclarations, stored_roots};

// The names under which these were first released.
#[doc(hidden)]
pub use {
    DeclarationIndex as World, MemoryDeclarations as MemoryWorld, StoredDeclarations as StoredWorld,
    UpdatedDeclarations as UpdatedWorld,
};
