//! Finds the roots and files of a dump, says what each file is, and reads XML.

mod base;
mod discover;
mod file;
mod file_name;
mod form_file;
mod kinds;
mod layout;
pub mod ordinary;
mod packed;
mod recognise;
mod relate;
mod root;
mod selection;
mod source;
pub mod xml;

use gyrfalcon_schema::Issue;
use serde::{Deserialize, Serialize};

pub use discover::{Binaries, Classified, DiscoverError, Dump, affects_roots, classify, discover, discover_with};
pub use file::{MAX_FILE_BYTES, read_file};
pub use form_file::{is_ordinary_form, strip_ordinary_form};
pub use gyrfalcon_binary::{Omission, container};
pub use kinds::{KINDS, Kind, russian_name, top_level};
pub use layout::{LeftOut, ModulePlace, Part, Role, singular};
pub use packed::Packed;
pub use root::Root;
pub use source::SourceFile;

/// Something that could not be read. It becomes a row of `coverage`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Gap {
    pub issue: Issue,
    pub line: Option<u32>,
    pub detail: String,
}

impl Gap {
    pub fn new(issue: Issue, detail: impl ToString) -> Self {
        Self { issue, line: None, detail: detail.to_string() }
    }
}
