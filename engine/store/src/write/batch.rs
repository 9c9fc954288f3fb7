//! Rows on their way into a segment. Batches are filled in parallel and appended in order.

use std::ops::Range;

use crate::declare::Table;
use crate::value::Compressed;

/// A row that [`crate::table!`] declared.
pub trait Record {
    fn table() -> &'static Table;
    fn write(&self, batch: &mut Batch);
}

/// A Rust type that a stored column takes.
pub trait Cell {
    fn write(&self, batch: &mut Batch);
}

/// The rows, of any tables, that one source gives.
pub struct Batch {
    pub(crate) owner: u32,
    /// The cells of each table, row after row: 0 for NULL, or one more than a number or an index into `ranges`.
    tables: Vec<(&'static Table, Vec<u64>)>,
    current: usize,
    ranges: Vec<Range<usize>>,
    text: String,
    bytes: Vec<u8>,
}

impl Batch {
    /// `owner` fills each table's owner column.
    pub fn new(owner: u32) -> Self {
        Self { owner, tables: Vec::new(), current: 0, ranges: Vec::new(), text: String::new(), bytes: Vec::new() }
    }

    pub fn push<R: Record>(&mut self, row: R) {
        self.begin_row(R::table());
        row.write(self);
    }

    fn begin_row(&mut self, table: &'static Table) {
        self.current = self.tables.iter().position(|(each, _)| std::ptr::eq(*each, table)).unwrap_or_else(|| {
            self.tables.push((table, Vec::new()));
            self.tables.len() - 1
        });
    }

    fn put(&mut self, cell: u64) {
        self.tables[self.current].1.push(cell);
    }

    fn put_range(&mut self, range: Range<usize>) {
        self.ranges.push(range);
        self.put(self.ranges.len() as u64);
    }

    pub(crate) fn tables(&self) -> impl Iterator<Item = (&'static Table, &[u64])> {
        self.tables.iter().map(|(table, cells)| (*table, cells.as_slice()))
    }

    pub(crate) fn text(&self, cell: u64) -> Option<&str> {
        self.text.get(self.ranges.get(cell.checked_sub(1)? as usize)?.clone())
    }

    pub(crate) fn bytes(&self, cell: u64) -> Option<&[u8]> {
        self.bytes.get(self.ranges.get(cell.checked_sub(1)? as usize)?.clone())
    }
}

impl Cell for u64 {
    /// The top bit is dropped: SQL has no place for it.
    fn write(&self, batch: &mut Batch) {
        batch.put((self & i64::MAX as u64) + 1);
    }
}

impl Cell for u32 {
    fn write(&self, batch: &mut Batch) {
        u64::from(*self).write(batch);
    }
}

impl Cell for bool {
    fn write(&self, batch: &mut Batch) {
        u64::from(*self).write(batch);
    }
}

impl Cell for &str {
    fn write(&self, batch: &mut Batch) {
        let start = batch.text.len();
        batch.text.push_str(self);
        batch.put_range(start..batch.text.len());
    }
}

impl Cell for &[u8] {
    fn write(&self, batch: &mut Batch) {
        let start = batch.bytes.len();
        batch.bytes.extend_from_slice(self);
        batch.put_range(start..batch.bytes.len());
    }
}

impl Cell for &Compressed {
    fn write(&self, batch: &mut Batch) {
        self.0.as_slice().write(batch);
    }
}

impl<T: Cell> Cell for Option<T> {
    fn write(&self, batch: &mut Batch) {
        match self {
            Some(cell) => cell.write(batch),
            None => batch.put(0),
        }
    }
}
