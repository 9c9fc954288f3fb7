//! The columns that a run gives, whichever way its text was built.

use std::rc::Rc;

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_query::{Action, FullAnalysis, Statement};
use gyrfalcon_text::equal;

use super::spelling::{HOLE, Spelling};
use super::words::Verb;

/// A text as it may run. Its analysis is `None` if it is no query.
pub(super) type Reading = (Spelling, Option<Rc<FullAnalysis>>);

pub(crate) struct ResultColumn {
    pub name: String,
    /// As in `attribute_types`. Empty if they are not known.
    pub types: Vec<String>,
    /// The full names of the fields that it comes from.
    pub origins: Vec<String>,
}

#[derive(Default)]
pub(crate) struct QueryResult {
    pub columns: Vec<ResultColumn>,
    /// Whether it has no other columns.
    pub is_closed: bool,
}

pub(crate) enum Results {
    One(QueryResult),
    /// One for each statement.
    Batch(Vec<QueryResult>),
}

impl QueryResult {
    /// The result of `Выполнить`. `are_all` says whether the text can be built in no other way.
    pub(super) fn of_last(readings: &[Reading], are_all: bool) -> Self {
        Self::united(readings, are_all, |analysis| {
            analysis.statements.iter().rfind(|it| it.action != Action::Drop).filter(|it| it.action == Action::Select)
        })
    }

    /// The results of a batch, if the number of its statements is known. With `has_tables`, one that fills a temporary
    /// table gives its rows.
    pub(super) fn of_batch(readings: &[Reading], are_all: bool, has_tables: bool) -> Option<Vec<Self>> {
        let count = |(text, analysis): &Reading| {
            let analysis = analysis.as_ref().filter(|_| !text.is_edited)?;
            // An unknown part in a statement that does not parse may well be more statements.
            let is_whole = |it: &Statement| it.action == Action::Drop || it.columns().next().is_some();
            (text.is_exact() || analysis.statements.iter().all(is_whole)).then_some(analysis.statements.len())
        };
        let first = count(readings.first()?)?;
        let one = |at: usize| {
            Self::united(readings, are_all, |analysis| {
                let has_rows = |it: &&Statement| it.action == Action::Select || has_tables;
                analysis.statements.get(at).filter(has_rows)
            })
        };
        (are_all && readings.iter().all(|each| count(each) == Some(first))).then(|| (0..first).map(one).collect())
    }

    fn united(readings: &[Reading], are_all: bool, pick: impl Fn(&FullAnalysis) -> Option<&Statement>) -> Self {
        let mut result = Self { columns: Vec::new(), is_closed: are_all && !readings.is_empty() };
        for (text, analysis) in readings {
            let Some(statement) = analysis.as_deref().and_then(&pick) else {
                result.is_closed = false;
                continue;
            };
            let mut fields_end = statement.span.start;
            for column in statement.columns() {
                fields_end = fields_end.max(column.span.end);
                let is_nested = column.types.iter().any(|name| name.contains("TabularSection."));
                let types = if is_nested { Vec::new() } else { column.types };
                result.add(ResultColumn { name: column.name, types, origins: column.origins });
            }
            for name in statement.spare_names() {
                if !result.columns.iter().any(|column| equal(&column.name, name)) {
                    result.columns.push(ResultColumn { name: name.clone(), types: Vec::new(), origins: Vec::new() });
                }
            }
            let may_add = |hole: usize| {
                let is_tail =
                    text.text[hole..].trim_end() == HOLE && !text.text[..hole].ends_with([' ', '\t', '\n', '.']);
                (statement.span.start..fields_end).contains(&hole) || is_tail
            };
            result.is_closed &= statement.is_closed() && !text.is_edited && !text.holes().any(may_add);
        }
        if !result.is_closed && readings.iter().any(|(text, analysis)| text.is_edited || analysis.is_none()) {
            // Unseen code may give a column of the same name another type.
            result.columns.iter_mut().for_each(|column| column.types.clear());
        }
        result
    }

    fn add(&mut self, column: ResultColumn) {
        let is_same =
            |known: &&mut ResultColumn| known.name.len() == column.name.len() && equal(&known.name, &column.name);
        let Some(known) = self.columns.iter_mut().find(is_same) else { return self.columns.push(column) };
        if known.types.is_empty() || column.types.is_empty() {
            known.types.clear();
        } else {
            known.types.extend(column.types);
        }
        known.origins.extend(column.origins);
        for names in [&mut known.types, &mut known.origins] {
            names.sort_unstable();
            names.dedup();
        }
    }
}

/// For `А.Количество() - 2` or `А.ВГраница() - 1`: the name `А`, and how far the index is from its number of items.
pub(crate) fn index_from_end(index: Node) -> Option<(Node, usize)> {
    let operands: Vec<Node> = index.children().collect();
    let (call, less) = match operands[..] {
        [call, sign, number] if index.kind() == Kind::Operation && sign.text() == "-" => {
            (call, number.text().parse().ok()?)
        }
        _ => (index, 0usize),
    };
    let [array, member, _] = call.children().collect::<Vec<_>>()[..] else { return None };
    match Verb::of(member.text()) {
        Verb::Count => Some((array, less)),
        Verb::UpperBound => Some((array, less.checked_add(1)?)),
        _ => None,
    }
}
