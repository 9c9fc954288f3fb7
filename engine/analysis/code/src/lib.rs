//! Resolves the names in BSL modules: into rows for an index, into findings for a draft, and at a cursor.

mod by_name;
mod check;
mod cursor;
mod entries;
mod environments;
mod index;
mod infer;
mod locate;
mod module;
mod ordinary;
pub mod platform;
mod queries;
mod receiver;
mod report;
mod rows;
mod scope;
mod source;
mod summary;
mod types;
mod walk;
mod yaxunit;

pub use check::{CheckBsl, Diagnostic, SyntaxErrors, ValueType, ValueTypes};
pub use cursor::{Cursor, TypedCursor, at_cursor, typed_at_cursor};
pub use locate::locate;
pub use module::{Facts, link, read, read_ordinary_form};
pub use receiver::Type;
pub use types::{CollectionId, Type as InferredType, Variant};

/// The table functions of this crate.
pub static FUNCTIONS: &[&gyrfalcon_store::Function] =
    &[CheckBsl::FUNCTION, SyntaxErrors::FUNCTION, ValueTypes::FUNCTION];
