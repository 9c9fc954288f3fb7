//! The shortcut's rules for statements and their clauses.

use super::keyword::Keyword;
use super::lexer::Symbol;
use super::parser::{Parser, Taken};
use crate::syntax::entry::Kind;

impl Parser<'_> {
    pub(super) fn statement(&mut self) -> Taken {
        match self.keyword()? {
            Keyword::Drop => self.node(Kind::Drop, Self::word_and_table),
            _ => self.query(),
        }
    }

    pub(super) fn query(&mut self) -> Taken {
        self.node(Kind::Query, |parser| {
            parser.node(Kind::Other, Self::select)?;
            while parser.take_word(Keyword::Union) {
                parser.take_word(Keyword::All);
                parser.node(Kind::Other, Self::select)?;
            }
            Some(())
        })
    }

    fn select(&mut self) -> Taken {
        self.expect_word(Keyword::Select)?;
        self.modifiers()?;
        self.fields()?;
        loop {
            match self.keyword() {
                Some(Keyword::Into | Keyword::Add) => self.node(Kind::Into, Self::word_and_table)?,
                Some(Keyword::From) => self.node(Kind::From, Self::sources)?,
                Some(Keyword::Where | Keyword::Having) => {
                    self.advance();
                    self.expression()?;
                }
                Some(Keyword::Group) => self.grouping()?,
                Some(Keyword::Autoorder) => self.leaf(Kind::Ordering)?,
                Some(Keyword::Order | Keyword::Totals) => self.node(Kind::Ordering, Self::ordering)?,
                Some(Keyword::For) => self.node(Kind::Inert, Self::locking)?,
                _ if self.next.symbol == Symbol::OpenBrace => self.extension()?,
                _ => return Some(()),
            }
        }
    }

    fn modifiers(&mut self) -> Taken {
        loop {
            if self.take_word(Keyword::Top) {
                let is_count = matches!(self.next.symbol, Symbol::Literal | Symbol::Name | Symbol::Parameter);
                is_count.then(|| self.leaf(Kind::Count))?;
            } else if !self.take_word(Keyword::Allowed) && !self.take_word(Keyword::Distinct) {
                return Some(());
            }
        }
    }

    pub(super) fn fields(&mut self) -> Taken {
        self.list(|parser| parser.node(Kind::Field, Self::field))
    }

    fn field(&mut self) -> Taken {
        if self.next.symbol == Symbol::Star {
            return self.leaf(Kind::All);
        }
        self.expression()?;
        self.optional_alias()
    }

    /// After `КАК` any word is a name.
    fn optional_alias(&mut self) -> Taken {
        let is_announced = self.take_word(Keyword::As);
        match self.next.symbol {
            Symbol::Name => self.leaf(Kind::Alias),
            Symbol::Keyword(_) if is_announced => self.leaf(Kind::Alias),
            _ => (!is_announced).then_some(()),
        }
    }

    fn word_and_table(&mut self) -> Taken {
        self.advance();
        self.table_name()
    }

    fn table_name(&mut self) -> Taken {
        match self.next.symbol {
            Symbol::Name | Symbol::Path => self.leaf(Kind::Path),
            Symbol::Parameter => self.leaf(Kind::Parameter),
            _ => None,
        }
    }

    fn sources(&mut self) -> Taken {
        self.expect_word(Keyword::From)?;
        self.list(|parser| {
            parser.node(Kind::Source, Self::source)?;
            parser.joins_and_extensions()
        })
    }

    fn source(&mut self) -> Taken {
        if !self.take(Symbol::Open) {
            self.table_name()?;
            self.optional_arguments()?;
            return self.optional_alias();
        }
        if self.keyword() == Some(Keyword::Select) {
            self.query()?;
            self.expect(Symbol::Close)?;
            return self.optional_alias();
        }
        self.node(Kind::Source, Self::source)?;
        self.joins()?;
        self.expect(Symbol::Close)
    }

    fn is_at_join(&self) -> bool {
        matches!(self.keyword(), Some(Keyword::Side | Keyword::Outer | Keyword::Join))
    }

    fn joins(&mut self) -> Taken {
        while self.is_at_join() {
            self.take_word(Keyword::Side);
            self.take_word(Keyword::Outer);
            self.expect_word(Keyword::Join)?;
            self.node(Kind::Source, Self::source)?;
            self.nested(Self::joins_and_extensions)?;
            self.expect_word(Keyword::By)?;
            self.expression()?;
        }
        Some(())
    }

    fn joins_and_extensions(&mut self) -> Taken {
        self.joins()?;
        while self.next.symbol == Symbol::OpenBrace {
            self.extension()?;
            self.joins()?;
        }
        Some(())
    }

    fn grouping(&mut self) -> Taken {
        self.expect_word(Keyword::Group)?;
        self.expect_word(Keyword::By)?;
        if self.take_word(Keyword::Grouping) {
            self.expect_word(Keyword::Sets)?;
        }
        self.list(Self::expression)
    }

    fn ordering(&mut self) -> Taken {
        let is_totals = self.keyword() == Some(Keyword::Totals);
        self.advance();
        if is_totals && self.keyword() != Some(Keyword::By) {
            self.fields()?;
        }
        self.expect_word(Keyword::By)?;
        self.take_word(Keyword::Sets);
        self.list(Self::ordering_key)
    }

    fn ordering_key(&mut self) -> Taken {
        if !self.take(Symbol::Star) {
            self.expression()?;
        }
        loop {
            if self.take_word(Keyword::Periods) {
                self.node(Kind::Inert, Self::arguments)?;
            } else if !self.take_word(Keyword::Direction) && !self.take_word(Keyword::Hierarchy) {
                return self.optional_alias();
            }
        }
    }

    fn locking(&mut self) -> Taken {
        self.expect_word(Keyword::For)?;
        self.expect_word(Keyword::Update)?;
        self.take_word(Keyword::Of);
        let has_tables = matches!(self.next.symbol, Symbol::Name | Symbol::Path | Symbol::Parameter);
        if has_tables { self.list(Self::table_name) } else { Some(()) }
    }

    /// `{…}`, as report schemas and dynamic lists have.
    pub(super) fn extension(&mut self) -> Taken {
        self.node(Kind::Extension, |parser| {
            parser.expect(Symbol::OpenBrace)?;
            if parser.is_at_join() {
                parser.joins()?;
                return parser.expect(Symbol::CloseBrace);
            }
            if parser.take_word(Keyword::Order) || parser.take_word(Keyword::Totals) {
                parser.expect_word(Keyword::By)?;
            } else if !parser.take_word(Keyword::Select) {
                parser.take_word(Keyword::Where);
            }
            parser.fields()?;
            parser.expect(Symbol::CloseBrace)
        })
    }
}
