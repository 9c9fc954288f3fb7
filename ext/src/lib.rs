//! An index as SQLite virtual tables and table functions.
//!
//! The code always reaches SQLite through the table of functions that a host hands to an extension. So one
//! compilation serves both uses: `.load` calls [`sqlite3_gyrfalcon_init`] in the shared library, and a program
//! that links SQLite itself passes the same function to `sqlite3_auto_extension`, as [`register`] does.

mod catalog;
mod cursor;
mod describe;
#[allow(unsafe_code)]
mod glue;
mod plan;
mod session;

pub use catalog::{Relation, ShownColumn, create_statements, relations};
pub use glue::{register, sqlite3_extension_init, sqlite3_gyrfalcon_init};
