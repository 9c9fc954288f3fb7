//! Turns BSL modules into methods and resolved calls.

mod calls;
mod declared;
mod module;
mod rows;
mod scope;

pub use module::{Facts, link, read};
