//! What is wrong with a regular expression, and where.

use regex_syntax::ast::{self, Ast, RepetitionKind, RepetitionRange};

/// Why an expression that did not compile was refused: its syntax, or else its size.
pub fn expression_fault(source: &str) -> String {
    let place = |span: &ast::Span| {
        let (before, after) = source.split_at_checked(span.start.offset).unwrap_or_default();
        format!("at character {}, `{}`", before.chars().count() + 1, after.chars().take(20).collect::<String>())
    };
    match regex_syntax::parse(source) {
        Err(regex_syntax::Error::Parse(fault)) => format!("{} {}", fault.kind(), place(fault.span())),
        Err(regex_syntax::Error::Translate(fault)) => format!("{} {}", fault.kind(), place(fault.span())),
        _ => match ast::parse::Parser::new().parse(source).ok().and_then(|tree| largest_count(&tree)) {
            Some((_, span)) => format!("the expression is too large. Use a smaller count {}, or `+`", place(&span)),
            None => "the expression is too large. Use fewer classes and alternatives".to_owned(),
        },
    }
}

/// The greatest count of a repetition such as `{1000}`, and where it stands.
fn largest_count(tree: &Ast) -> Option<(u32, ast::Span)> {
    let largest = |parts: &[Ast]| parts.iter().filter_map(largest_count).max();
    match tree {
        Ast::Repetition(repetition) => {
            let own = match repetition.op.kind {
                RepetitionKind::Range(
                    RepetitionRange::Exactly(count)
                    | RepetitionRange::AtLeast(count)
                    | RepetitionRange::Bounded(_, count),
                ) => Some((count, repetition.op.span)),
                _ => None,
            };
            own.max(largest_count(&repetition.ast))
        }
        Ast::Group(group) => largest_count(&group.ast),
        Ast::Concat(concat) => largest(&concat.asts),
        Ast::Alternation(alternation) => largest(&alternation.asts),
        _ => None,
    }
}
