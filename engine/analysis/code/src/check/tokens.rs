//! Words and marks, for text that the grammar cannot read.

use gyrfalcon_text::fold;

use crate::platform::is_name;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Block {
    Procedure,
    Function,
    If,
    Loop,
    Try,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    /// A name or a literal.
    Operand,
    /// A word that takes an operand after it, or stands between two.
    Joint,
    /// `+`, `,`, `=` and the like.
    Operator,
    /// A keyword that begins a statement.
    Statement,
    Opens(Block),
    /// `ИначеЕсли`.
    ElsIf,
    /// `Иначе` or `Исключение`.
    Divides(Block),
    /// `Тогда` or `Цикл`.
    Begins(Block),
    Closes(Block),
    Open,
    Close,
    Semicolon,
    Annotation,
    Comment,
    /// A string or a date with no closing quote.
    Unclosed,
    /// A character that BSL has no use for.
    Foreign,
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'t> {
    pub class: Class,
    pub text: &'t str,
    pub offset: usize,
}

impl Block {
    /// Its first, middle and last words, in the language of a word of it.
    pub fn words(self, like: &str) -> [&'static str; 3] {
        let (russian, english) = match self {
            Self::Procedure => (["Процедура", "", "КонецПроцедуры"], ["Procedure", "", "EndProcedure"]),
            Self::Function => (["Функция", "", "КонецФункции"], ["Function", "", "EndFunction"]),
            Self::If => (["Если", "Тогда", "КонецЕсли"], ["If", "Then", "EndIf"]),
            Self::Loop => (["Для` or `Пока", "Цикл", "КонецЦикла"], ["For` or `While", "Do", "EndDo"]),
            Self::Try => (["Попытка", "Исключение", "КонецПопытки"], ["Try", "Except", "EndTry"]),
        };
        if like.is_ascii() { english } else { russian }
    }
}

pub(crate) fn class_of(word: &str) -> Class {
    match fold(word).as_str() {
        "процедура" | "procedure" => Class::Opens(Block::Procedure),
        "функция" | "function" => Class::Opens(Block::Function),
        "если" | "if" => Class::Opens(Block::If),
        "для" | "for" | "пока" | "while" => Class::Opens(Block::Loop),
        "попытка" | "try" => Class::Opens(Block::Try),
        "иначеесли" | "elsif" => Class::ElsIf,
        "иначе" | "else" => Class::Divides(Block::If),
        "исключение" | "except" => Class::Divides(Block::Try),
        "тогда" | "then" => Class::Begins(Block::If),
        "цикл" | "do" => Class::Begins(Block::Loop),
        "конецпроцедуры" | "endprocedure" => Class::Closes(Block::Procedure),
        "конецфункции" | "endfunction" => Class::Closes(Block::Function),
        "конецесли" | "endif" => Class::Closes(Block::If),
        "конеццикла" | "enddo" => Class::Closes(Block::Loop),
        "конецпопытки" | "endtry" => Class::Closes(Block::Try),
        "возврат" | "return" | "вызватьисключение" | "raise" | "перем" | "var" | "перейти" | "goto" => {
            Class::Statement
        }
        "прервать" | "break" | "продолжить" | "continue" => Class::Statement,
        "и" | "and" | "или" | "or" => Class::Operator,
        "не" | "not" | "новый" | "new" | "знач" | "val" | "экспорт" | "export" | "асинх" | "async" | "ждать"
        | "await" => Class::Joint,
        "каждого" | "each" | "из" | "in" | "по" | "to" | "выполнить" | "execute" => Class::Joint,
        "добавитьобработчик" | "addhandler" | "удалитьобработчик" | "removehandler" => {
            Class::Joint
        }
        _ => Class::Operand,
    }
}

pub(crate) fn is_name_char(c: char) -> bool {
    c.is_ascii_digit() || is_name(c.encode_utf8(&mut [0; 4]))
}

/// The tokens of `text[from..]`. Preprocessor lines count as comments.
pub(crate) fn tokens(text: &str, from: usize) -> impl Iterator<Item = Token<'_>> {
    let (mut rest, mut follows_dot) = (text.get(from..).unwrap_or_default(), false);
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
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
