//! Ranked search and grep, inside the index file.
//!
//! Every segment carries three tantivy indexes (names, code, help) and an n-gram filter for each text. They are read
//! in place, and all statistics are counted over live rows, so an updated index answers as a rebuilt one does.

mod build;
mod collection;
mod excerpt;
mod find;
mod grep;
mod help;
mod phrase;
mod rank;
mod vectors;
mod words;

pub use build::index_last_segment;
pub use find::{Find, Found, Kind as FindKind};
pub use grep::{Grep, MatchingLine, expression_fault, modules_with_words};
pub use help::{HelpPage, UserHelp};
pub use vectors::{VECTORS, check_dictionary, read_dictionary};
pub use words::{plain, split_words, stem, terms};

/// The table functions of this crate.
pub static FUNCTIONS: &[&gyrfalcon_store::Function] = &[Find::FUNCTION, Grep::FUNCTION, UserHelp::FUNCTION];
