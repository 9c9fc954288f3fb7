//! One table of a snapshot, across its segments.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::snapshot::Snapshot;
use crate::column::dictionary::Bookmark;
use crate::column::packed::Unpacker;
use crate::column::postings::KeyFilter;
use crate::declare::{ColumnId, Encoding, Source, Table};
use crate::error::Result;
use crate::manifest::{ColumnEntry, Manifest, Packed, Postings};
use crate::region::Region;
use crate::value::Value;

/// Where a row is in a snapshot. Unlike an id, it means nothing in another generation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row {
    /// The number of its segment, from 0.
    pub segment: u32,
    /// Its position among the table's rows in that segment.
    pub index: u32,
}

pub(crate) struct TableData {
    table: &'static Table,
    pub is_stored: bool,
    pub id: Option<ColumnId>,
    live_rows: u64,
    /// One for each segment.
    pub parts: Vec<Part>,
    /// The segments that have live rows.
    pub occupied: Vec<u32>,
}

/// A table's rows in one segment.
pub(crate) struct Part {
    pub segment: u32,
    pub region: Arc<Region>,
    pub rows: u32,
    /// One bit for each row; empty if none is dead.
    dead: Vec<u64>,
    /// By [`ColumnId`]. A column that the file lacks is NULL.
    columns: Vec<Option<ColumnEntry>>,
    /// By [`ColumnId`], in a segment that an update added: most look-ups miss it, and should do so quickly.
    filters: Vec<OnceLock<KeyFilter>>,
}

impl TableData {
    pub fn new(table: &'static Table, manifest: &Manifest, regions: &[Arc<Region>]) -> Self {
        let id = table.column_ids().find(|&column| table.column(column).is_id);
        let mut data = Self { table, is_stored: false, id, live_rows: 0, parts: Vec::new(), occupied: Vec::new() };
        for ((stored, region), segment) in manifest.segments.iter().zip(regions).zip(0..) {
            let mut part = Part {
                segment,
                region: region.clone(),
                rows: 0,
                dead: Default::default(),
                columns: Default::default(),
                filters: Default::default(),
            };
            if let Some(entry) = stored.tables.iter().find(|entry| entry.name == table.name) {
                let stored_as = |name| entry.columns.iter().find(|column| column.name == name).cloned();
                part.columns = table.columns.iter().map(|column| stored_as(column.name())).collect();
                part.rows = entry.rows;
                if segment > 0 {
                    part.filters.resize_with(table.columns.len(), OnceLock::new);
                }
                if !entry.dead.is_empty() {
                    part.dead = vec![0; entry.rows as usize / 64 + 1];
                }
                for row in entry.dead.iter().flat_map(|range| range.start..range.end.min(entry.rows)) {
                    part.dead[row as usize / 64] |= 1 << (row % 64);
                }
                data.is_stored = true;
                data.live_rows += u64::from(entry.live_rows());
                data.occupied.extend(Some(segment).filter(|_| entry.live_rows() > 0));
            }
            data.parts.push(part);
        }
        data
    }
}

impl Part {
    #[inline]
    pub fn column(&self, column: ColumnId) -> Option<&ColumnEntry> {
        self.columns.get(usize::from(column.0))?.as_ref()
    }

    #[inline(always)]
    pub fn code(&self, column: ColumnId, index: u32) -> Result<u64> {
        let Some(entry) = self.column(column) else { return Ok(0) };
        entry.codes.get(&self.region, index)
    }

    /// The value of a dictionary column's code. See `Dictionary::get` for the other arguments.
    #[inline]
    pub fn text<'s>(&'s self, column: ColumnId, code: u64, mark: &mut Bookmark<'s>, last: String) -> Result<Value> {
        let Some(position) = code.checked_sub(1) else {
            *mark = Bookmark::default();
            return Ok(Value::Null);
        };
        let dictionary = self.column(column).and_then(|entry| entry.dictionary.as_ref());
        dictionary
            .ok_or_else(|| self.region.malformed())?
            .get(&self.region, position as u32, mark, last)
            .map(Value::Text)
    }

    pub fn codes_of(&self, column: ColumnId) -> Unpacker<'_> {
        let nulls = Packed::Linear { len: u32::MAX, first: 0, step: 0 };
        Unpacker::new(self.column(column).map_or(nulls, |entry| entry.codes), &self.region)
    }

    /// The row at an index, unless it is dead.
    #[inline]
    pub fn live(&self, index: u32) -> Option<Row> {
        let is_dead = self.dead.get(index as usize / 64).is_some_and(|bits| bits >> (index % 64) & 1 == 1);
        (!is_dead).then_some(Row { segment: self.segment, index })
    }

    /// Where in a column's postings the rows with one code lie.
    #[inline]
    pub fn positions(&self, column: ColumnId, postings: &Postings, code: u64) -> Result<Range<u32>> {
        let filter =
            self.filters.get(usize::from(column.0)).map(|slot| slot.get_or_init(|| postings.filter(&self.region)));
        if filter.is_some_and(|filter| !filter.may_hold(code)) {
            return Ok(0..0);
        }
        postings.positions_of(&self.region, code)
    }

    #[inline]
    fn row_of(&self, column: ColumnId, code: u64) -> Result<Option<Row>> {
        let Some(entry) = self.column(column) else { return Ok(None) };
        if let Packed::Linear { len, first, step: 1 } = entry.codes {
            return Ok(code
                .checked_sub(first)
                .filter(|&index| index < len.into())
                .and_then(|index| self.live(index as u32)));
        }
        let Some(postings) = &entry.postings else { return Ok(None) };
        let position = self.positions(column, postings, code)?.next();
        Ok(position
            .map(|at| postings.rows.get(&self.region, at))
            .transpose()?
            .and_then(|index| self.live(index as u32)))
    }
}

/// A table of a snapshot.
#[derive(Clone, Copy)]
pub struct View<'s> {
    pub(crate) snapshot: &'s Snapshot,
    pub(crate) data: &'s TableData,
}

impl<'s> View<'s> {
    /// The snapshot that it reads.
    pub fn snapshot(self) -> &'s Snapshot {
        self.snapshot
    }

    /// The table that it shows.
    pub fn table(self) -> &'static Table {
        self.data.table
    }

    /// The number of live rows.
    pub fn len(self) -> u64 {
        self.data.live_rows
    }

    /// Whether the table has no live rows.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The number of rows in one segment, dead ones included.
    pub fn rows_in(self, segment: usize) -> u32 {
        self.data.parts.get(segment).map_or(0, |part| part.rows)
    }

    /// Whether the row exists and no update has removed it.
    pub fn is_live(self, row: Row) -> bool {
        self.data
            .parts
            .get(row.segment as usize)
            .is_some_and(|part| row.index < part.rows && part.live(row.index).is_some())
    }

    #[inline]
    pub(crate) fn part(self, row: Row) -> &'s Part {
        &self.data.parts[row.segment as usize]
    }

    pub(crate) fn parts(self) -> impl Iterator<Item = &'s Part> {
        self.data.occupied.iter().map(move |&segment| &self.data.parts[segment as usize])
    }

    /// The part that has all live rows, as after a build.
    pub(crate) fn only_part(self) -> Option<&'s Part> {
        self.parts().next().filter(|_| self.data.occupied.len() == 1)
    }

    /// The live row with an id.
    #[inline]
    pub fn row(self, id: u32) -> Result<Option<Row>> {
        let Some(column) = self.data.id else { return Ok(None) };
        for part in self.parts() {
            if let Some(row) = part.row_of(column, u64::from(id) + 1)? {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// Any cell. To read one column of many rows, a [`crate::Reader`] is faster.
    pub fn value(self, row: Row, column: ColumnId) -> Result<Value> {
        match self.table().column(column).source {
            Source::Stored(encoding, _) => self.decode(row, column, encoding),
            Source::Computed(compute) => compute(self, row),
            Source::Via { key, column } => {
                self.follow(row, key)?.map_or(Ok(Value::Null), |(view, row)| view.value(row, column))
            }
        }
    }

    /// A text cell.
    pub fn text(self, row: Row, column: ColumnId) -> Result<Option<String>> {
        self.value(row, column).map(Value::into_text)
    }

    /// A whole-number cell that fits an id, a line or an offset.
    #[inline]
    pub fn number(self, row: Row, column: ColumnId) -> Result<Option<u32>> {
        Ok(match self.table().column(column).source {
            Source::Stored(Encoding::Integer, _) => {
                self.part(row).code(column, row.index)?.checked_sub(1).map(|n| n as u32)
            }
            _ => self.value(row, column)?.as_integer().map(|n| n as u32),
        })
    }

    /// A key that sorts rows as a stored text column keeps them. In that order a [`crate::Reader`] decodes least.
    #[inline]
    pub fn stored_order(self, row: Row, column: ColumnId) -> Result<u64> {
        Ok(u64::from(row.segment) << 32 | self.part(row).code(column, row.index)?)
    }

    /// Whether a boolean cell is 1.
    pub fn flag(self, row: Row, column: ColumnId) -> Result<bool> {
        Ok(self.number(row, column)? == Some(1))
    }

    /// The row that a reference cell names.
    #[inline]
    pub fn follow(self, row: Row, key: ColumnId) -> Result<Option<(View<'s>, Row)>> {
        let Some((table, id)) = self.table().column(key).refers.zip(self.number(row, key)?) else { return Ok(None) };
        let target = self.snapshot.table(table)?;
        Ok(target.row(id)?.map(|row| (target, row)))
    }

    /// A bytes cell, or the zstd frames of a compressed one.
    pub fn bytes(self, row: Row, column: ColumnId) -> Result<Option<&'s [u8]>> {
        let part = self.part(row);
        let lengths = part.column(column).and_then(|entry| entry.blob_lengths);
        let Some((lengths, offset)) = lengths.zip(part.code(column, row.index)?.checked_sub(1)) else {
            return Ok(None);
        };
        part.region.bytes(offset, lengths.get(&part.region, row.index)?).map(Some)
    }

    /// The FSTs of a column with a name map. Their keys are its folded values, those of dead rows included.
    pub fn name_maps(self, column: ColumnId) -> impl Iterator<Item = Result<fst::Map<&'s [u8]>>> {
        let dictionaries = self.parts().filter_map(move |part| Some((part, part.column(column)?.dictionary.as_ref()?)));
        dictionaries
            .flat_map(|(part, names)| (0..names.name_maps.len()).map(move |shard| names.name_map(&part.region, shard)))
    }

    /// Visits the live rows with their codes in some stored columns, which is the quickest pass over a table.
    ///
    /// NULL's code is 0. Within a segment, rows have the same code if they have the same value, byte for byte.
    #[inline]
    pub fn for_each_coded<const N: usize>(
        self,
        columns: [ColumnId; N],
        mut visit: impl FnMut(Row, [u64; N]),
    ) -> Result<()> {
        for part in self.parts() {
            let mut unpackers = columns.map(|column| part.codes_of(column));
            for row in (0..part.rows).filter_map(|index| part.live(index)) {
                let mut codes = [0; N];
                for (code, unpacker) in codes.iter_mut().zip(&mut unpackers) {
                    *code = unpacker.get(row.index)?;
                }
                visit(row, codes);
            }
        }
        Ok(())
    }

    /// Visits the distinct values of a stored text column: once for each segment, those of dead rows included.
    pub fn for_each_distinct(self, column: ColumnId, mut visit: impl FnMut(&str)) -> Result<()> {
        self.parts().try_for_each(|part| match part.column(column).and_then(|entry| entry.dictionary.as_ref()) {
            Some(dictionary) => dictionary.scan(&part.region, 0..dictionary.len, |_, text| visit(text)),
            None => Ok(()),
        })
    }

    #[inline]
    pub(crate) fn decode(self, row: Row, column: ColumnId, encoding: Encoding) -> Result<Value> {
        let part = self.part(row);
        let code = part.code(column, row.index)?;
        Ok(match encoding {
            _ if code == 0 => Value::Null,
            Encoding::Integer => Value::Integer((code - 1) as i64),
            Encoding::Hundredths => Value::Real((code - 1) as f64 / 100.0),
            Encoding::Dictionary => part.text(column, code, &mut Bookmark::default(), String::new())?,
            Encoding::Compressed => self.long_text(row, column)?.into(),
            Encoding::Bytes => Value::Null,
        })
    }
}
