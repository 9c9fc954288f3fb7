//! Text as people save it, and names as 1C compares them.

mod case;
mod decode;
mod like;
mod lines;
mod words;

pub use case::{compare, equal, fold, fold_char, fold_into, starts_with};
pub use decode::{DecodeError, decode};
pub use like::Like;
pub use lines::Lines;
pub use words::split_words;
