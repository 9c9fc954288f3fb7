//! The shared library that other SQLite hosts load. `cargo library` builds it.

pub use gyrfalcon_ext::{sqlite3_extension_init, sqlite3_gyrfalcon_init};
