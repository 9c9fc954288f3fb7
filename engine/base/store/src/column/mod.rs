//! The encodings of a column. Each file has one structure's writer and its reader.

pub(crate) mod dictionary;
mod narrow;
mod needle;
pub(crate) mod packed;
pub(crate) mod postings;
