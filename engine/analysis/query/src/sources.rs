//! What stands after `ИЗ`: tables, their parameters, subqueries and joins.

use std::sync::Arc;

use gyrfalcon_schema::JoinKind;

use crate::analysis::{FaultKind, SourceUse};
use crate::fields::{Bare, Scope, Source};
use crate::names::Resolver;
use crate::stored::Stored;
use crate::syntax::{Kind, Node};
use crate::tables::Table;
use crate::tokens::{JOIN, Tokens, Word, has_hole, is};
use crate::views::View;

const SIDES: [(Word, JoinKind); 3] =
    [(["Левое", "Left"], JoinKind::Left), (["Правое", "Right"], JoinKind::Right), (["Полное", "Full"], JoinKind::Full)];

/// The place of the periodicity among the parameters of turnovers.
const PERIODICITY: usize = 2;

/// What the sources of one `ВЫБРАТЬ` share.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'s, 't> {
    pub outer: Option<&'s Scope<'s, 't>>,
    /// Whether the result goes into a temporary table.
    pub is_stored: bool,
}

impl<'t> Resolver<'t, '_> {
    /// `first_join` is how the first source is joined, where the parent is a join in brackets.
    pub(crate) fn collect_sources(
        &mut self,
        parent: Node<'_, 't>,
        reading: Reading<'_, 't>,
        mut first_join: Option<JoinKind>,
        sources: &mut Vec<Source<'t>>,
    ) {
        let mut end = parent.token.start;
        for node in parent.children.iter() {
            let gap = std::mem::replace(&mut end, node.token.span().end)..node.token.start;
            let Some(head) = node.children.first() else { continue };
            match node.kind {
                Kind::From | Kind::Extension => self.collect_sources(node, reading, None, sources),
                Kind::Source => {
                    let join_kind = first_join.take().or_else(|| join_kind(Tokens::new(self.text, gap)));
                    if head.kind == Kind::Source {
                        self.collect_sources(node, reading, join_kind, sources);
                    } else {
                        sources.push(self.source(node, head, reading, join_kind));
                    }
                }
                _ => {}
            }
        }
    }

    fn source(
        &mut self,
        node: Node<'_, 't>,
        head: Node<'_, 't>,
        reading: Reading<'_, 't>,
        join_kind: Option<JoinKind>,
    ) -> Source<'t> {
        let mut table = match head.kind {
            Kind::Query => Table::Result(Arc::new(self.query(head, reading.outer, false))),
            Kind::Path => self.table(head.token),
            _ => {
                // A table of values can only be put into a temporary table, so code replaces any other.
                if !reading.is_stored {
                    self.note_placeholder(head.token);
                }
                Table::Unknown
            }
        };
        let alias = node.children.find(Kind::Alias).map(|alias| alias.token);
        let name = alias.unwrap_or(head.token);
        if head.kind != Kind::Query && has_hole(name.text) && !name.text.starts_with('&') {
            self.note_placeholder(name);
        }
        let arguments = node.children.find(Kind::Arguments).map(Node::split).unwrap_or_default();
        let has_parameters = arguments.iter().any(|argument| !argument.is_empty());
        if let Table::Stored(stored) = &mut table {
            stored.has_periods = arguments.get(PERIODICITY).is_some_and(|argument| !argument.is_empty());
        }
        self.parameters(arguments, &table);
        if head.kind == Kind::Query && join_kind.is_some() {
            let message = "a join to a subquery gives the database no statistics; use a temporary table".to_owned();
            self.fault(FaultKind::JoinToSubquery, node.token.start..node.token.start + 1, message);
        }
        let stored = if let Table::Stored(stored) = &table { Some(stored) } else { None };
        let written = || (head.kind != Kind::Query).then(|| head.token.text.to_owned());
        self.found.sources.push(SourceUse {
            name: stored.map(|stored| stored.owner.clone()).or_else(written),
            span: head.token.span(),
            alias: alias.map(|alias| alias.span()),
            join_kind,
            virtual_table: stored.and_then(|stored| stored.view.name()),
            has_parameters,
            is_temporary: head.kind == Kind::Path
                && !head.token.text.contains('.')
                && !has_hole(head.token.text)
                && !matches!(table, Table::Constants),
        });
        let unfiltered = stored.filter(|_| !has_parameters).map(|_| head.token);
        Source { alias: name.text, table, unfiltered }
    }

    /// A virtual table's parameters see its register's fields only.
    fn parameters(&mut self, arguments: Vec<Vec<Node<'_, 't>>>, table: &Table) {
        let (seen, view) = match table {
            Table::Stored(stored) => {
                (Table::Stored(Stored { view: View::Conditions, ..stored.clone() }), Some(&stored.view))
            }
            other => (other.clone(), None),
        };
        let sources = [Source::new("", seen)];
        let outer = std::mem::take(&mut self.select);
        for mut argument in arguments {
            let is_word = |word: &Node, rest: &[Node]| {
                word.kind == Kind::Path && rest.iter().all(|node| node.kind == Kind::Extension)
            };
            let is_periodic = view.is_some_and(View::is_periodic);
            if is_periodic && argument.split_first().is_some_and(|(word, rest)| is_word(word, rest)) {
                argument.remove(0);
            }
            self.expression(argument.into_iter(), &Scope::of(&sources, Bare::Field));
        }
        self.select = outer;
    }
}

/// The join that the keywords before a source spell.
fn join_kind(words: Tokens) -> Option<JoinKind> {
    let mut kind = JoinKind::Inner;
    for word in words {
        if is(word.text, JOIN) {
            return Some(kind);
        }
        kind = SIDES.iter().find(|(side, _)| is(word.text, *side)).map_or(kind, |(_, side)| *side);
    }
    None
}
