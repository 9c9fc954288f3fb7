//! A candidate with its row and its final score.

use std::cmp::Ordering;

use gyrfalcon_schema::{metadata, methods, modules, symbols};
use gyrfalcon_store::{ColumnId, Result, Row, Table, Value, View};

use super::score::{Candidate, Scorer};
use super::usage::Usage;
use crate::collection::{Collection, DocumentKind};

/// Where a table keeps what `find` shows.
pub(super) struct Columns {
    table: &'static Table,
    pub kind: &'static str,
    pub id: ColumnId,
    full_name: ColumnId,
    pub root: ColumnId,
    path: ColumnId,
    line: Option<ColumnId>,
    pub end_line: Option<ColumnId>,
    pub summary: Option<ColumnId>,
    pub body: Option<ColumnId>,
}

macro_rules! columns {
    ($table:ident as $kind:literal, $full_name:ident $(, $optional:ident = $column:ident)*) => {
        Columns {
            $($optional: Some($table::$column),)*
            ..Columns {
                table: &$table::TABLE,
                kind: $kind,
                id: $table::id,
                full_name: $table::$full_name,
                root: $table::root,
                path: $table::rel_path,
                line: None,
                end_line: None,
                summary: None,
                body: None,
            }
        }
    };
}

static COLUMNS: [Columns; 4] = [
    columns!(metadata as "object", full_name, line = line, summary = synonym),
    columns!(modules as "module", name),
    columns!(methods as "method", full_name, line = line, end_line = end_line, summary = doc, body = body),
    columns!(symbols as "symbol", full_name, line = line, end_line = end_line, summary = doc, body = body),
];

pub(super) struct Ranked<'s> {
    view: View<'s>,
    row: Row,
    pub columns: &'static Columns,
    pub candidate: Candidate,
    pub document_kind: DocumentKind,
    pub usage: Usage,
    /// The share of the phrase that only its callers, or the comments at its calls, have.
    pub callers: f32,
    pub score: f32,
    pub full_name: String,
}

/// Rows with equal scores come by name, file and line. Few have the same name, so the rest is read only for them.
pub(super) fn best_first(a: &Ranked, b: &Ranked) -> Ordering {
    let place = |row: &Ranked| (row.path().ok(), row.line().ok());
    b.score.total_cmp(&a.score).then_with(|| a.full_name.cmp(&b.full_name)).then_with(|| place(a).cmp(&place(b)))
}

impl<'s> Ranked<'s> {
    pub fn new(collection: &Collection<'s>, scorer: &Scorer, candidate: Candidate) -> Result<Self> {
        let (view, row) = collection.row(candidate.document);
        let columns = COLUMNS.iter().find(|each| std::ptr::eq(each.table, view.table())).unwrap_or(&COLUMNS[0]);
        let usage = Usage::of(view, row)?;
        let full_name = view.text(row, columns.full_name)?.unwrap_or_default();
        let document_kind = collection.stats(candidate.document)?.document_kind;
        let score = scorer.with_usage(&candidate, usage);
        Ok(Self { view, row, columns, candidate, document_kind, usage, callers: 0.0, score, full_name })
    }

    /// Its row, if it is a BSL method.
    pub fn method(&self) -> Option<(View<'s>, Row)> {
        std::ptr::eq(self.columns.table, &methods::TABLE).then_some((self.view, self.row))
    }

    /// The last part of its full name.
    pub fn name(&self) -> &str {
        self.full_name.rsplit('.').next().unwrap_or_default()
    }

    pub fn path(&self) -> Result<String> {
        self.view.text(self.row, self.columns.path).map(Option::unwrap_or_default)
    }

    pub fn line(&self) -> Result<u32> {
        Ok(self.columns.line.map(|line| self.view.number(self.row, line)).transpose()?.flatten().unwrap_or(1))
    }

    pub fn cell(&self, column: Option<ColumnId>) -> Result<Value> {
        column.map_or(Ok(Value::Null), |column| self.view.value(self.row, column))
    }
}
