//! A hand-written shortcut for ordinary, correct statements, several times faster than the grammar.
//!
//! It builds the same tree as the grammar, rule for rule, and declines whatever it is not sure of.

mod clauses;
mod expressions;
mod keyword;
mod lexer;
mod parser;
#[cfg(test)]
mod tests;

use self::lexer::Symbol;
use self::parser::Parser;
use super::entry::{Entry, Kind};

/// The nodes of one statement, if the shortcut takes it.
pub(super) fn parse(statement: &str) -> Option<Vec<Entry>> {
    let mut parser = Parser::new(statement);
    parser.node(Kind::Other, Parser::statement)?;
    parser.expect(Symbol::End)?;
    Some(parser.entries)
}
