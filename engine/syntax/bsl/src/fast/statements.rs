//! Methods, declarations and statements.

use super::Parser;
use super::token::Token::{self, Leaf, Mark};
use crate::entry::Kind;

impl Parser<'_> {
    pub(super) fn module(&mut self) -> Option<()> {
        while self.lexer.token != Token::End {
            let first = self.entries.len();
            let start = self.lexer.span.start;
            while self.lexer.token == Leaf(Kind::AnnotationName) {
                self.annotation()?;
            }
            match self.lexer.token {
                Token::Var => self.variables(first, start)?,
                Leaf(Kind::Async | Kind::Procedure | Kind::Function) => self.method(first, start)?,
                _ if self.entries.len() > first => return None,
                Mark(b';') => self.skip(),
                _ => {
                    self.statement()?;
                    matches!(self.lexer.token, Mark(b';') | Token::End).then_some(())?;
                }
            }
        }
        Some(())
    }

    fn annotation(&mut self) -> Option<Kind> {
        self.node(Kind::Annotation, |parser| {
            parser.keep(Kind::AnnotationName, parser.lexer.name_span());
            if parser.expect(Mark(b'(')).is_some() {
                parser.literal()?;
                parser.expect(Mark(b')'))?;
            }
            Some(())
        })
    }

    /// `first` and `start` are where its annotations begin.
    fn variables(&mut self, first: usize, start: u32) -> Option<()> {
        self.skip();
        self.separated(|parser| parser.expect_leaf(Kind::Name).map(|()| _ = parser.expect_leaf(Kind::Export)))?;
        self.wrap(Kind::Variables, first, start);
        self.expect(Mark(b';'))
    }

    fn method(&mut self, first: usize, start: u32) -> Option<()> {
        self.expect_leaf(Kind::Async);
        self.expect_leaf(Kind::Procedure).or_else(|| self.expect_leaf(Kind::Function))?;
        self.expect_leaf(Kind::Name)?;
        self.expect(Mark(b'('))?;
        if self.lexer.token != Mark(b')') {
            self.separated(|parser| parser.node(Kind::Parameter, Self::parameter).map(drop))?;
        }
        self.expect(Mark(b')'))?;
        self.expect_leaf(Kind::Export);
        self.wrap(Kind::Header, first, start);
        self.block()?;
        self.expect_leaf(Kind::EndProcedure).or_else(|| self.expect_leaf(Kind::EndFunction))?;
        self.wrap(Kind::Method, first, start);
        Some(())
    }

    fn parameter(&mut self) -> Option<()> {
        while self.lexer.token == Leaf(Kind::AnnotationName) {
            self.annotation()?;
        }
        self.expect_leaf(Kind::Val);
        self.expect_leaf(Kind::Name)?;
        if self.expect(Mark(b'=')).is_some() {
            self.expect_leaf(Kind::Sign);
            self.literal()?;
        }
        Some(())
    }

    fn is_at_block_end(&self) -> bool {
        use Token::{ElsIf, Else, EndDo, EndIf, EndTry, Except};
        matches!(
            self.lexer.token,
            ElsIf | Else | EndIf | EndDo | Except | EndTry | Leaf(Kind::EndProcedure | Kind::EndFunction)
        )
    }

    fn is_at_statement_end(&self) -> bool {
        self.lexer.token == Mark(b';') || self.is_at_block_end()
    }

    fn block(&mut self) -> Option<()> {
        self.nested(|parser| {
            while !parser.is_at_block_end() {
                match parser.lexer.token {
                    Mark(b';') => parser.skip(),
                    Token::Var => parser.variables(parser.entries.len(), parser.lexer.span.start)?,
                    _ => parser.statement().filter(|()| parser.is_at_statement_end())?,
                }
            }
            Some(())
        })
    }

    /// A node that begins with the keyword at hand.
    fn clause(&mut self, kind: Kind, rest: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let after_keyword = |parser: &mut Self| {
            parser.skip();
            rest(parser)
        };
        self.node(kind, after_keyword).map(drop)
    }

    fn statement(&mut self) -> Option<()> {
        match self.lexer.token {
            Token::If => self.clause(Kind::If, Self::branches),
            Token::While => self.clause(Kind::While, Self::loop_body),
            Token::For => self.for_loop(),
            Token::Try => self.clause(Kind::Try, |parser| {
                parser.block().filter(|()| parser.lexer.token == Token::Except)?;
                parser.clause(Kind::Except, Self::block)?;
                parser.expect(Token::EndTry)
            }),
            Token::Return => self.clause(Kind::Return, Self::optional_value),
            Token::Raise => self.clause(Kind::Raise, Self::raised),
            Leaf(kind @ (Kind::Break | Kind::Continue)) => self.expect_leaf(kind),
            Leaf(Kind::Await) => {
                let awaited = |parser: &mut Self| {
                    parser.expect_leaf(Kind::Await).filter(|()| parser.is_at_name()).and_then(|()| parser.expression())
                };
                self.node(Kind::AwaitStatement, awaited).map(drop)
            }
            Leaf(Kind::Name | Kind::Execute) | Mark(b'?') => self.call_or_assignment(),
            _ => None,
        }
    }

    fn call_or_assignment(&mut self) -> Option<()> {
        let first = self.entries.len();
        let start = self.lexer.span.start;
        match self.chain()? {
            Kind::Arguments => return Some(()),
            Kind::Name | Kind::Member | Kind::Index => self.expect(Mark(b'='))?,
            _ => return None,
        }
        self.expression()?;
        self.wrap(Kind::Assignment, first, start);
        Some(())
    }

    fn optional_value(&mut self) -> Option<()> {
        if self.is_at_statement_end() { Some(()) } else { self.expression() }
    }

    /// Brackets hold arguments only if they have a comma; otherwise they begin a value.
    fn raised(&mut self) -> Option<()> {
        if self.lexer.token == Mark(b'(') {
            let first = self.entries.len();
            let span = self.lexer.span;
            let trivia = (self.lexer.comments.len(), self.lexer.directives.len());
            self.arguments()?;
            if self.entries.get(first + 1).is_some_and(|value| value.size + 1 < self.entries[first].size) {
                return Some(());
            }
            self.entries.truncate(first);
            self.lexer.comments.truncate(trivia.0);
            self.lexer.directives.truncate(trivia.1);
            (self.lexer.token, self.lexer.span) = (Mark(b'('), span);
        }
        self.optional_value()
    }

    fn branch(&mut self) -> Option<()> {
        self.expression()?;
        self.expect(Token::Then)?;
        self.block()
    }

    fn branches(&mut self) -> Option<()> {
        self.branch()?;
        while self.lexer.token == Token::ElsIf {
            self.clause(Kind::ElsIf, Self::branch)?;
        }
        if self.lexer.token == Token::Else {
            self.clause(Kind::Else, Self::block)?;
        }
        self.expect(Token::EndIf)
    }

    fn for_loop(&mut self) -> Option<()> {
        let first = self.entries.len();
        let start = self.lexer.span.start;
        self.skip();
        let is_each = self.expect(Token::Each).is_some();
        self.expect_leaf(Kind::Name)?;
        if !is_each {
            self.expect(Mark(b'='))?;
            self.expression()?;
        }
        self.expect(if is_each { Token::In } else { Token::To })?;
        self.loop_body()?;
        self.wrap(if is_each { Kind::ForEach } else { Kind::For }, first, start);
        Some(())
    }

    /// The last value of a loop's header, and all that follows it.
    fn loop_body(&mut self) -> Option<()> {
        self.expression()?;
        self.expect(Token::Do)?;
        self.block()?;
        self.expect(Token::EndDo)
    }
}
