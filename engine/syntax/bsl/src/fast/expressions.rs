//! Operations, chains and argument lists.

use super::Parser;
use super::token::Token::{self, Leaf, Mark};
use crate::entry::{Entry, Kind, Span};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Option<()> {
        self.nested(|parser| {
            let first = parser.entries.len();
            let start = parser.lexer.span.start;
            let mut is_operation = false;
            loop {
                while let Leaf(prefix @ (Kind::Sign | Kind::Not | Kind::Await)) = parser.lexer.token {
                    parser.leaf(prefix);
                    (prefix != Kind::Await || parser.is_at_name()).then_some(())?;
                    is_operation = true;
                }
                parser.operand()?;
                match parser.lexer.token {
                    Leaf(infix @ (Kind::Operator | Kind::Sign | Kind::Logical)) => parser.leaf(infix),
                    Mark(b'=') => parser.leaf(Kind::Operator),
                    _ => break,
                }
                is_operation = true;
            }
            if is_operation {
                parser.wrap(Kind::Operation, first, start);
            }
            Some(())
        })
    }

    /// `Ждать` is a keyword for certain only before a name.
    pub(super) fn is_at_name(&self) -> bool {
        self.lexer.token == Leaf(Kind::Name)
    }

    pub(super) fn literal(&mut self) -> Option<()> {
        let Leaf(kind @ (Kind::String | Kind::Number | Kind::Date | Kind::Constant)) = self.lexer.token else {
            return None;
        };
        self.leaf(kind);
        Some(())
    }

    fn operand(&mut self) -> Option<()> {
        self.literal().or_else(|| self.chain().map(drop))
    }

    /// A head with the steps after it. Returns the kind of the last of them.
    pub(super) fn chain(&mut self) -> Option<Kind> {
        let first = self.entries.len();
        let start = self.lexer.span.start;
        let head = self.head()?;
        let mut last = head;
        loop {
            last = match self.lexer.token {
                Leaf(Kind::Member) => self.keep(Kind::Member, self.lexer.name_span()),
                Mark(b'(') if matches!(last, Kind::Name | Kind::Member) => self.arguments()?,
                Mark(b'[') => self.bracketed(Kind::Index, b']')?,
                _ => break,
            };
        }
        if last != head {
            self.wrap(Kind::Chain, first, start);
        }
        Some(last)
    }

    fn head(&mut self) -> Option<Kind> {
        match self.lexer.token {
            Leaf(Kind::Name) => Some(self.keep(Kind::Name, self.lexer.span)),
            Leaf(Kind::Execute) if self.lexer.next_byte() == Some(b'(') => Some(self.keep(Kind::Name, self.lexer.span)),
            Mark(b'(') => self.bracketed(Kind::Group, b')'),
            Mark(b'?') => self.node(Kind::Ternary, |parser| {
                parser.skip();
                for before in *b"(,," {
                    parser.expect(Mark(before))?;
                    parser.expression()?;
                }
                parser.expect(Mark(b')'))
            }),
            Token::New => self.node(Kind::New, |parser| {
                parser.skip();
                let name = parser.expect_leaf(Kind::Name);
                if parser.lexer.token == Mark(b'(') { parser.arguments().map(drop) } else { name }
            }),
            _ => None,
        }
    }

    fn bracketed(&mut self, kind: Kind, close: u8) -> Option<Kind> {
        self.node(kind, |parser| {
            parser.skip();
            parser.expression()?;
            parser.expect(Mark(close))
        })
    }

    pub(super) fn arguments(&mut self) -> Option<Kind> {
        self.node(Kind::Arguments, |parser| {
            parser.skip();
            if parser.lexer.token != Mark(b')') {
                parser.separated(|parser| {
                    let Mark(b',' | b')') = parser.lexer.token else { return parser.expression() };
                    let at = parser.lexer.span.start;
                    parser.entries.push(Entry { kind: Kind::Skipped, span: Span { start: at, end: at }, size: 1 });
                    Some(())
                })?;
            }
            parser.expect(Mark(b')'))
        })
    }
}
