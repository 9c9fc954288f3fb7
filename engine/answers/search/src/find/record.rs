//! A ranked row, and its cells.

use gyrfalcon_schema::{metadata, methods, modules, symbols};
use gyrfalcon_store::{Arguments, ColumnId, Result, Row, Table, Value, View};

use super::ranking::Ranking;
use super::score::{Candidate, Scorer};
use super::usage::Usage;
use super::{Kind, rounded};
use crate::collection::Collection;
use crate::excerpt::{densest, first_sentence, shortened};
use crate::query::Query;

const EXCERPT_CHARS: usize = 900;

/// Where a table keeps what `find` shows.
struct Columns {
    table: &'static Table,
    kind: &'static str,
    id: ColumnId,
    full_name: ColumnId,
    root: ColumnId,
    path: ColumnId,
    line: Option<ColumnId>,
    end_line: Option<ColumnId>,
    summary: Option<ColumnId>,
    body: Option<ColumnId>,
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
    columns: &'static Columns,
    candidate: Candidate,
    usage: Usage,
    pub score: f32,
    /// Its full name, path and line, which settle ties.
    pub address: (String, String, u32),
}

impl<'s> Ranked<'s> {
    pub fn new(collection: &Collection<'s>, scorer: &Scorer, candidate: Candidate) -> Result<Self> {
        let (view, row) = collection.row(candidate.document);
        let columns = COLUMNS.iter().find(|each| std::ptr::eq(each.table, view.table())).unwrap_or(&COLUMNS[0]);
        let (usage, text) = (Usage::of(view, row)?, |column| view.text(row, column).map(Option::unwrap_or_default));
        let line = columns.line.map(|line| view.number(row, line)).transpose()?.flatten().unwrap_or(1);
        let address = (text(columns.full_name)?, text(columns.path)?, line);
        Ok(Self { view, row, columns, candidate, usage, score: scorer.with_usage(&candidate, usage), address })
    }

    fn cell(&self, column: Option<ColumnId>) -> Result<Value> {
        column.map_or(Ok(Value::Null), |column| self.view.value(self.row, column))
    }
}

pub(super) struct Describer {
    needs_summary: bool,
    needs_body: bool,
    needs_excerpt: bool,
}

impl Describer {
    pub fn new(arguments: &Arguments, kind: Kind) -> Self {
        let needs_excerpt = kind == Kind::Code && (arguments.uses("excerpt") || arguments.uses("excerpt_line"));
        let needs_body = needs_excerpt || kind == Kind::Code && arguments.uses("body");
        Self { needs_summary: arguments.uses("summary"), needs_body, needs_excerpt }
    }

    pub fn record(&self, ranking: &Ranking, ranked: &Ranked, rank: usize) -> Result<Vec<Value>> {
        let Ranked { columns, candidate, usage, address: (full_name, path, line), .. } = ranked;
        let mut cells: Vec<Value> = vec![
            full_name.as_str().into(),
            columns.kind.into(),
            rounded(ranked.score),
            candidate.reason().into(),
            path.as_str().into(),
            (*line).into(),
            ranked.cell(columns.end_line)?,
            ranked.cell(Some(columns.root))?,
            ranked.cell(Some(columns.id))?,
        ];
        let Candidate { name, synonym, bm25, meaning, rarity, matched, .. } = *candidate;
        cells.extend([name, synonym, bm25, meaning, rarity, usage.places, usage.files, matched].map(rounded));
        let summary = ranked.cell(columns.summary.filter(|_| self.needs_summary))?;
        let body = ranked.cell(columns.body.filter(|_| self.needs_body))?;
        let last_line = ranked.cell(columns.end_line)?.as_integer().unwrap_or(0) as usize;
        let excerpt =
            body.as_text().filter(|_| self.needs_excerpt).map(|body| excerpt(&ranking.query, body, last_line));
        let (excerpt, excerpt_line) = excerpt.unzip();
        cells.extend([rank.into(), ranking.matches.into(), summary.as_text().and_then(first_sentence).into()]);
        cells.extend([body, excerpt.into(), excerpt_line.into()]);
        Ok(cells)
    }
}

/// The best lines of a body, and the number of the first.
fn excerpt(query: &Query, body: &str, last_line: usize) -> (String, usize) {
    let span = match body.chars().nth(EXCERPT_CHARS) {
        Some(_) => densest(body.split_inclusive('\n'), query, EXCERPT_CHARS),
        None => 0..body.len(),
    };
    let line = (last_line + 1).saturating_sub(body[span.start..].lines().count());
    (shortened(body[span].trim_end(), EXCERPT_CHARS), line)
}
