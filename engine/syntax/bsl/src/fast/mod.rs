//! A shortcut past the grammar for ordinary, correct code, which is nearly all code.
//!
//! The grammar in `vendor/bsl` defines the language. This parser knows only its common forms, builds the very
//! same tree for them at a fraction of the cost, and gives up at anything else: a label, a keyword used as a name,
//! an unusual letter, an error. That stretch then goes to the grammar. Tests hold the two against each other.

mod expressions;
mod lexer;
mod statements;
mod token;
mod words;

use lexer::Lexer;
use token::Token;

use crate::entry::{Entry, Kind, Span};
use crate::tree::Syntax;

/// Each level is at most four nodes deep, so what is accepted here is within [`crate::MAX_DEPTH`].
const DEEPEST: u32 = 60;

/// Appends a stretch, unless it has anything unusual in it.
pub(crate) fn append(code: &str, span: Span, syntax: &mut Syntax) -> bool {
    let before = syntax.entries.len();
    let lexer = Lexer::new(&code.as_bytes()[..span.end as usize], span.start);
    let mut parser = Parser { lexer, entries: &mut syntax.entries, end: span.start, depth: 0 };
    parser.skip();
    if parser.module().is_none() {
        syntax.entries.truncate(before);
        return false;
    }
    syntax.comments.append(&mut parser.lexer.comments);
    syntax.directives.append(&mut parser.lexer.directives);
    true
}

/// Every rule returns `None` to give up.
struct Parser<'p> {
    lexer: Lexer<'p>,
    entries: &'p mut Vec<Entry>,
    /// Where the last token that was taken ends.
    end: u32,
    depth: u32,
}

impl Parser<'_> {
    fn skip(&mut self) {
        self.end = self.lexer.span.end;
        self.lexer.advance();
    }

    fn expect(&mut self, token: Token) -> Option<()> {
        (self.lexer.token == token).then(|| self.skip())
    }

    /// Takes the token as a leaf with a span.
    fn keep(&mut self, kind: Kind, span: Span) -> Kind {
        self.entries.push(Entry { kind, span, size: 1 });
        self.skip();
        kind
    }

    fn leaf(&mut self, kind: Kind) {
        self.keep(kind, self.lexer.span);
    }

    fn expect_leaf(&mut self, kind: Kind) -> Option<()> {
        (self.lexer.token == Token::Leaf(kind)).then(|| self.leaf(kind))
    }

    /// Puts a parent before the entries from `first` on.
    fn wrap(&mut self, kind: Kind, first: usize, start: u32) {
        let size = (self.entries.len() - first + 1) as u32;
        self.entries.insert(first, Entry { kind, span: Span { start, end: self.end }, size });
    }

    /// A node of whatever a rule takes.
    fn node(&mut self, kind: Kind, rule: impl FnOnce(&mut Self) -> Option<()>) -> Option<Kind> {
        let first = self.entries.len();
        let start = self.lexer.span.start;
        self.entries.push(Entry { kind, span: self.lexer.span, size: 1 });
        rule(self)?;
        self.entries[first] =
            Entry { kind, span: Span { start, end: self.end }, size: (self.entries.len() - first) as u32 };
        Some(kind)
    }

    fn separated(&mut self, item: impl Fn(&mut Self) -> Option<()>) -> Option<()> {
        item(self)?;
        while self.expect(Token::Mark(b',')).is_some() {
            item(self)?;
        }
        Some(())
    }

    fn nested(&mut self, rule: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.depth += 1;
        let result = if self.depth > DEEPEST { None } else { rule(self) };
        self.depth -= 1;
        result
    }
}

#[cfg(test)]
mod tests;
