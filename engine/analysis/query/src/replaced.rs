//! Placeholders that look like names: `Т.ПолеПоиска`, which `СтрЗаменить` changes before the query runs.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use foldhash::HashSet;
use gyrfalcon_grammar_query::is_keyword;
use gyrfalcon_text::fold;
use memchr::memmem;
use regex::Regex;

use crate::tokens::{Tokens, is_name_char};

/// What a module's calls of `СтрЗаменить` look for, folded.
pub(crate) struct Patterns {
    /// The patterns that are more than a word of the language or a sign.
    marks: Vec<String>,
    words: HashSet<String>,
    /// The second part of each dotted pattern.
    tables: HashSet<String>,
    /// Finds the patterns that may be a part of a name.
    parts: Option<AhoCorasick>,
}

impl Patterns {
    pub fn of(module: &str) -> Self {
        let all = second_arguments(module);
        let words = all.iter().flat_map(|pattern| pattern.split(|c| !is_name_char(c)));
        let tables = all.iter().filter_map(|pattern| pattern.split_once('.')?.1.split([' ', '.']).next());
        let parts = all.iter().filter(|pattern| pattern.chars().count() > 2 && pattern.chars().all(is_name_char));
        let is_mark =
            |pattern: &&String| pattern.split(|c| !is_name_char(c)).any(|word| word.len() > 1 && !is_keyword(word));
        Self {
            marks: all.iter().filter(is_mark).cloned().collect(),
            words: words.map(str::to_owned).collect(),
            tables: tables.map(str::to_owned).collect(),
            parts: AhoCorasick::builder().kind(Some(AhoCorasickKind::NoncontiguousNFA)).build(parts).ok(),
        }
    }

    /// Whether a pattern stands in a text.
    pub fn occur_in(&self, text: &str) -> bool {
        if self.marks.is_empty() {
            return false;
        }
        let text = fold(text);
        self.marks.iter().any(|mark| memmem::find(text.as_bytes(), mark.as_bytes()).is_some())
    }

    /// Whether a pattern has `&name`.
    pub fn replace_parameter(&self, name: &str) -> bool {
        let is_whole = |mark: &str, name: &str| {
            mark.split('&').skip(1).any(|rest| rest.strip_prefix(name).is_some_and(|it| !it.starts_with(is_name_char)))
        };
        !self.marks.is_empty() && {
            let name = fold(name);
            self.words.contains(&name) && self.marks.iter().any(|mark| is_whole(mark, &name))
        }
    }

    /// Whether a pattern has the name, is a part of it, or has the table that stands in for another.
    pub fn replace(&self, name: &str, target: &str) -> bool {
        let name = fold(name);
        let object = target.split('.').nth(1).map(fold);
        object.is_some_and(|object| self.tables.contains(&object))
            || self.words.contains(&name)
            || self.parts.as_ref().is_some_and(|parts| parts.is_match(&name))
    }
}

/// The literal second arguments of `СтрЗаменить`, folded.
fn second_arguments(module: &str) -> Vec<String> {
    static NAME: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new("(?i)стрзаменить|strreplace").ok());
    let calls = NAME.iter().flat_map(|name| name.find_iter(module)).map(|call| call.start());
    let second_argument = |start: usize| {
        let mut depth = 0;
        let mut tokens = Tokens::new(module, start..module.len()).take_while(|token| token.text != ";").take(200);
        tokens.find(|token| {
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            depth == 1 && token.text == ","
        })?;
        Some(fold(tokens.next()?.text.strip_prefix('"')?.strip_suffix('"')?))
    };
    calls.filter_map(second_argument).collect()
}
