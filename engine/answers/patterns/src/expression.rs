//! Regular expressions from SQL. They match in linear time, so only their size needs a limit.

use gyrfalcon_search::expression_fault;
use regex::{Regex, RegexBuilder};

const LONGEST_EXPRESSION: usize = 4000;
const LARGEST_PROGRAM: usize = 4 << 20;

/// Compiles an expression in ripgrep's syntax. The error says what is wrong, and where.
pub fn regular_expression(source: &str) -> Result<Regex, String> {
    if source.chars().count() > LONGEST_EXPRESSION {
        return Err(format!("the expression is over the limit of {LONGEST_EXPRESSION} characters. Shorten it"));
    }
    RegexBuilder::new(source).size_limit(LARGEST_PROGRAM).build().map_err(|_| expression_fault(source))
}
