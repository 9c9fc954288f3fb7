//! What the rest of a module says about the query texts in it.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use memchr::memmem;

use crate::FullAnalysis;
use crate::replaced::Patterns;
use crate::tokens::{Token, is_name_char, labelled_comment, placeholder};

const SPELLINGS_OF_AS: [&str; 6] = ["КАК ", "как ", "Как ", "AS ", "as ", "As "];
const BETWEEN_WORDS: [char; 5] = [' ', '\t', '\n', '|', '"'];

/// The module that query texts lie in. Each thing is learnt from it once, since it may hold thousands of them.
#[derive(Default)]
pub struct ModuleText<'a> {
    text: &'a str,
    patterns: OnceCell<Patterns>,
    aliased: OnceCell<HashMap<&'a str, BTreeSet<&'a str>>>,
    continued: OnceCell<HashSet<&'a str>>,
}

impl<'a> ModuleText<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// Whether a `СтрЗаменить` of the module may change a name.
    pub fn replaces(&self, name: &str) -> bool {
        self.patterns().replace(name, "")
    }

    /// Whether a `СтрЗаменить` of the module may change a text, or it has a comment that is there to be replaced.
    pub fn may_edit(&self, text: &str) -> bool {
        self.patterns().occur_in(text) || labelled_comment(text, 0..text.len()).is_some()
    }

    /// Whether the module replaces `&name`, and nowhere gives it a value.
    pub fn fills_in(&self, name: &str) -> bool {
        let is_given = || memmem::find(self.text.as_bytes(), format!("(\"{name}\"").as_bytes()).is_some();
        self.patterns().replace_parameter(name) && !is_given()
    }

    pub(crate) fn patterns(&self) -> &Patterns {
        self.patterns.get_or_init(|| Patterns::of(self.text))
    }

    /// The words that stand before `КАК alias` anywhere in the module.
    pub(crate) fn paths_called(&self, alias: &str) -> Vec<&'a str> {
        self.aliased.get_or_init(|| aliased(self.text)).get(alias).into_iter().flatten().copied().collect()
    }

    /// Whether a literal of the module ends in the name and has something added to it.
    pub(crate) fn adds_to(&self, name: &str) -> bool {
        let before_plus = |at: usize| {
            let literal = self.text[..at].trim_end().strip_suffix('"')?;
            Some(&literal[literal.trim_end_matches(is_name_char).len()..])
        };
        let all = || memchr::memchr_iter(b'+', self.text.as_bytes()).filter_map(before_plus).collect();
        self.continued.get_or_init(all).contains(name)
    }
}

fn aliased(text: &str) -> HashMap<&str, BTreeSet<&str>> {
    let mut paths = HashMap::<_, BTreeSet<_>>::default();
    for word in SPELLINGS_OF_AS {
        for at in memmem::find_iter(text.as_bytes(), word) {
            let rest = &text[at + word.len()..];
            let (alias, after) = rest.split_at(rest.len() - rest.trim_start_matches(is_name_char).len());
            let path = text[..at].strip_suffix(BETWEEN_WORDS).and_then(|before| before.rsplit(BETWEEN_WORDS).next());
            paths.entry(alias).or_default().extend(path.filter(|_| !after.starts_with('.')));
        }
    }
    paths
}

/// Turns a missing name into a placeholder if the module's code replaces it or appends to it before the query runs.
pub(crate) fn excuse(analysis: &mut FullAnalysis, text: &str, module: &ModuleText) {
    analysis.references.retain(|reference| {
        let name = Token { text: &text[reference.span.clone()], start: reference.span.start };
        let is_continued = || reference.span.end == text.len() && module.adds_to(name.text);
        let is_placeholder =
            reference.is_missing && (module.patterns().replace(name.text, &reference.target) || is_continued());
        if is_placeholder {
            analysis.problems.push(placeholder(name));
        }
        !is_placeholder
    });
    for problem in analysis.problems.iter_mut().filter(|problem| !problem.is_template) {
        let statement = analysis.statements.iter().find(|statement| problem.span.end <= statement.span.end);
        if module.patterns().occur_in(statement.map_or(text, |statement| &text[statement.span.clone()])) {
            problem.is_template = true;
            problem.message = "the query has a placeholder that the module replaces".to_owned();
        }
    }
    let is_replaced = |name: &&Range<usize>| module.fills_in(&text[name.start..name.end]);
    if let Some(name) = analysis.parameters.iter().filter(|_| analysis.problems.is_empty()).find(is_replaced) {
        analysis.problems.push(placeholder(Token { text: &text[name.start - 1..name.end], start: name.start - 1 }));
    }
}
