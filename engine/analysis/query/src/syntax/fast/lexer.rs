//! Cuts a statement into the grammar's tokens.

use super::keyword::Keyword;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    Keyword(Keyword),
    Name,
    Path,
    Members,
    Parameter,
    Literal,
    Operator,
    Sign,
    Star,
    Comma,
    Open,
    Close,
    OpenBrace,
    CloseBrace,
    DotStar,
    DotOpen,
    End,
    /// What the shortcut does not know. No rule takes it.
    Foreign,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub symbol: Symbol,
    pub start: usize,
    pub end: usize,
}

/// The first token from an offset on.
pub(super) fn token_at(text: &str, from: usize) -> Token {
    let bytes = text.as_bytes();
    let start = after_trivia(bytes, from);
    let (symbol, end) = match bytes[start..] {
        [] => (Symbol::End, start),
        [b',', ..] => (Symbol::Comma, start + 1),
        [b'(', ..] => (Symbol::Open, start + 1),
        [b')', ..] => (Symbol::Close, start + 1),
        [b'{', ..] => (Symbol::OpenBrace, start + 1),
        [b'}', ..] => (Symbol::CloseBrace, start + 1),
        [b'*', ..] => (Symbol::Star, start + 1),
        [b'+' | b'-', ..] => (Symbol::Sign, start + 1),
        [b'<', b'>' | b'=', ..] | [b'>', b'=', ..] => (Symbol::Operator, start + 2),
        [b'=' | b'<' | b'>' | b'/', ..] => (Symbol::Operator, start + 1),
        [b'0'..=b'9', ..] => (Symbol::Literal, after_number(bytes, start)),
        [b'"', ..] => after_string(bytes, start).map_or((Symbol::Foreign, start), |end| (Symbol::Literal, end)),
        [b'.', ..] => dotted(bytes, start),
        [b'&', ..] => match after_name(bytes, start + 1) {
            Some(end) => (Symbol::Parameter, after_members(bytes, end)),
            None => (Symbol::Foreign, start),
        },
        _ => word(text, start),
    };
    Token { symbol, start, end }
}

fn word(text: &str, start: usize) -> (Symbol, usize) {
    let Some(name_end) = after_name(text.as_bytes(), start) else { return (Symbol::Foreign, start) };
    match after_members(text.as_bytes(), name_end) {
        end if end > name_end => (Symbol::Path, end),
        end => (text.get(start..end).and_then(Keyword::of).map_or(Symbol::Name, Symbol::Keyword), end),
    }
}

fn dotted(bytes: &[u8], dot: usize) -> (Symbol, usize) {
    let next = after_blanks(bytes, dot + 1);
    match (bytes.get(next), after_members(bytes, dot)) {
        (Some(b'*'), _) => (Symbol::DotStar, next + 1),
        (Some(b'('), _) => (Symbol::DotOpen, next + 1),
        (_, end) if end > dot => (Symbol::Members, end),
        _ => (Symbol::Foreign, dot),
    }
}

fn after_blanks(bytes: &[u8], from: usize) -> usize {
    from + bytes[from..].iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\n')).count()
}

fn after_trivia(bytes: &[u8], from: usize) -> usize {
    let mut at = after_blanks(bytes, from);
    while bytes[at..].starts_with(b"//") {
        let line_end = memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |len| at + len);
        at = after_blanks(bytes, line_end);
    }
    at
}

/// `None` if no name begins there. A name is of English and Cyrillic letters, digits, `_`, `#` and `%`.
fn after_name(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start;
    loop {
        match bytes.get(at) {
            Some(0xd0..=0xd2) => at += 2,
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'#' | b'%') => at += 1,
            Some(b'0'..=b'9') if at > start => at += 1,
            _ => return Some(at).filter(|&end| end > start),
        }
    }
}

/// Skips each `.Имя` and `.&Имя`.
fn after_members(bytes: &[u8], mut at: usize) -> usize {
    while bytes.get(at) == Some(&b'.') {
        let start = after_blanks(bytes, at + 1);
        let Some(end) = after_name(bytes, start + usize::from(bytes.get(start) == Some(&b'&'))) else { break };
        at = end;
    }
    at
}

fn after_number(bytes: &[u8], start: usize) -> usize {
    let after_digits = |from: usize| from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let end = after_digits(start);
    if bytes.get(end) == Some(&b'.') { after_digits(end + 1) } else { end }
}

/// `None` if the string is not closed.
fn after_string(bytes: &[u8], mut at: usize) -> Option<usize> {
    while bytes.get(at) == Some(&b'"') {
        at += memchr::memchr(b'"', &bytes[at + 1..])? + 2;
    }
    Some(at)
}
