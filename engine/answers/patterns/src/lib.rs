//! Code as rows, from the text that an index stores. `docs/writing-checks.md` is the manual.
//!
//! The matcher is our own. `ast-grep-core` compares a leaf with its pattern byte for byte and knows no other
//! spelling, and our grammar leaves chains and operations flat, so it would need a second tree made for it.

mod expression;
mod literals;
mod match_code;
mod matcher;
mod pattern;
mod stored;
mod syntax;
mod terms;

pub use expression::regular_expression;
pub use literals::{StringLiteral, StringLiterals};
pub use match_code::{CodeMatch, MatchCode};
pub use syntax::{SyntaxNode, SyntaxTree};

/// The table functions of this crate.
pub static FUNCTIONS: &[&gyrfalcon_store::Function] =
    &[MatchCode::FUNCTION, SyntaxTree::FUNCTION, StringLiterals::FUNCTION];
