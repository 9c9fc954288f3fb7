//! A module or another source file, as `grep` sees it.

use std::ops::Range;

use gyrfalcon_schema::{methods, modules, symbol_files, symbols};
use gyrfalcon_store::{ColumnId, Compressed, Reader, Result, Row, Table, Value, View};

/// Where a table of files keeps its text and its methods.
struct Columns {
    id: ColumnId,
    path: ColumnId,
    root: ColumnId,
    text: ColumnId,
    members: &'static Table,
    /// The members' reference to the file, full name, start and length.
    member: [ColumnId; 4],
}

static MODULES: Columns = Columns {
    id: modules::id,
    path: modules::rel_path,
    root: modules::root,
    text: modules::text,
    members: &methods::TABLE,
    member: [methods::module_id, methods::full_name, methods::body_start, methods::body_len],
};

static OTHER_FILES: Columns = Columns {
    id: symbol_files::id,
    path: symbol_files::rel_path,
    root: symbol_files::root,
    text: symbol_files::text,
    members: &symbols::TABLE,
    member: [symbols::symbol_file_id, symbols::full_name, symbols::body_start, symbols::body_len],
};

pub(super) struct File<'s> {
    view: View<'s>,
    row: Row,
    columns: &'static Columns,
    pub path: String,
    /// About its compressed size.
    pub weight: usize,
}

impl<'s> File<'s> {
    pub fn new(view: View<'s>, row: Row, is_module: bool, weight: usize) -> Result<Self> {
        let columns = if is_module { &MODULES } else { &OTHER_FILES };
        Ok(Self { view, row, columns, path: view.text(row, columns.path)?.unwrap_or_default(), weight })
    }

    pub fn text(&self) -> Result<Option<Compressed>> {
        self.view.compressed(self.row, self.columns.text)
    }

    pub fn root(&self) -> Result<Value> {
        self.view.value(self.row, self.columns.root)
    }

    pub fn members(&self) -> Result<Members<'s>> {
        let view = self.view.snapshot().table(self.columns.members)?;
        let [key, name, start, len] = self.columns.member;
        let with_span = |row: Result<Row>| {
            let row = row?;
            let start = view.number(row, start)?.unwrap_or(0);
            Ok((start..start.saturating_add(view.number(row, len)?.unwrap_or(0)), row))
        };
        let id = self.view.number(self.row, self.columns.id)?.unwrap_or(0);
        let mut spans = view.referring(key, id).map(with_span).collect::<Result<Vec<_>>>()?;
        spans.sort_by_key(|(span, _)| span.start);
        spans.reverse();
        Ok(Members { ahead: spans, begun: Vec::new(), names: view.reader(name)? })
    }
}

/// The methods or symbols of a file, with their bytes.
pub(super) struct Members<'s> {
    /// The next to begin is last.
    ahead: Vec<(Range<u32>, Row)>,
    begun: Vec<(Range<u32>, Row)>,
    names: Reader<'s>,
}

impl Members<'_> {
    /// The full name of the innermost one that a line is in. Lines must be asked for in their order.
    #[inline]
    pub fn around(&mut self, line: &Range<u32>) -> Result<&Value> {
        while let Some(member) = self.ahead.pop_if(|(span, _)| span.start < line.end) {
            self.begun.push(member);
        }
        while self.begun.pop_if(|(span, _)| span.end <= line.start).is_some() {}
        self.begun.last().map_or(Ok(&Value::Null), |&(_, row)| self.names.get(row))
    }
}
