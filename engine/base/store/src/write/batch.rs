//! Rows on their way into a segment. Batches are filled in parallel and appended in order.

use std::ops::Range;

use crate::declare::{ColumnId, Fill, Source, Table};
use crate::value::Compressed;

/// The rows of a tile. Their cells in one column fill a cache line.
const TILE: usize = 8;
/// How many recent texts a batch remembers, so that one that is repeated is neither copied nor looked up again.
pub(super) const RECENT: usize = 256;
/// The bits of a cell that hold a length.
const LENGTH_BITS: u32 = 30;

/// A row that [`crate::table!`] declared.
pub trait Record {
    /// The cells that it writes.
    const WIDTH: usize;

    /// The table that it is a row of.
    fn table() -> &'static Table;
    /// Adds its cells to a batch, in the order of the columns.
    fn write(&self, batch: &mut Batch);
}

/// A Rust type that a stored column takes.
pub trait Cell {
    /// Adds itself to a batch as the next cell.
    fn write(&self, batch: &mut Batch);
}

/// The rows, of any tables, that one source gives.
pub struct Batch {
    pub(crate) owner: u32,
    tables: Vec<Tiles>,
    /// The table and the place of the next cell.
    next: (usize, usize),
    text: String,
    recent: Box<[u64; RECENT]>,
    bytes: Vec<u8>,
}

/// The rows of one table, in tiles that each lie column after column.
pub(super) struct Tiles {
    pub table: &'static Table,
    pub rows: usize,
    width: usize,
    /// 0 for NULL, or one more than a number or a range of the batch's text or bytes.
    cells: Vec<u64>,
}

impl Tiles {
    /// Each row's cell in one place. They are copied out in one go, so that the waits for memory overlap.
    pub fn column<'b>(&self, place: usize, buffer: &'b mut Vec<u64>) -> &'b [u64] {
        buffer.clear();
        for tile in self.cells.chunks_exact(self.width * TILE) {
            buffer.extend_from_slice(&tile[place * TILE..][..TILE]);
        }
        &buffer[..self.rows]
    }
}

impl Batch {
    /// `owner` fills each table's owner column.
    pub fn new(owner: u32) -> Self {
        Self {
            owner,
            tables: Default::default(),
            next: Default::default(),
            text: Default::default(),
            recent: Box::new([0; RECENT]),
            bytes: Default::default(),
        }
    }

    /// Adds a row to its table.
    pub fn push<R: Record>(&mut self, row: R) {
        self.begin_row(R::table(), R::WIDTH);
        row.write(self);
    }

    /// What a [`crate::Column::sibling`] takes to refer to the next row that is pushed to a table.
    pub fn next_sibling(&self, table: &Table) -> u32 {
        self.tables.iter().find(|tiles| std::ptr::eq(tiles.table, table)).map_or(0, |tiles| tiles.rows as u32)
    }

    /// The numbers in one column of the rows that have been pushed to a table.
    pub fn numbers(&self, table: &Table, column: ColumnId) -> Vec<Option<u64>> {
        self.cells(table, column).into_iter().map(|cell| cell.checked_sub(1)).collect()
    }

    /// The texts in one column of the rows that have been pushed to a table.
    pub fn texts(&self, table: &Table, column: ColumnId) -> Vec<Option<&str>> {
        self.cells(table, column).into_iter().map(|cell| self.text(cell)).collect()
    }

    /// None for a column that records do not give.
    fn cells(&self, table: &Table, column: ColumnId) -> Vec<u64> {
        let is_given =
            |id: &ColumnId| matches!(table.column(*id).source, Source::Stored(_, Fill::Record | Fill::Sibling));
        let place = table.column_ids().filter(is_given).position(|id| id == column);
        let tiles = self.tables.iter().find(|tiles| std::ptr::eq(tiles.table, table));
        tiles.zip(place).map(|(tiles, place)| tiles.column(place, &mut Vec::new()).to_vec()).unwrap_or_default()
    }

    fn begin_row(&mut self, table: &'static Table, width: usize) {
        let at = self.tables.iter().position(|tiles| std::ptr::eq(tiles.table, table)).unwrap_or_else(|| {
            self.tables.push(Tiles { table, rows: 0, width, cells: Vec::new() });
            self.tables.len() - 1
        });
        let Tiles { rows, cells, .. } = &mut self.tables[at];
        if rows.is_multiple_of(TILE) {
            cells.resize(cells.len() + width * TILE, 0);
        }
        self.next = (at, cells.len() - width * TILE + *rows % TILE);
        *rows += 1;
    }

    #[inline]
    fn put(&mut self, cell: u64) {
        self.tables[self.next.0].cells[self.next.1] = cell;
        self.next.1 += TILE;
    }

    pub(super) fn tables(&self) -> &[Tiles] {
        &self.tables
    }

    pub(super) fn text(&self, cell: u64) -> Option<&str> {
        self.text.get(range_of(cell)?)
    }

    pub(super) fn bytes(&self, cell: u64) -> Option<&[u8]> {
        self.bytes.get(range_of(cell)?)
    }
}

/// Cells come from files of a limited size, so a length fits its bits.
fn cell_of(start: usize, len: usize) -> u64 {
    debug_assert!(len < 1 << LENGTH_BITS);
    ((start as u64) << LENGTH_BITS | len as u64) + 1
}

#[inline]
fn range_of(cell: u64) -> Option<Range<usize>> {
    let packed = cell.checked_sub(1)?;
    let start = (packed >> LENGTH_BITS) as usize;
    Some(start..start + (packed & ((1 << LENGTH_BITS) - 1)) as usize)
}

/// A place among [`RECENT`] for a number.
#[inline]
pub(super) fn recent_slot(number: u64) -> usize {
    (number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT.ilog2())) as usize
}

impl Cell for u64 {
    /// The top bit is dropped: SQL has no place for it.
    #[inline]
    fn write(&self, batch: &mut Batch) {
        batch.put((self & i64::MAX as u64) + 1);
    }
}

impl Cell for u32 {
    #[inline]
    fn write(&self, batch: &mut Batch) {
        u64::from(*self).write(batch);
    }
}

impl Cell for bool {
    #[inline]
    fn write(&self, batch: &mut Batch) {
        u64::from(*self).write(batch);
    }
}

impl Cell for &str {
    fn write(&self, batch: &mut Batch) {
        let bytes = self.as_bytes();
        let ending = bytes
            .last_chunk()
            .map_or_else(|| bytes.last().map_or(0, |&last| last.into()), |&last| u64::from_le_bytes(last));
        let recent = &mut batch.recent[recent_slot(ending ^ (bytes.len() as u64) << 20)];
        if range_of(*recent).and_then(|range| batch.text.as_bytes().get(range)) != Some(bytes) {
            *recent = cell_of(batch.text.len(), self.len());
            batch.text.push_str(self);
        }
        let cell = *recent;
        batch.put(cell);
    }
}

impl Cell for &[u8] {
    fn write(&self, batch: &mut Batch) {
        batch.put(cell_of(batch.bytes.len(), self.len()));
        batch.bytes.extend_from_slice(self);
    }
}

impl Cell for &Compressed {
    fn write(&self, batch: &mut Batch) {
        self.0.as_slice().write(batch);
    }
}

impl<T: Cell> Cell for Option<T> {
    #[inline]
    fn write(&self, batch: &mut Batch) {
        match self {
            Some(cell) => cell.write(batch),
            None => batch.put(0),
        }
    }
}
