//! Turns BSL modules into methods and resolved calls.

mod calls;
mod module;
mod rows;
mod scope;

pub use module::{Facts, link, read};

/// The table functions of this crate.
pub static FUNCTIONS: &[&gyrfalcon_store::Function] = &[];
