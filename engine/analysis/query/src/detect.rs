//! Tells queries from other strings.

use std::sync::LazyLock;

use gyrfalcon_text::starts_with;
use memchr::memmem::Finder;

use crate::stored::table_kind;
use crate::tokens::{AS, FROM, JOIN, REFS, SELECT, Tokens, VALUE, Word, is, is_letter, is_name_char};

const DROP: Word = ["Уничтожить", "Drop"];

/// Whether a string is a query or a piece of one. It is cheap, so ask it about every string.
pub fn looks_like_query(text: &str) -> bool {
    text.len() >= 8 && (opens_query(text) || names_table(text) || is_condition(text))
}

/// The names after `ПОМЕСТИТЬ`, in a text or in a literal as it is written. It parses nothing.
pub fn tables_made_by(text: &str) -> impl Iterator<Item = &str> {
    static FINDERS: LazyLock<[Finder; 6]> =
        LazyLock::new(|| ["ПОМЕСТИТЬ", "Поместить", "поместить", "INTO", "Into", "into"].map(Finder::new));
    const SHORTEST: usize = "SELECT 1 INTO T".len();
    let finders = FINDERS.iter().filter(|_| text.len() >= SHORTEST);
    let ends = finders.flat_map(|word| word.find_iter(text.as_bytes()).map(|at| at + word.needle().len()));
    ends.filter_map(|end| {
        let rest = text[end..].strip_prefix(char::is_whitespace)?.trim_start_matches([' ', '\t', '\n', '|']);
        rest.split(|c| !is_name_char(c)).next().filter(|name| !name.is_empty())
    })
}

/// Whether the text's first word is one that a statement starts with.
pub(crate) fn starts_statement(text: &str) -> bool {
    let first = Tokens::new(text, 0..text.len()).find(|token| token.text != ";");
    first.is_some_and(|token| is(token.text, SELECT) || is(token.text, DROP))
}

/// People are also asked to select things, so the first word alone is not enough.
fn opens_query(text: &str) -> bool {
    let start = text.trim_start();
    let may_open = start.starts_with(['/', ';']) || SELECT.iter().chain(&DROP).any(|word| starts_with(start, word));
    if !may_open || !starts_statement(text) {
        return false;
    }
    let mut tokens = Tokens::new(text, 0..text.len()).skip_while(|token| token.text == ";");
    let is_shouted = tokens.next().is_some_and(|first| !first.text.chars().any(char::is_lowercase));
    let mut has_keyword = false;
    let mut has_operand = false;
    tokens.any(|token| {
        let is_operand =
            token.text.starts_with(['*', '&']) || token.is_name() && token.text.trim_end_matches('.').contains('.');
        has_operand |= is_operand;
        has_keyword |= is(token.text, FROM) || is(token.text, AS);
        let is_content = || token.is_name() && !gyrfalcon_grammar_query::is_keyword(token.text);
        has_keyword && has_operand || is_shouted && (has_keyword || has_operand || is_content())
    })
}

/// Whether the text has `ИЗ Справочник.X`, `ЗНАЧЕНИЕ(Перечисление.X` or the like.
fn names_table(text: &str) -> bool {
    let last_word = |text: &str| text.trim_end_matches(is_letter).len();
    memchr::memchr_iter(b'.', text.as_bytes()).any(|dot| {
        let (before, kind) = text[..dot].split_at(last_word(&text[..dot]));
        let lead = before.trim_end_matches(|c: char| c.is_whitespace() || c == '(');
        if lead.is_empty() || lead.len() == before.len() || !text[dot + 1..].starts_with(is_letter) {
            return false;
        }
        let keyword = &lead[last_word(lead)..];
        let markers: &[Word] = if before[lead.len()..].contains('(') { &[VALUE] } else { &[FROM, JOIN, REFS] };
        markers.iter().any(|marker| is(keyword, *marker)) && table_kind(kind).is_some()
    })
}

/// Whether the text has `Alias.Field` as a query has: `И Т.Цена > 0`, `Т.Цена = &Цена`, `Т.Цена КАК Цена`.
fn is_condition(text: &str) -> bool {
    const OPENERS: [&str; 12] =
        ["И", "ИЛИ", "ГДЕ", "ПО", "УПОРЯДОЧИТЬ", "СГРУППИРОВАТЬ", "AND", "OR", "WHERE", "ON", "ORDER", "GROUP"];
    let has_field = |text: &str| {
        memchr::memchr_iter(b'.', text.as_bytes()).any(|dot| text[dot + 1..].starts_with(char::is_uppercase))
    };
    if !has_field(text) || !text.contains(' ') {
        return false;
    }
    let is_opened = text.split_whitespace().next().is_some_and(|first| OPENERS.contains(&first));
    let mut since_field = None;
    Tokens::new(text, 0..text.len()).any(|token| {
        let is_marked = match since_field {
            Some(0) => matches!(token.text, "КАК" | "AS"),
            Some(1 | 2) => token.text.starts_with('&') && token.text.len() > 1,
            _ => false,
        };
        let is_field = token.is_name() && has_field(token.text);
        since_field = if is_field { Some(0) } else { since_field.map(|count| count + 1) };
        is_marked || is_field && is_opened
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_are_not_queries() {
        for text in [
            "Выбрать файл из списка",
            "И т.д. и т.п.",
            "См. Общее.Округлить как пример",
            "Select a file from the list.",
            "ВЫБРАТЬ РАЗРЕШЕННЫЕ",
            "Справочник.Сорта",
        ] {
            assert!(!looks_like_query(text), "{text}");
        }
        for text in [
            "выбрать * из ВТ",
            " И Т.Цена > 0",
            "Т.Цена <> &Цена",
            "// а\nSELECT 1 AS A",
            " ЛЕВОЕ СОЕДИНЕНИЕ Справочник.А",
            "И Б = ЗНАЧЕНИЕ(Перечисление.В.Г)",
        ] {
            assert!(looks_like_query(text), "{text}");
        }
    }
}
