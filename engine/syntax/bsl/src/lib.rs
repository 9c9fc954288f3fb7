//! BSL modules as syntax trees, and what can be read from one module alone.
//!
//! [`parse`] always returns a tree. A syntax error costs at most the method it is in, so code that
//! walks a tree must not assume that a node has the children its [`Kind`] describes.

#![warn(missing_docs)]

mod branches;
mod characters;
mod directive;
pub mod doc;
mod entry;
mod fast;
mod keyword;
mod literal;
mod lower;
mod outline;
mod pack;
mod parse;
mod pieces;
pub mod tokens;
mod tree;

pub use characters::is_name_char;
pub use directive::{Directive, without_deleted};
pub use entry::{Kind, Span};
pub use keyword::Keyword;
pub use literal::{StringOffsets, split_arguments, string_offsets, string_value};
pub use lower::MAX_DEPTH;
pub use outline::{Annotation, Method, Outline, Parameter, Region, original_hash};
pub use parse::parse;
pub use tree::{Children, Node, Problem, Syntax, SyntaxError};
