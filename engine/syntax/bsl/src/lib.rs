//! BSL modules as syntax trees, and what can be read from one module alone.
//!
//! [`parse`] always returns a tree. A syntax error costs at most the method it is in, so code that
//! walks a tree must not assume that a node has the children its [`Kind`] describes.

mod branches;
mod directive;
mod fast;
mod literal;
mod lower;
mod outline;
mod pack;
mod parse;
mod pieces;
mod tree;

pub use directive::{Directive, without_deleted};
pub use literal::{StringOffsets, split_arguments, string_offsets, string_value};
pub use outline::{Annotation, Method, Outline, Parameter, Region, original_hash};
pub use parse::{MAX_DEPTH, parse};
pub use tree::{Children, Kind, Node, Problem, Span, Syntax, SyntaxError};
