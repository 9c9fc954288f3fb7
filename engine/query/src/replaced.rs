//! Placeholders that look like names: `Т.ПолеПоиска`, which `СтрЗаменить` changes before the query runs.

use std::cell::OnceCell;

use gyrfalcon_text::fold;

use crate::Analysis;
use crate::tokens::{Token, Tokens, placeholder};

/// The module that query texts lie in. What is learnt from it is kept, since it may hold thousands of them.
#[derive(Default)]
pub struct ModuleText<'a> {
    pub(crate) text: &'a str,
    patterns: OnceCell<Vec<String>>,
}

impl<'a> ModuleText<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, patterns: OnceCell::new() }
    }

    /// Whether a `СтрЗаменить` of the module may change a name.
    pub fn replaces(&self, name: &str) -> bool {
        is_replaced(name, "", self.patterns.get_or_init(|| patterns(self.text)))
    }
}

/// Takes back each missing name that the module's code replaces or goes on with.
pub(crate) fn excuse(analysis: &mut Analysis, text: &str, module: &ModuleText) {
    if !analysis.references.iter().any(|reference| reference.is_missing) {
        return;
    }
    let patterns = module.patterns.get_or_init(|| patterns(module.text));
    analysis.references.retain(|reference| {
        let name = Token { text: &text[reference.span.clone()], start: reference.span.start };
        let is_continued = || reference.span.end == text.len() && is_added_to(name.text, module.text);
        let is_placeholder =
            reference.is_missing && (is_replaced(name.text, &reference.target, patterns) || is_continued());
        if is_placeholder {
            analysis.problems.push(placeholder(name));
        }
        !is_placeholder
    });
}

/// The literal second arguments of `СтрЗаменить`, folded.
fn patterns(module: &str) -> Vec<String> {
    let module = fold(module);
    let calls = ["стрзаменить", "strreplace"].into_iter().flat_map(|name| module.match_indices(name));
    let second_argument = |(start, _): (usize, &str)| {
        let mut depth = 0;
        let mut tokens = Tokens::new(&module, start..module.len()).take_while(|token| token.text != ";").take(200);
        tokens.find(|token| {
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            depth == 1 && token.text == ","
        })?;
        Some(tokens.next()?.text.strip_prefix('"')?.strip_suffix('"')?.to_owned())
    };
    calls.filter_map(second_argument).collect()
}

/// Whether a pattern has the name, is a part of it, or has the table that stands in for another.
fn is_replaced(name: &str, target: &str, patterns: &[String]) -> bool {
    let (name, object) = (fold(name), fold(target.split('.').nth(1).unwrap_or_default()));
    patterns.iter().any(|pattern| {
        let mut words = pattern.split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_table = pattern.split_once('.').is_some_and(|(_, rest)| rest.split([' ', '.']).next() == Some(&object));
        is_table || pattern.chars().count() > 2 && name.contains(pattern) || words.any(|word| word == name)
    })
}

/// Whether a literal of the module ends in the name and has something added to it.
fn is_added_to(name: &str, module: &str) -> bool {
    let mut rests = module.match_indices(name).filter_map(|(at, _)| module[at + name.len()..].strip_prefix('"'));
    rests.any(|rest| rest.trim_start().starts_with('+'))
}
