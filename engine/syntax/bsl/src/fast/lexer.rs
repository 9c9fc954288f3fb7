//! The tokens of ordinary code.

use memchr::{memchr, memchr2};

use super::token::Token;
use super::words::{self, Keywords};
use crate::entry::{Kind, Span};

pub(super) struct Lexer<'t> {
    /// The text up to the end of the stretch that is read.
    bytes: &'t [u8],
    keywords: &'static Keywords,
    pub token: Token,
    pub span: Span,
    pub comments: Vec<Span>,
    pub directives: Vec<Span>,
}

impl<'t> Lexer<'t> {
    /// Stands before the first token.
    pub fn new(bytes: &'t [u8], start: u32) -> Self {
        let comments = Vec::new();
        let directives = Vec::new();
        let span = Span { start, end: start };
        Self { bytes, keywords: &words::TABLE, token: Token::End, span, comments, directives }
    }

    pub fn advance(&mut self) {
        let start = self.skip_trivia(self.span.end as usize);
        let (token, len) = self.read(&self.bytes[start..]).unwrap_or((Token::Rare, 0));
        (self.token, self.span) = (token, Span { start: start as u32, end: (start + len) as u32 });
    }

    /// The byte right after the token.
    pub fn next_byte(&self) -> Option<u8> {
        self.bytes.get(self.span.end as usize).copied()
    }

    /// The span of the name that the token ends in.
    pub fn name_span(&self) -> Span {
        let after_mark = self.span.start as usize + 1;
        Span { start: (after_mark + blanks(&self.bytes[after_mark..])) as u32, ..self.span }
    }

    fn skip_trivia(&mut self, mut at: usize) -> usize {
        loop {
            at += blanks(&self.bytes[at..]);
            let start = at as u32;
            let mut rest = &self.bytes[at..];
            if rest.starts_with(b"#") {
                at += line_length(rest);
                self.directives.push(Span { start, end: at as u32 });
            } else if rest.starts_with(b"//") {
                while rest.starts_with(b"//") {
                    at = self.bytes.len() - rest.len() + line_length(rest);
                    rest = self.bytes.get(at + 1..).unwrap_or_default();
                    rest = &rest[rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..];
                }
                self.comments.push(Span { start, end: at as u32 });
            } else {
                return at;
            }
        }
    }

    fn read(&self, rest: &[u8]) -> Option<(Token, usize)> {
        let digits = |from: usize| from + rest[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let name_from = |from: usize| {
            let len = words::length(&rest[from..]);
            (len > 0 && !rest[from].is_ascii_digit()).then_some(from + len)
        };
        let (kind, len) = match *rest {
            [] => return Some((Token::End, 0)),
            [mark @ (b'(' | b')' | b'[' | b']' | b',' | b';' | b'=' | b'?'), ..] => {
                return Some((Token::Mark(mark), 1));
            }
            [b'.', ..] => (Kind::Member, name_from(1 + blanks(&rest[1..]))?),
            [b'"', ..] => (Kind::String, string_length(rest)?),
            [b'&', ..] => (Kind::AnnotationName, name_from(1)?),
            [b'+' | b'-', ..] => (Kind::Sign, 1),
            [b'<', b'=' | b'>', ..] | [b'>', b'=', ..] => (Kind::Operator, 2),
            [b'*' | b'/' | b'%' | b'<' | b'>', ..] => (Kind::Operator, 1),
            [b'0'..=b'9', ..] => {
                (Kind::Number, Some(digits(0)).map(|at| if rest.get(at) == Some(&b'.') { digits(at + 1) } else { at })?)
            }
            [b'\'', ..] => (Kind::Date, memchr2(b'\'', b'\n', &rest[1..]).filter(|at| rest[at + 1] == b'\'')? + 2),
            _ => return name_from(0).map(|len| (self.keywords.token(&rest[..len]), len)),
        };
        Some((Token::Leaf(kind), len))
    }
}

fn blanks(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\n')).count()
}

fn line_length(bytes: &[u8]) -> usize {
    memchr(b'\n', bytes).unwrap_or(bytes.len())
}

/// A literal with its `|` lines, and with the literals that stand beside it.
fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        let stop = at + memchr2(b'"', b'\n', &bytes[at..])?;
        at = stop + 1;
        loop {
            at += blanks(&bytes[at..]);
            if !matches!(bytes[at..], [b'#', ..] | [b'/', b'/', ..]) {
                break;
            }
            at += line_length(&bytes[at..]);
        }
        match (bytes[stop], bytes.get(at)) {
            (b'"', Some(b'"')) | (b'\n', Some(b'|')) => at += 1,
            (b'"', _) => return Some(stop + 1),
            _ => return None,
        }
    }
}
