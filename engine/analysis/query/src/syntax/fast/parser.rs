//! What the rules of the shortcut share: the next token, and the nodes so far.

use super::keyword::Keyword;
use super::lexer::{Symbol, Token, token_at};
use crate::syntax::entry::{Entry, Kind};

/// Deeper statements are left to the grammar.
const DEEPEST: u32 = 40;
/// A statement has a node for about this many bytes.
const BYTES_FOR_NODE: usize = 24;

/// `None` means that the statement is left to the grammar.
pub(super) type Taken = Option<()>;

pub(super) struct Parser<'t> {
    text: &'t str,
    pub next: Token,
    /// The end of the last token that was taken.
    end: usize,
    depth: u32,
    pub entries: Vec<Entry>,
}

impl<'t> Parser<'t> {
    pub fn new(text: &'t str) -> Self {
        let entries = Vec::with_capacity(text.len() / BYTES_FOR_NODE + 4);
        Self { text, next: token_at(text, 0), end: 0, depth: 0, entries }
    }

    pub fn keyword(&self) -> Option<Keyword> {
        if let Symbol::Keyword(keyword) = self.next.symbol { Some(keyword) } else { None }
    }

    pub fn advance(&mut self) {
        self.end = self.next.end;
        self.next = token_at(self.text, self.end);
    }

    pub fn take(&mut self, symbol: Symbol) -> bool {
        let is_next = self.next.symbol == symbol;
        if is_next {
            self.advance();
        }
        is_next
    }

    pub fn take_word(&mut self, keyword: Keyword) -> bool {
        self.take(Symbol::Keyword(keyword))
    }

    pub fn expect(&mut self, symbol: Symbol) -> Taken {
        self.take(symbol).then_some(())
    }

    pub fn expect_word(&mut self, keyword: Keyword) -> Taken {
        self.expect(Symbol::Keyword(keyword))
    }

    /// Makes a node of the next token.
    pub fn leaf(&mut self, kind: Kind) -> Taken {
        self.entries.push(Entry { kind, span: self.next.start..self.next.end, descendants: 0 });
        self.advance();
        Some(())
    }

    /// Makes a node of what a rule takes.
    pub fn node(&mut self, kind: Kind, rule: impl FnOnce(&mut Self) -> Taken) -> Taken {
        let place = self.entries.len();
        self.entries.push(Entry { kind, span: self.next.start..self.next.start, descendants: 0 });
        self.nested(rule)?;
        self.close(place);
        Some(())
    }

    /// Like [`Parser::node`], where the node begins with the one that stands at a place already.
    pub fn wrap(&mut self, place: usize, kind: Kind, rule: impl FnOnce(&mut Self) -> Taken) -> Taken {
        let span = self.entries.get(place)?.span.clone();
        self.entries.insert(place, Entry { kind, span, descendants: 0 });
        self.nested(rule)?;
        self.close(place);
        Some(())
    }

    /// Follows a rule that may lead back to itself.
    pub fn nested(&mut self, rule: impl FnOnce(&mut Self) -> Taken) -> Taken {
        self.depth += 1;
        (self.depth <= DEEPEST).then(|| rule(self))??;
        self.depth -= 1;
        Some(())
    }

    fn close(&mut self, place: usize) {
        let descendants = self.entries.len() - place - 1;
        let entry = &mut self.entries[place];
        entry.descendants = descendants;
        entry.span.end = self.end;
    }

    /// One or more items, with commas between them.
    pub fn list(&mut self, item: impl Fn(&mut Self) -> Taken) -> Taken {
        item(self)?;
        while self.take(Symbol::Comma) {
            item(self)?;
        }
        Some(())
    }
}
