//! A query as plain words, for what comes before parsing and for what cannot be parsed.

use std::ops::Range;

use gyrfalcon_grammar_query::is_keyword;
use gyrfalcon_text::equal;

use crate::problem::Problem;

/// A word in Russian and in English.
pub(crate) type Word = [&'static str; 2];

pub(crate) const SELECT: Word = ["Выбрать", "Select"];
pub(crate) const FROM: Word = ["Из", "From"];
pub(crate) const JOIN: Word = ["Соединение", "Join"];
pub(crate) const AS: Word = ["Как", "As"];
pub(crate) const REFS: Word = ["Ссылка", "Refs"];
pub(crate) const VALUE: Word = ["Значение", "Value"];
pub(crate) const TYPE: Word = ["Тип", "Type"];

/// What placeholders are made of. None of it belongs to the language.
const HOLE_MARKS: [char; 7] = ['#', '%', '[', ']', '?', '@', '$'];

/// Whether the text is the word. Its two cases have one length, which makes most answers quick.
pub(crate) fn is(text: &str, word: Word) -> bool {
    word.iter().any(|spelling| spelling.len() == text.len() && equal(spelling, text))
}

/// As [`char::is_alphabetic`], which searches a table for every Cyrillic letter.
pub(crate) fn is_letter(c: char) -> bool {
    matches!(c, 'А'..='я') || c.is_alphabetic()
}

pub(crate) fn is_letter_or_digit(c: char) -> bool {
    matches!(c, 'А'..='я') || c.is_alphanumeric()
}

pub(crate) fn has_hole(name: &str) -> bool {
    name.bytes().any(|byte| byte == b'&' || byte.is_ascii() && HOLE_MARKS.contains(&char::from(byte)))
}

/// Some text and where it starts: a dotted name, one part of it, a parameter, a literal or a sign.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Token<'t> {
    pub text: &'t str,
    pub start: usize,
}

impl<'t> Token<'t> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_name(self) -> bool {
        self.text.starts_with(|c: char| is_letter(c) || c == '_' || HOLE_MARKS.contains(&c))
    }

    /// The names between its dots.
    pub fn parts(self) -> Vec<Token<'t>> {
        let mut end = self.start;
        let part = |raw: &'t str| {
            let text = raw.trim_start();
            end += raw.len() + 1;
            (!text.is_empty()).then_some(Token { text, start: end - 1 - text.len() })
        };
        self.text.split('.').filter_map(part).collect()
    }
}

pub(crate) struct Tokens<'t> {
    rest: &'t str,
    end: usize,
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t str, span: Range<usize>) -> Self {
        Self { end: span.end, rest: &text[span] }
    }
}

impl<'t> Iterator for Tokens<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        let mut rest = self.rest.trim_start();
        while rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, after)| after.trim_start());
        }
        let is_inside = |c: char| is_letter_or_digit(c) || matches!(c, '_' | '.' | '&') || HOLE_MARKS.contains(&c);
        let len = match rest.chars().next()? {
            '"' => rest[1..].find('"').map_or(rest.len(), |at| at + 2),
            c if is_inside(c) => rest.find(|c| !is_inside(c)).unwrap_or(rest.len()),
            c => c.len_utf8(),
        };
        self.rest = &rest[len..];
        Some(Token { text: &rest[..len], start: self.end - rest.len() })
    }
}

/// The statements of a batch, without the empty ones.
pub(crate) fn statements(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    let spans = std::iter::from_fn(move || {
        let start = next;
        let end = start + statement_len(text.as_bytes().get(start..)?);
        next = end + 1;
        Some(start..end)
    });
    spans.filter(|span| Tokens::new(text, span.clone()).next().is_some())
}

fn statement_len(bytes: &[u8]) -> usize {
    let mut at = 0;
    while let Some(found) = bytes.get(at..).and_then(|rest| memchr::memchr3(b';', b'"', b'/', rest)) {
        at += found;
        let past = |end: u8| memchr::memchr(end, &bytes[at + 1..]).map_or(bytes.len(), |len| at + len + 2);
        at = match bytes[at..] {
            [b';', ..] => return at,
            [b'"', ..] => past(b'"'),
            [b'/', b'/', ..] => past(b'\n'),
            _ => at + 1,
        };
    }
    bytes.len()
}

/// Why a statement did not parse, given about where the parser lost its way.
pub(crate) fn explain(text: &str, statement: Range<usize>, offset: usize) -> Problem {
    let is_last = Tokens::new(text, statement.end..text.len()).next().is_none();
    let tokens: Vec<Token> = Tokens::new(text, statement.clone()).collect();
    let at = tokens.partition_point(|token| token.span().end <= offset).min(tokens.len().saturating_sub(1));
    let near = &tokens[at.saturating_sub(1)..tokens.len().min(at + 2)];
    let is_marked = |token: &&Token| token.text.contains(HOLE_MARKS) || token.text.chars().skip(1).any(|c| c == '&');
    let marked = tokens.iter().filter(|token| !token.text.starts_with('"')).find(is_marked);
    let numbered = tokens.windows(3).find(|three| three[0].text == "{" && three[1].text.parse::<u32>().is_ok());
    // A parameter right after an operand stands for more operands, or for a clause.
    let ends_operand = |three: &[Token]| three[1].text == ")" || three[1].text == "*" && three[0].text.ends_with('.');
    let stray = tokens.windows(3).find(|three| three[2].text.starts_with('&') && ends_operand(three));
    let marked = marked.or(numbered.map(|three| &three[0])).or(stray.map(|three| &three[2]));
    if let Some(hole) = marked.or_else(|| near.iter().find(|token| token.text.starts_with('&'))) {
        return placeholder(*hole);
    }
    if let Some(pair) = tokens.windows(2).find(|pair| pair[0].text.ends_with('.') && pair[1].text == "(") {
        let message = "the query has a nested table, which is read only in its plain form".to_owned();
        return Problem { span: pair[0].span(), message, is_template: true };
    }
    if let Some(label) = labelled_comment(text, statement.clone()) {
        return placeholder(label);
    }
    if let Some(last) = tokens.last().filter(|_| is_last && is_cut_short(&tokens)) {
        return Problem { span: last.span(), message: "the query is cut short".to_owned(), is_template: true };
    }
    let token = tokens.get(at).copied().unwrap_or(Token { text: "", start: statement.start });
    let message = format!("the query does not parse near `{}`", excerpt(token.text));
    Problem { span: token.span(), message, is_template: false }
}

/// A comment such as `//ДляБухУчета`, which code takes away or replaces: one word of several, right after the slashes.
pub(crate) fn labelled_comment(text: &str, statement: Range<usize>) -> Option<Token<'_>> {
    text[statement.clone()].match_indices("//").find_map(|(at, _)| {
        let start = statement.start + at;
        let word = text[start..statement.end].split_whitespace().next()?;
        let is_compound = word.chars().zip(word.chars().skip(1)).any(|(a, b)| a.is_lowercase() && b.is_uppercase());
        (is_compound && !word.contains('.') || word.starts_with("//#")).then_some(Token { text: word, start })
    })
}

pub(crate) fn placeholder(token: Token) -> Problem {
    let message = format!("the query has the placeholder `{}`", excerpt(token.text));
    Problem { span: token.span(), message, is_template: true }
}

fn excerpt(text: &str) -> String {
    text.chars().take_while(|c| *c != '\n').take(60).collect()
}

fn is_cut_short(tokens: &[Token]) -> bool {
    let count = |word: Word| tokens.iter().filter(|token| is(token.text, word)).count();
    let is_dangling = |last: &Token| {
        let is_open_string = last.text.starts_with('"') && (last.text.len() == 1 || !last.text.ends_with('"'));
        is_open_string
            || is_keyword(last.text)
            || last.text.ends_with(['.', ',', '=', '<', '>', '+', '-', '*', '/', '&'])
    };
    tokens.last().is_some_and(is_dangling)
        || tokens.iter().rev().nth(1).is_some_and(|token| is(token.text, ["Первые", "Top"]))
        || count(["(", "{"]) > count([")", "}"])
        || count(["Выбор", "Case"]) > count(["Конец", "End"])
        || tokens
            .iter()
            .rev()
            .find(|token| is(token.text, JOIN) || is(token.text, ["По", "On"]))
            .is_some_and(|last| is(last.text, JOIN))
}

pub(crate) fn is_name_char(c: char) -> bool {
    c == '_' || is_letter_or_digit(c)
}

pub(crate) fn after_prefix(name: &str, prefix: Word) -> Option<&str> {
    prefix.iter().find_map(|prefix| {
        let (start, rest) = name.split_at_checked(prefix.len())?;
        equal(start, prefix).then_some(rest)
    })
}

pub(crate) fn before_suffix(name: &str, suffix: Word) -> Option<&str> {
    suffix.iter().find_map(|suffix| {
        let (rest, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
        equal(end, suffix).then_some(rest)
    })
}

/// The name of each parameter, outside strings and comments.
pub(crate) fn parameters(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(next) = bytes.get(at..).and_then(|rest| memchr::memchr3(b'&', b'"', b'/', rest)) {
        at += next;
        let past = |end: u8| memchr::memchr(end, &bytes[at + 1..]).map_or(bytes.len(), |len| at + len + 2);
        at = match bytes[at..] {
            [b'"', ..] => past(b'"'),
            [b'/', b'/', ..] => past(b'\n'),
            [b'&', ..] => {
                let end = text.len() - text[at + 1..].trim_start_matches(is_name_char).len();
                found.extend((end > at + 1).then_some(at + 1..end));
                end
            }
            _ => at + 1,
        };
    }
    found
}
