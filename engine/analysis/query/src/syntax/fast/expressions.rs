//! The shortcut's rules for expressions.

use super::keyword::Keyword;
use super::lexer::Symbol;
use super::parser::{Parser, Taken};
use crate::syntax::entry::Kind;

impl Parser<'_> {
    /// Operands among operators, with no precedence and no node of its own.
    pub(super) fn expression(&mut self) -> Taken {
        loop {
            while self.take_word(Keyword::Not) || self.take(Symbol::Sign) {}
            self.operand()?;
            while self.take_word(Keyword::Refs) {
                (self.next.symbol == Symbol::Path).then(|| self.leaf(Kind::Type))?;
            }
            if !self.take_operator()? {
                return Some(());
            }
        }
    }

    /// Whether an operator was there to take.
    fn take_operator(&mut self) -> Option<bool> {
        let is_negated = self.take_word(Keyword::Not);
        match self.next.symbol {
            Symbol::Keyword(Keyword::Comparison) => self.advance(),
            Symbol::Keyword(Keyword::In) => {
                self.advance();
                self.take_word(Keyword::Hierarchy);
            }
            _ if is_negated => return None,
            Symbol::Operator | Symbol::Sign | Symbol::Star | Symbol::Keyword(Keyword::Logical | Keyword::Is) => {
                self.advance()
            }
            _ => return Some(false),
        }
        Some(true)
    }

    fn operand(&mut self) -> Taken {
        let place = self.entries.len();
        let symbol = match self.next.symbol {
            Symbol::Keyword(keyword) if keyword.is_name_of_operand() => Symbol::Name,
            symbol => symbol,
        };
        match symbol {
            Symbol::Literal => return self.leaf(Kind::Literal),
            Symbol::Keyword(Keyword::Constant) => return self.leaf(Kind::Constant),
            Symbol::Keyword(Keyword::Case) => return self.node(Kind::Case, Self::case),
            Symbol::Name | Symbol::Path => self.leaf(Kind::Path)?,
            Symbol::Parameter => self.leaf(Kind::Parameter)?,
            Symbol::Open => self.node(Kind::Group, Self::group)?,
            _ => return None,
        }
        match (symbol, self.next.symbol) {
            (Symbol::Name, Symbol::Open) => self.wrap(place, Kind::Call, Self::rest_of_call)?,
            (Symbol::Name | Symbol::Path, Symbol::DotOpen) => {
                return self.wrap(place, Kind::Nested, Self::rest_of_nested);
            }
            _ => {}
        }
        if self.next.symbol == Symbol::DotStar {
            self.wrap(place, Kind::All, |parser| parser.expect(Symbol::DotStar))?;
        }
        Some(())
    }

    fn rest_of_call(&mut self) -> Taken {
        self.node(Kind::Arguments, Self::arguments)?;
        self.optional_members()
    }

    fn rest_of_nested(&mut self) -> Taken {
        self.expect(Symbol::DotOpen)?;
        self.fields()?;
        self.expect(Symbol::Close)
    }

    fn optional_members(&mut self) -> Taken {
        if self.next.symbol == Symbol::Members { self.leaf(Kind::Members) } else { Some(()) }
    }

    pub(super) fn optional_arguments(&mut self) -> Taken {
        if self.next.symbol == Symbol::Open { self.node(Kind::Arguments, Self::arguments) } else { Some(()) }
    }

    pub(super) fn arguments(&mut self) -> Taken {
        self.expect(Symbol::Open)?;
        self.optional_argument()?;
        while self.next.symbol == Symbol::Comma {
            self.leaf(Kind::Comma)?;
            self.optional_argument()?;
        }
        self.expect(Symbol::Close)
    }

    fn optional_argument(&mut self) -> Taken {
        match self.next.symbol {
            Symbol::Comma | Symbol::Close | Symbol::OpenBrace => {}
            Symbol::Star => return self.expect(Symbol::Star),
            _ => {
                self.take_word(Keyword::Distinct);
                self.expression()?;
                if self.keyword() == Some(Keyword::As) {
                    self.node(Kind::Cast, Self::cast)?;
                }
            }
        }
        while self.next.symbol == Symbol::OpenBrace {
            self.extension()?;
        }
        Some(())
    }

    fn cast(&mut self) -> Taken {
        self.expect_word(Keyword::As)?;
        match self.next.symbol {
            Symbol::Path => self.leaf(Kind::Type),
            Symbol::Name => {
                self.leaf(Kind::Path)?;
                self.optional_arguments()
            }
            _ => None,
        }
    }

    fn group(&mut self) -> Taken {
        self.expect(Symbol::Open)?;
        if self.keyword() == Some(Keyword::Select) {
            self.query()?;
        } else {
            self.list(|parser| {
                parser.expression()?;
                parser.take_word(Keyword::Direction);
                Some(())
            })?;
        }
        self.expect(Symbol::Close)?;
        self.optional_members()
    }

    fn case(&mut self) -> Taken {
        self.expect_word(Keyword::Case)?;
        if self.keyword() != Some(Keyword::When) {
            self.expression()?;
        }
        self.expect_word(Keyword::When)?;
        loop {
            self.expression()?;
            self.expect_word(Keyword::Then)?;
            self.node(Kind::Result, Self::expression)?;
            if !self.take_word(Keyword::When) {
                break;
            }
        }
        if self.take_word(Keyword::Else) {
            self.node(Kind::Result, Self::expression)?;
        }
        self.expect_word(Keyword::End)
    }
}
