//! Help pages, and code in other languages.

use gyrfalcon_store::Table;

pub static DOCUMENT_TABLES: &[&Table] = &[];
