//! The text in which the platform writes descriptions: `{1,"Name",{0,uuid}}`. Values have positions and no names.

use std::borrow::Cow;
use std::ops::Index;

use crate::error::{Error, Result};

/// The deepest real forms have about 40 levels.
const MAX_DEPTH: usize = 200;
/// Bounds a tree's memory at about 256 MiB.
const MAX_VALUES: usize = 4_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Uuid(u128);

impl Uuid {
    /// `None` for the nil one too, which stands for nothing.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = Some(text).filter(|text| text.len() == 36)?.bytes().filter(|&byte| byte != b'-');
        let number = digits
            .into_iter()
            .try_fold(0, |number: u128, digit| Some(number << 4 | u128::from(char::from(digit).to_digit(16)?)))?;
        (number != 0).then_some(Self(number))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Value<'t> {
    /// A number, a uuid or base64.
    Word(&'t str),
    /// What lies between quotes, still escaped.
    Quoted(&'t str),
    List(Vec<Value<'t>>),
}

/// What a position that a list does not have gives, so that no input can make indexing panic.
static ABSENT: Value = Value::Word("");

impl<'t> Index<usize> for Value<'t> {
    type Output = Self;

    fn index(&self, position: usize) -> &Self {
        self.items().get(position).unwrap_or(&ABSENT)
    }
}

impl<'t> Value<'t> {
    /// The first list of a text.
    pub fn parse(text: &'t str) -> Result<Self> {
        Self::next_list(&mut Tokens::new(text))
    }

    pub fn next_list(tokens: &mut Tokens<'t>) -> Result<Self> {
        let mut open: Vec<Vec<Self>> = Vec::new();
        for (count, token) in tokens.enumerate() {
            if count > MAX_VALUES || open.len() > MAX_DEPTH {
                let limits = format!("{MAX_VALUES} values or {MAX_DEPTH} levels");
                return Err(Error::TooLarge(format!("a description is over the limit of {limits}")));
            }
            let value = match token {
                Token::Open => {
                    open.push(Vec::new());
                    continue;
                }
                Token::Close => Self::List(open.pop().ok_or_else(not_a_list)?),
                Token::Word(word) => Self::Word(word),
                Token::Quoted(text) => Self::Quoted(text),
            };
            match open.last_mut() {
                Some(list) => list.push(value),
                None if token == Token::Close => return Ok(value),
                None => break,
            }
        }
        Err(not_a_list())
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The items from a position on.
    pub fn rest(&self, position: usize) -> &[Self] {
        self.items().get(position..).unwrap_or_default()
    }

    /// The items that follow their count, which is at a position.
    pub fn counted(&self, position: usize) -> Option<&[Self]> {
        self.items().get(position + 1..)?.get(..self[position].number()?)
    }

    /// Empty unless it is a word.
    pub fn word(&self) -> &'t str {
        if let Self::Word(word) = self { word } else { "" }
    }

    pub fn number(&self) -> Option<usize> {
        self.word().parse().ok()
    }

    pub fn uuid(&self) -> Option<Uuid> {
        Uuid::parse(self.word())
    }

    pub fn text(&self) -> Option<Cow<'t, str>> {
        if let Self::Quoted(text) = self { Some(unescape(text)) } else { None }
    }

    /// Whether it is a text of one plain word, such as a tag.
    pub fn is(&self, word: &str) -> bool {
        matches!(self, Self::Quoted(text) if *text == word)
    }

    /// A text that is fit to be a name, and so a part of a path.
    pub fn name(&self) -> Option<&'t str> {
        const MAX_NAME_BYTES: usize = 2048;
        let Self::Quoted(text) = self else { return None };
        let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii() && !c.is_control();
        ((1..=MAX_NAME_BYTES).contains(&text.len()) && text.chars().all(is_letter)).then_some(text)
    }

    /// Fails unless the list begins with one of the versions whose positions are known.
    pub fn expect_version(&self, versions: &[usize], what: impl ToString) -> Result<()> {
        let is_known = self[0].number().is_some_and(|version| versions.contains(&version));
        if is_known { Ok(()) } else { Err(Error::unknown_layout(what, self[0].word())) }
    }
}

pub(crate) fn not_a_list() -> Error {
    Error::Damaged("a description is cut short, or is no list in braces".to_owned())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Token<'t> {
    Open,
    Close,
    Word(&'t str),
    Quoted(&'t str),
}

pub(crate) struct Tokens<'t>(&'t str);

impl<'t> Tokens<'t> {
    pub fn new(text: &'t str) -> Self {
        Self(text.trim_start_matches('\u{feff}'))
    }
}

impl<'t> Iterator for Tokens<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        let start = self.0.bytes().position(|byte| byte != b',' && !byte.is_ascii_whitespace())?;
        let rest = &self.0[start..];
        let (token, length) = match rest.as_bytes()[0] {
            b'{' => (Token::Open, 1),
            b'}' => (Token::Close, 1),
            b'"' => closing_quote(rest.as_bytes()).map(|end| (Token::Quoted(&rest[1..end]), end + 1))?,
            _ => {
                let end = rest.bytes().position(|byte| byte == b',' || byte == b'}')?;
                (Token::Word(rest[..end].trim_ascii_end()), end)
            }
        };
        self.0 = &rest[length..];
        Some(token)
    }
}

/// In a text, `""` is a quote, and `"\d83d` is a UTF-16 code unit.
fn closing_quote(bytes: &[u8]) -> Option<usize> {
    let mut from = 1;
    loop {
        let quote = from + memchr::memchr(b'"', &bytes[from..])?;
        if !matches!(bytes.get(quote + 1), Some(b'"' | b'\\')) {
            return Some(quote);
        }
        from = quote + 2;
    }
}

pub(crate) fn unescape(escaped: &str) -> Cow<'_, str> {
    if !escaped.contains('"') {
        return Cow::Borrowed(escaped);
    }
    let code_unit = |text: &str| u16::from_str_radix(text.strip_prefix("\"\\")?.get(..4)?, 16).ok();
    let mut text = String::with_capacity(escaped.len());
    let mut rest = escaped;
    while let Some(quote) = rest.find('"') {
        text.push_str(&rest[..quote]);
        rest = &rest[quote..];
        let mut units = Vec::new();
        while let Some(unit) = code_unit(rest) {
            units.push(unit);
            rest = &rest["\"\\0000".len()..];
        }
        if units.is_empty() {
            text.push('"');
            rest = rest.strip_prefix("\"\"").unwrap_or(&rest[1..]);
        } else {
            text.push_str(&String::from_utf16_lossy(&units));
        }
    }
    Cow::Owned(text + rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_keep_their_quotes_braces_and_escaped_characters() {
        let value = Value::parse("\u{feff}{1,\r\n{\"a \"\"b\"\", {c}\",\"\",\"\"\\d83d\"\\de00!\"},x\r\n}}").unwrap();
        let texts: Vec<_> = value[1].items().iter().filter_map(Value::text).collect();
        assert_eq!(texts, ["a \"b\", {c}", "", "😀!"]);
        assert_eq!((value[2].word(), value[9][9].word()), ("x", ""));
    }

    #[test]
    fn unclosed_and_endlessly_deep_lists_are_refused() {
        for text in ["", "1,", "}", "{1,{2}", "{\"a}"] {
            assert_eq!(Value::parse(text), Err(not_a_list()), "{text}");
        }
        assert!(matches!(Value::parse(&"{".repeat(100_000)), Err(Error::TooLarge(_))));
    }
}
