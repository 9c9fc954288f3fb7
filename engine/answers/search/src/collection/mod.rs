//! Inverted indexes over rows. Each segment of the file has one tantivy index for each collection.
//!
//! tantivy holds the stems and their lists of documents. The ranking is ours, because tantivy's statistics would
//! count removed rows, and an updated index would then not answer as a rebuilt one does.

mod definition;
mod directory;
mod document;
mod fields;
mod format1;
mod format2;
mod read;
mod segment_index;
mod write;

pub(crate) use definition::{CODE, Definition, HELP, NAMES};
pub(crate) use document::{DocumentKind, DocumentStats, List, Occurrence, STATS_BYTES};
pub(crate) use read::Collection;
pub(crate) use write::{CollectionWriter, Documents, TermId};
