//! Resolves the names in BSL modules: into rows for an index, into findings for a draft, and at a cursor.

mod by_name;
mod check;
mod cursor;
mod entries;
mod environments;
mod flows;
mod index;
mod locate;
mod module;
mod ordinary;
pub mod platform;
mod report;
mod return_type;
mod rows;
mod scope;
mod source;
mod value;
mod walk;

pub use check::{CheckBsl, Diagnostic, SyntaxErrors};
pub use cursor::{Cursor, Type, at_cursor};
pub use locate::locate;
pub use module::{Facts, link, read, read_ordinary_form};

/// The table functions of this crate.
pub static FUNCTIONS: &[&gyrfalcon_store::Function] = &[CheckBsl::FUNCTION, SyntaxErrors::FUNCTION];
