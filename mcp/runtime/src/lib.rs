//! What every way of asking shares: connections to an index, the runner of SQL templates, projects and freshness.
//!
//! It knows no protocol. [`service::Service`] takes a tool's arguments and gives its answer.

pub mod compare;
pub mod database;
pub mod files;
pub mod freshness;
pub mod output;
pub mod practices;
pub mod service;
pub mod spelling;
mod sync;
pub mod tools;
