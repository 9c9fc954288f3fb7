//! The names of a text's result columns, read word by word, so that a template or a piece gives them too.

use std::ops::Range;

use crate::tokens::{AS, FROM, SELECT, Token, Tokens, Word, is, statements};

const INTO: Word = ["Поместить", "Into"];
const UNION: Word = ["Объединить", "Union"];
const WHERE: Word = ["Где", "Where"];

/// Where the last statement with a result names its columns. A column with no alias counts if it is `Source.Field`.
pub fn result_aliases(text: &str) -> Vec<Range<usize>> {
    statements(text).filter_map(|span| selected(Tokens::new(text, span))).last().unwrap_or_default()
}

/// `None` if the statement is no `SELECT`, or fills a temporary table.
fn selected(mut tokens: Tokens) -> Option<Vec<Range<usize>>> {
    tokens.next().filter(|first| is(first.text, SELECT))?;
    let mut aliases = Vec::new();
    let mut item: Vec<Token> = Vec::new();
    let mut depth = 0u32;
    for token in tokens {
        match token.text {
            "(" | "{" => depth += 1,
            ")" | "}" => depth = depth.saturating_sub(1),
            _ if depth > 0 => continue,
            word if is(word, INTO) => return None,
            word if [FROM, UNION, WHERE].iter().any(|end| is(word, *end)) => break,
            "," => {
                aliases.extend(alias(&std::mem::take(&mut item)));
                continue;
            }
            _ => {}
        }
        item.push(token);
    }
    aliases.extend(alias(&item));
    Some(aliases)
}

fn alias(item: &[Token]) -> Option<Range<usize>> {
    let (last, before) = item.split_last()?;
    if before.last().is_some_and(|word| is(word.text, AS)) {
        return Some(last.span());
    }
    // Only `РАЗЛИЧНЫЕ` or `ПЕРВЫЕ 1` may stand before a plain field.
    let is_plain = before.iter().all(|word| word.text.chars().all(char::is_alphanumeric));
    match last.parts()[..] {
        [_, field] if is_plain && last.is_name() => Some(field.span()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_part_of_the_last_result_names_columns() {
        let text = "ВЫБРАТЬ 1 КАК А ПОМЕСТИТЬ Т; ВЫБРАТЬ РАЗЛИЧНЫЕ Т.Б, ВЫРАЗИТЬ(Т.А КАК Число) КАК В, -Т.Г, Т.Д.Е \
                    ИЗ #Таблица КАК Т ОБЪЕДИНИТЬ ВЫБРАТЬ 1 КАК Ж; УНИЧТОЖИТЬ Т";
        assert_eq!(result_aliases(text).into_iter().map(|span| &text[span]).collect::<Vec<_>>(), ["Б", "В"]);
    }
}
