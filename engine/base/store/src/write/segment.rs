//! Gathers batches into columns, and writes the columns out.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::batch::{Batch, RECENT, Tiles, recent_slot};
use super::sink::Sink;
use crate::column::dictionary::{DictionaryBuilder, SealedDictionary};
use crate::column::packed::{PackedBuilder, Sealed};
use crate::column::postings::SealedPostings;
use crate::declare::{Column, ColumnId, Encoding, Fill, Source, Table};
use crate::error::Result;
use crate::manifest::{ColumnEntry, TableEntry};

pub(crate) struct SegmentBuilder {
    pub(super) tables: Vec<TableBuilder>,
}

pub(super) struct TableBuilder {
    pub table: &'static Table,
    pub rows: u32,
    pub columns: Vec<ColumnBuilder>,
}

pub(super) struct ColumnBuilder {
    pub id: ColumnId,
    column: &'static Column,
    encoding: Encoding,
    fill: Fill,
    /// Its place among a record's cells.
    cell: usize,
    pub codes: PackedBuilder,
    pub dictionary: DictionaryBuilder,
    blob_lengths: PackedBuilder,
    next_id: u64,
}

/// The cells that each batch has for one table.
type Chunks<'b> = Vec<(&'b Batch, &'b Tiles)>;

impl SegmentBuilder {
    pub fn new(tables: &[&'static Table], next_ids: &BTreeMap<String, u64>) -> Self {
        let next_id = |table: &Table| next_ids.get(table.name).copied().unwrap_or(1);
        Self { tables: tables.iter().map(|table| TableBuilder::new(table, next_id(table))).collect() }
    }

    pub fn rows(&self, table: &Table) -> u32 {
        self.tables.iter().find(|builder| std::ptr::eq(builder.table, table)).map_or(0, |builder| builder.rows)
    }

    pub fn total_rows(&self) -> u64 {
        self.tables.iter().map(|builder| u64::from(builder.rows)).sum()
    }

    pub fn drop_empty_tables(&mut self) {
        self.tables.retain(|builder| builder.rows > 0);
    }

    pub fn append(&mut self, batches: &[Batch], sink: &mut Sink) -> Result<()> {
        let mut chunks: Vec<Chunks> = vec![Vec::new(); self.tables.len()];
        for batch in batches {
            for tiles @ &Tiles { table, .. } in batch.tables() {
                let position = self.tables.iter().position(|builder| std::ptr::eq(builder.table, table));
                debug_assert!(position.is_some(), "the writer was not given the table {}", table.name);
                position.into_iter().for_each(|position| chunks[position].push((batch, tiles)));
            }
        }
        let next_ids: Vec<_> = self.tables.iter().map(|builder| (builder.table, builder.next_id())).collect();
        let mut blobs = Vec::new();
        let mut others = Vec::new();
        for (TableBuilder { rows, columns, .. }, chunks) in self.tables.iter_mut().zip(&chunks) {
            *rows += chunks.iter().map(|(_, tiles)| tiles.rows as u32).sum::<u32>();
            for column in columns.iter_mut().filter(|_| !chunks.is_empty()) {
                if let (Fill::Sibling, Some(referred)) = (column.fill, column.column.refers) {
                    let first = next_ids.iter().find(|(table, _)| std::ptr::eq(*table, referred));
                    column.append_siblings(chunks, batches, referred, first.map_or(1, |(_, id)| *id));
                    continue;
                }
                if column.is_blob() { &mut blobs } else { &mut others }.push((column, chunks));
            }
        }
        let write_blobs = || blobs.into_iter().try_for_each(|(column, chunks)| column.append_blobs(chunks, sink));
        let encode = || others.into_par_iter().with_max_len(1).for_each(|(column, chunks)| column.append(chunks));
        rayon::join(write_blobs, encode).0
    }

    pub fn finish(self, sink: &mut Sink, next_ids: &mut BTreeMap<String, u64>) -> Result<Vec<TableEntry>> {
        for TableBuilder { table, columns, .. } in &self.tables {
            let ids = columns.iter().filter(|builder| builder.column.is_id);
            next_ids.extend(ids.map(|builder| (table.name.to_owned(), builder.next_id)));
        }
        let mut tables = Vec::new();
        let mut columns = Vec::new();
        for TableBuilder { table, rows, columns: own } in self.tables {
            columns.extend(own.into_iter().map(|column| (tables.len(), column)));
            tables.push(TableEntry { name: table.name.to_owned(), rows, dead: Vec::new(), columns: Vec::new() });
        }
        // Name maps take the longest, so they must not be left to the end.
        columns.sort_by_key(|&(table, ref builder)| Reverse((builder.column.has_name_map, tables[table].rows)));
        // Each column is written and freed as soon as it is sealed, so its place in the file depends on timing.
        let sink = Mutex::new(sink);
        let write = |(table, builder): (usize, ColumnBuilder)| {
            let column = builder.id.0;
            let sealed = builder.seal();
            let entry = sealed.write(&mut sink.lock().unwrap_or_else(PoisonError::into_inner))?;
            Ok((table, column, entry))
        };
        let mut written = columns.into_iter().par_bridge().map(write).collect::<Result<Vec<_>>>()?;
        written.sort_unstable_by_key(|&(table, column, _)| (table, column));
        for (table, _, entry) in written {
            tables[table].columns.push(entry);
        }
        Ok(tables)
    }
}

impl TableBuilder {
    fn new(table: &'static Table, next_id: u64) -> Self {
        let mut columns = Vec::new();
        let mut width = 0;
        for (id, column) in table.column_ids().zip(table.columns) {
            if let Source::Stored(encoding, fill) = column.source {
                columns.push(ColumnBuilder {
                    id,
                    column,
                    encoding,
                    fill,
                    cell: width,
                    codes: Default::default(),
                    dictionary: Default::default(),
                    blob_lengths: Default::default(),
                    next_id,
                });
                width += usize::from(matches!(fill, Fill::Record | Fill::Sibling));
            }
        }
        Self { table, rows: 0, columns }
    }

    fn next_id(&self) -> u64 {
        self.columns.iter().find(|builder| builder.column.is_id).map_or(1, |builder| builder.next_id)
    }
}

impl ColumnBuilder {
    pub fn is_blob(&self) -> bool {
        matches!(self.encoding, Encoding::Compressed | Encoding::Bytes)
    }

    fn append(&mut self, chunks: &Chunks) {
        if self.encoding == Encoding::Dictionary {
            return self.append_texts(chunks);
        }
        let buffer = &mut Vec::new();
        for &(batch, tiles) in chunks {
            match self.fill {
                Fill::Owner => (0..tiles.rows).for_each(|_| self.push_number(u64::from(batch.owner) + 1)),
                Fill::Serial => (0..tiles.rows).for_each(|_| self.push_number(self.next_id + 1)),
                Fill::Record | Fill::Sibling => {
                    tiles.column(self.cell, buffer).iter().for_each(|&cell| self.push_number(cell))
                }
            }
        }
    }

    /// `first_id` is the id that the first of the batches' rows of the table referred to will get.
    fn append_siblings(&mut self, chunks: &Chunks, batches: &[Batch], referred: &Table, mut first_id: u64) {
        let buffer = &mut Vec::new();
        let mut chunks = chunks.iter().peekable();
        for batch in batches {
            if let Some((_, tiles)) = chunks.next_if(|(own, _)| std::ptr::eq(*own, batch)) {
                tiles.column(self.cell, buffer).iter().for_each(|&cell| self.push_number(first_id + cell));
            }
            first_id += u64::from(batch.next_sibling(referred));
        }
    }

    #[inline]
    fn push_number(&mut self, code: u64) {
        self.next_id = self.next_id.max(code);
        self.codes.push(code);
    }

    fn append_texts(&mut self, chunks: &Chunks) {
        // A chunk's number and a cell of it, with the cell's code. NULL's is 0, so an empty slot is right too.
        let (mut recent, buffer) = ([(0u32, 0, 0); RECENT], &mut Vec::new());
        for (&(batch, tiles), chunk) in chunks.iter().zip(0..) {
            for &cell in tiles.column(self.cell, buffer) {
                let slot = &mut recent[recent_slot(cell)];
                if (slot.0, slot.1) != (chunk, cell) {
                    *slot = (chunk, cell, batch.text(cell).map_or(0, |text| self.dictionary.intern(text) + 1));
                }
                self.codes.push(slot.2.into());
            }
        }
    }

    fn append_blobs(&mut self, chunks: &Chunks, sink: &mut Sink) -> Result<()> {
        let buffer = &mut Vec::new();
        for (batch, tiles) in chunks {
            tiles.column(self.cell, buffer).iter().try_for_each(|&cell| self.push_blob(batch.bytes(cell), sink))?;
        }
        Ok(())
    }

    pub fn push_blob(&mut self, bytes: Option<&[u8]>, sink: &mut Sink) -> Result<()> {
        let extent = bytes.map(|bytes| sink.put(bytes)).transpose()?;
        self.codes.push(extent.map_or(0, |extent| extent.offset + 1));
        self.blob_lengths.push(extent.map_or(0, |extent| extent.len));
        Ok(())
    }

    fn seal(self) -> SealedColumn {
        let column = self.column;
        let is_blob = self.is_blob();
        let mut codes = self.codes.seal();
        let mut dictionary = None;
        if self.encoding == Encoding::Dictionary {
            let (sorted, positions) = self.dictionary.seal(column.is_caseless, column.has_name_map);
            let recode = |code: u64| code.checked_sub(1).map_or(0, |number| u64::from(positions[number as usize]) + 1);
            (codes, dictionary) = (codes.iter().map(recode).collect(), Some(sorted));
        }
        let postings = column.is_indexed.then(|| SealedPostings::new(&codes));
        SealedColumn { column, codes, dictionary, postings, blob_lengths: is_blob.then(|| self.blob_lengths.seal()) }
    }
}

struct SealedColumn {
    column: &'static Column,
    codes: Sealed,
    dictionary: Option<SealedDictionary>,
    blob_lengths: Option<Sealed>,
    postings: Option<SealedPostings>,
}

impl SealedColumn {
    fn write(&self, sink: &mut Sink) -> Result<ColumnEntry> {
        Ok(ColumnEntry {
            name: self.column.name().to_owned(),
            codes: self.codes.write(sink)?,
            dictionary: self.dictionary.as_ref().map(|dictionary| dictionary.write(sink)).transpose()?,
            blob_lengths: self.blob_lengths.as_ref().map(|lengths| lengths.write(sink)).transpose()?,
            postings: self.postings.as_ref().map(|postings| postings.write(sink)).transpose()?,
        })
    }
}
