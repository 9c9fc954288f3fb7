//! Reads word by word what cannot be parsed: pieces of queries, templates and row restrictions.

use std::collections::BTreeSet;
use std::ops::Range;

use gyrfalcon_grammar_query::is_keyword;
use gyrfalcon_link::Object;
use gyrfalcon_text::equal;

use crate::fields::{Bare, MOST_SOURCES, Scope, Source};
use crate::names::Resolver;
use crate::stored::{Stored, table_kind};
use crate::tables::{Output, Table};
use crate::tokens::{AS, FROM, JOIN, REFS, SELECT, TYPE, Token, Tokens, VALUE, Word, is};
use crate::{Action, ModuleText, TargetKind};

/// How many tokens a virtual table's parameters may take before we stop looking for its alias.
const MAX_PARAMETER_TOKENS: usize = 2000;

impl<'t> Resolver<'t, '_> {
    pub(crate) fn salvage(&mut self, span: Range<usize>, module: &ModuleText) {
        self.may_miss = false;
        let tokens: Vec<Token> = Tokens::new(self.text, span.clone()).collect();
        for select in tokens.split(|token| is(token.text, ["Объединить", "Union"])) {
            let (mut sources, is_table) = self.scan_sources(select);
            self.borrow_sources(select, module, &mut sources);
            select.first().into_iter().for_each(|first| self.limit_sources(&mut sources, *first));
            self.scan_names(select, &is_table, &Scope::of(&sources, Bare::Guess));
        }
        self.may_miss = true;
        let into = tokens.windows(2).find(|pair| is(pair[0].text, ["Поместить", "Into"]));
        self.end_statement(span, into.map_or(Action::Select, |pair| Action::Make(pair[1].span())), Output::unknown());
    }

    /// Gives each alias that a piece does not explain the tables that have it anywhere in the module.
    fn borrow_sources(&self, tokens: &[Token<'t>], module: &ModuleText, sources: &mut Vec<Source<'t>>) {
        for alias in aliases(tokens) {
            if sources.len() > MOST_SOURCES {
                break;
            }
            if sources.iter().any(|source| equal(source.alias, alias)) {
                continue;
            }
            let tables: Vec<Table> = module
                .paths_called(alias)
                .into_iter()
                .map(|path| Resolver::new(path, self.lookup).table(Token { text: path, start: 0 }))
                .collect();
            if tables.iter().any(|table| matches!(table, Table::Stored(_))) {
                // One more table under the alias keeps the others possible, and no more than that.
                sources.extend(tables.into_iter().chain([Table::Unknown]).map(|table| Source::new(alias, table)));
            }
        }
    }

    /// A role's condition on an object: `ГДЕ …`, `Т ГДЕ …` or `Т ИЗ … ГДЕ …`, perhaps with `#` templates.
    pub(crate) fn restriction(&mut self, object: &str) {
        self.may_miss = false;
        let tokens: Vec<Token> = Tokens::new(self.text, 0..self.text.len()).collect();
        let (mut sources, is_table) = self.scan_sources(&tokens);
        let bare = if sources.is_empty() { Bare::FieldOrWord } else { Bare::Guess };
        let has_templates = tokens.iter().any(|token| token.text.starts_with('#'));
        // An alias that no `ИЗ` explains can only be the object's own.
        for alias in aliases(&tokens).into_iter().filter(|alias| self.lookup.field(object, alias).is_none()).chain([""])
        {
            if !sources.iter().any(|source| equal(source.alias, alias)) {
                sources.push(Source::new(alias, Table::Stored(Stored::of(object.to_owned()))));
            }
        }
        self.scan_names(&tokens, &is_table, &Scope::of(&sources, bare));
        for token in tokens {
            if let Some(name) = token.text.strip_prefix('&') {
                self.session_parameter(name, token);
            } else if has_templates && token.text.starts_with('"') {
                self.template_argument(token, &Scope::of(&sources, Bare::Guess));
            }
        }
    }

    fn session_parameter(&mut self, name: &str, token: Token) {
        if let Some(found) = self.lookup.first::<Object>(&["SessionParameter", name]) {
            self.refer(format!("SessionParameter.{}", found.value.name), TargetKind::Value, token, true);
        }
    }

    /// A template pastes its strings into the condition, so any word in them may be a field.
    fn template_argument(&mut self, literal: Token, scope: &Scope) {
        let unresolved = self.found.unresolved.len();
        for word in Tokens::new(self.text, literal.start + 1..literal.span().end).filter(|word| word.is_name()) {
            self.path(word, scope);
            if let Some(field) =
                word.parts().get(1).filter(|_| word.text.starts_with("Т.") || word.text.starts_with("T."))
            {
                self.path(*field, scope);
            }
        }
        self.found.unresolved.truncate(unresolved);
    }

    /// The tables with their aliases, and for each token whether it names one.
    fn scan_sources(&mut self, tokens: &[Token<'t>]) -> (Vec<Source<'t>>, Vec<bool>) {
        let (mut sources, mut is_table) = (Vec::new(), vec![false; tokens.len()]);
        let mut is_in_from = false;
        for (at, &token) in tokens.iter().enumerate().skip(1) {
            let before = tokens[at - 1].text;
            is_in_from = is(before, FROM) || is_in_from && !is(before, SELECT);
            let is_listed = is_in_from && before == "," && self.find_object(&token.parts()).is_some();
            if is(before, FROM) || is(before, JOIN) || is_listed {
                is_table[at] = true;
                let table = if token.is_name() { self.table(token) } else { Table::Unknown };
                let after = if token.text == "(" { &tokens[at..] } else { &tokens[at + 1..] };
                sources.push(Source::new(alias(after).unwrap_or(token.text), table));
            }
        }
        (sources, is_table)
    }

    fn scan_names(&mut self, tokens: &[Token<'t>], is_table: &[bool], scope: &Scope) {
        for (at, &token) in tokens.iter().enumerate().filter(|(at, token)| token.is_name() && !is_table[*at]) {
            let follows = |back: usize, word: Word| at.checked_sub(back).is_some_and(|at| is(tokens[at].text, word));
            let is_argument_of = |word: Word| follows(1, ["(", "("]) && follows(2, word);
            let is_called = tokens.get(at + 1).is_some_and(|next| next.text == "(");
            if is_argument_of(VALUE) {
                self.predefined(token);
            } else if follows(1, AS) || is_argument_of(TYPE) || follows(1, REFS) && token.text.contains('.') {
                self.type_name(token);
            } else if token.text.starts_with('#') || !is_called && !is_keyword(token.text) {
                self.path(token, scope);
            }
        }
    }
}

/// The names before a first dot that are not kinds of tables.
fn aliases<'t>(tokens: &[Token<'t>]) -> BTreeSet<&'t str> {
    let heads = tokens.iter().filter(|token| token.is_name()).filter_map(|token| Some(token.text.split_once('.')?.0));
    heads.filter(|head| table_kind(head).is_none()).collect()
}

/// The alias in what follows a table's name.
fn alias<'t>(mut after: &[Token<'t>]) -> Option<&'t str> {
    if after.first()?.text == "(" {
        let mut depth = 0;
        let close = after.iter().take(MAX_PARAMETER_TOKENS).position(|token| {
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            depth == 0
        });
        after = &after[close? + 1..];
    }
    match after {
        [keyword, name, ..] if is(keyword.text, AS) => Some(name.text),
        [name, ..] if name.is_name() && !is_keyword(name.text) => Some(name.text),
        _ => None,
    }
}
