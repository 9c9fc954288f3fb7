//! Words and marks, for text that the grammar cannot read.

use crate::characters::{is_blank, is_name_char};
use crate::keyword::Keyword;

/// A construct that one keyword opens and another closes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Block {
    /// From `Процедура` to `КонецПроцедуры`.
    Procedure,
    /// From `Функция` to `КонецФункции`.
    Function,
    /// From `Если` to `КонецЕсли`.
    If,
    /// From `Для` or `Пока` to `КонецЦикла`.
    Loop,
    /// From `Попытка` to `КонецПопытки`.
    Try,
}

/// The part that a token plays in a statement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// A name or a literal.
    Operand,
    /// A word that takes an operand after it, or stands between two.
    Joint,
    /// `+`, `,`, `=` and the like.
    Operator,
    /// A keyword that begins a statement.
    Statement,
    /// The first keyword of a block.
    Opens(Block),
    /// `ИначеЕсли`.
    ElsIf,
    /// `Иначе` or `Исключение`.
    Divides(Block),
    /// `Тогда` or `Цикл`.
    Begins(Block),
    /// The last keyword of a block.
    Closes(Block),
    /// `(` or `[`.
    Open,
    /// `)` or `]`.
    Close,
    /// `;`, or the `:` after a label.
    Semicolon,
    /// `&` and the name after it.
    Annotation,
    /// A comment or a preprocessor line.
    Comment,
    /// A string or a date with no closing quote.
    Unclosed,
    /// A character that BSL has no use for.
    Foreign,
}

/// One word, literal or mark.
#[derive(Clone, Copy)]
pub struct Token<'t> {
    /// The part that it plays.
    pub class: Class,
    /// As written.
    pub text: &'t str,
    /// Where it starts in the whole text, in bytes.
    pub offset: usize,
}

impl Block {
    /// Its first, middle and last words, in the language of `like`, to be put between backticks in a message.
    /// A method has no middle word, and a loop has two first words.
    pub fn words(self, like: &str) -> [&'static str; 3] {
        let word = |keyword: Keyword| keyword.spelled_like(like);
        match self {
            Self::Procedure => [word(Keyword::Procedure), "", word(Keyword::EndProcedure)],
            Self::Function => [word(Keyword::Function), "", word(Keyword::EndFunction)],
            Self::If => [Keyword::If, Keyword::Then, Keyword::EndIf].map(word),
            Self::Loop => {
                let either = if like.is_ascii() { "For` or `While" } else { "Для` or `Пока" };
                [either, word(Keyword::Do), word(Keyword::EndDo)]
            }
            Self::Try => [Keyword::Try, Keyword::Except, Keyword::EndTry].map(word),
        }
    }
}

/// The part that a word plays in a statement.
pub fn class_of(word: &str) -> Class {
    let Some(keyword) = Keyword::of(word) else { return Class::Operand };
    match keyword {
        Keyword::Procedure => Class::Opens(Block::Procedure),
        Keyword::Function => Class::Opens(Block::Function),
        Keyword::If => Class::Opens(Block::If),
        Keyword::For | Keyword::While => Class::Opens(Block::Loop),
        Keyword::Try => Class::Opens(Block::Try),
        Keyword::ElsIf => Class::ElsIf,
        Keyword::Else => Class::Divides(Block::If),
        Keyword::Except => Class::Divides(Block::Try),
        Keyword::Then => Class::Begins(Block::If),
        Keyword::Do => Class::Begins(Block::Loop),
        Keyword::EndProcedure => Class::Closes(Block::Procedure),
        Keyword::EndFunction => Class::Closes(Block::Function),
        Keyword::EndIf => Class::Closes(Block::If),
        Keyword::EndDo => Class::Closes(Block::Loop),
        Keyword::EndTry => Class::Closes(Block::Try),
        Keyword::Return | Keyword::Raise | Keyword::Var | Keyword::Goto => Class::Statement,
        Keyword::Break | Keyword::Continue => Class::Statement,
        Keyword::And | Keyword::Or => Class::Operator,
        Keyword::Not | Keyword::New | Keyword::Val | Keyword::Export | Keyword::Async | Keyword::Await => Class::Joint,
        Keyword::Each | Keyword::In | Keyword::To | Keyword::Execute => Class::Joint,
        Keyword::AddHandler | Keyword::RemoveHandler => Class::Joint,
        Keyword::True | Keyword::False | Keyword::Undefined | Keyword::Null => Class::Operand,
    }
}

/// The tokens of `text[from..]`. Preprocessor lines count as comments.
pub fn tokens(text: &str, from: usize) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text.get(from..).unwrap_or_default();
    let mut follows_dot = false;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_blank);
        let first = rest.chars().next()?;
        let word_from =
            |start: usize| rest[start..].find(|c| !is_name_char(c)).map_or(rest.len(), |length| start + length);
        let line = || rest.find('\n').unwrap_or(rest.len());
        let (class, length) = match first {
            '#' => (Class::Comment, line()),
            '/' if rest.starts_with("//") => (Class::Comment, line()),
            '"' => string(rest),
            '\'' => rest[1..line()].find('\'').map_or((Class::Unclosed, line()), |at| (Class::Operand, at + 2)),
            '&' => (Class::Annotation, word_from(1)),
            '~' => (Class::Joint, word_from(1)),
            '(' | '[' => (Class::Open, 1),
            ')' | ']' => (Class::Close, 1),
            ';' | ':' => (Class::Semicolon, 1),
            '?' => (Class::Joint, 1),
            '+' | '-' | '*' | '/' | '%' | '=' | '<' | '>' | ',' | '.' => (Class::Operator, 1),
            '0'..='9' => (Class::Operand, rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len())),
            _ if is_name_char(first) && follows_dot => (Class::Operand, word_from(0)),
            _ if is_name_char(first) => (class_of(&rest[..word_from(0)]), word_from(0)),
            _ => (Class::Foreign, first.len_utf8()),
        };
        let token = Token { class, text: &rest[..length], offset: text.len() - rest.len() };
        follows_dot = token.text == "." || follows_dot && class == Class::Comment;
        rest = &rest[length..];
        Some(token)
    })
}

/// A string goes on in lines that begin with `|`, past blank lines, comments and preprocessor lines.
fn string(text: &str) -> (Class, usize) {
    let mut at = 1;
    while let Some(length) = text[at..].find(['"', '\n']) {
        at += length + 1;
        if text.as_bytes()[at - 1] == b'"' {
            return (Class::Operand, at);
        }
        let mut below = text[at..].trim_start();
        while below.starts_with("//") || below.starts_with('#') {
            below = below.split_once('\n').map_or("", |(_, next)| next).trim_start();
        }
        if !below.starts_with('|') {
            return (Class::Unclosed, at - 1);
        }
        at = text.len() - below.len();
    }
    (Class::Unclosed, text.len())
}
