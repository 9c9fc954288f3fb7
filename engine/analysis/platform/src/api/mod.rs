//! The platform's types and their members, in both languages. `docs/platform.md` describes the data.
//!
//! The tables are made at compile time, so there is nothing to load. A name is looked up by its [`key`].

mod handles;
mod records;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use gyrfalcon_text::fold_into;
use xxhash_rust::xxh3::xxh3_64;

pub use handles::{Alternative, Member, Parameter, TypeId, Types, ty};
pub use records::{MemberKind, Sides};

/// A hash of the name that its case does not change.
pub fn key(name: &str) -> u64 {
    thread_local!(static SCRATCH: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
    SCRATCH.with_borrow_mut(|bytes| {
        bytes.clear();
        fold_into(name, bytes);
        xxh3_64(bytes)
    })
}
