//! Text as people save it, and names as 1C compares them.

mod case;
mod decode;
pub mod html;
mod language;
mod like;
mod lines;
pub mod varint;
mod words;

pub use case::{compare, equal, fold, fold_char, fold_into, starts_with};
pub use decode::{DecodeError, decode, encode_like};
pub use language::language_of;
pub use like::Like;
pub use lines::Lines;
pub use words::split_words;
