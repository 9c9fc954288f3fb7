//! Plain words for what the grammar rejects.

pub mod letters;
mod structure;

use gyrfalcon_bsl::{MAX_DEPTH, Outline, Problem, Span, Syntax, SyntaxError, without_deleted};

pub use self::structure::{Break, Nesting};

/// One explanation for each error of a tree, in the same order. `text` is what the tree was parsed from.
pub fn explain(text: &str, syntax: &Syntax, outline: &Outline) -> Vec<Break> {
    if syntax.errors.is_empty() {
        return Vec::new();
    }
    let code = without_deleted(text);
    syntax.errors.iter().map(|error| describe(&code, outline, error)).collect()
}

fn describe(code: &str, outline: &Outline, error: &SyntaxError) -> Break {
    let here = |message| Break { offset: error.offset as usize, is_lookalike: false, message };
    match error.problem {
        Problem::TooDeep => {
            here(format!("The code is nested over {MAX_DEPTH} deep, and what lies deeper is not checked."))
        }
        Problem::WrongEnd => {
            here("A procedure must end with `КонецПроцедуры`, and a function with `КонецФункции`.".to_owned())
        }
        Problem::Unexpected | Problem::UnclosedMethod => {
            let stretch = stretch_around(outline, error.offset, code.len() as u32);
            let before_its_end = code.get(..stretch.end as usize);
            before_its_end.and_then(|code| structure::explain(code, stretch.start as usize)).unwrap_or_else(|| {
                let line = code.get(error.offset as usize..).and_then(|rest| rest.trim_start().lines().next());
                let shown: String = line.unwrap_or_default().chars().take(60).collect();
                here(format!("This is not a valid statement or declaration: `{}`.", shown.trim_end()))
            })
        }
    }
}

/// The method that holds an offset, or else the text between the methods around it.
fn stretch_around(outline: &Outline, offset: u32, length: u32) -> Span {
    let methods = &outline.methods;
    let next = methods.partition_point(|method| method.node.span().start <= offset);
    match methods[..next].last().map(|method| method.node.span()) {
        Some(span) if offset <= span.end => span,
        above => Span {
            start: above.map_or(0, |span| span.end),
            end: methods.get(next).map_or(length, |method| method.node.span().start),
        },
    }
}
