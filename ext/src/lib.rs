//! An index as SQLite virtual tables and table functions.
//!
//! The crate is compiled in two ways. As it is, it calls the SQLite that is linked into the program, which turns it on
//! with `register`. With the feature `loadable`, it calls the SQLite of whichever host loads it, which enters through
//! [`sqlite3_gyrfalcon_init`].

mod call;
mod catalog;
mod describe;
mod function_cursor;
mod offers;
mod plan;
mod session;
#[allow(unsafe_code)]
mod sqlite;
mod table_cursor;
#[cfg(test)]
mod tests;

pub use catalog::{Relation, ShownColumn, create_statements, relations};
pub use describe::{ColumnDescription, DescribeColumns, DescribeTables, TableDescription};
#[cfg(not(feature = "loadable"))]
pub use sqlite::register;
pub use sqlite::{sqlite3_extension_init, sqlite3_gyrfalcon_init};
