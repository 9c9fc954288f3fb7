//! What a generation consists of. These types, in postcard's encoding, are the stored manifest:
//! a change to them needs a new format version.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Manifest {
    /// Oldest first.
    pub segments: Vec<SegmentEntry>,
    /// For each table with ids, the first that was never used.
    pub next_ids: BTreeMap<String, u64>,
    /// The manifest before this one and its checksum, through which `verify` reaches the bytes no longer in use.
    pub previous: Option<(Extent, u64)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SegmentEntry {
    pub region: RegionEntry,
    pub tables: Vec<TableEntry>,
    pub attachments: BTreeMap<String, RegionEntry>,
}

impl SegmentEntry {
    pub fn live_rows(&self) -> u64 {
        self.tables.iter().map(|table| u64::from(table.live_rows())).sum()
    }

    /// Its columns, then its attachments.
    pub fn regions(&self) -> impl Iterator<Item = RegionEntry> {
        [self.region].into_iter().chain(self.attachments.values().copied())
    }
}

/// Bytes of the file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Extent {
    pub offset: u64,
    pub len: u64,
}

impl Extent {
    pub fn end(self) -> u64 {
        self.offset.saturating_add(self.len)
    }
}

/// Bytes with a checksum for each block.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct RegionEntry {
    pub data: Extent,
    pub checksums: Extent,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TableEntry {
    pub name: String,
    pub rows: u32,
    /// Tombstones: rows that a later generation removed. Sorted and disjoint.
    pub dead: Vec<Range<u32>>,
    pub columns: Vec<ColumnEntry>,
}

impl TableEntry {
    pub fn live_rows(&self) -> u32 {
        self.rows.saturating_sub(self.dead.iter().map(|range| range.len() as u32).sum())
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct ColumnEntry {
    pub name: String,
    /// For each row, 0 for NULL, or one more than its number, dictionary position or blob offset.
    pub codes: Packed,
    pub dictionary: Option<Dictionary>,
    pub blob_lengths: Option<Packed>,
    pub postings: Option<Postings>,
}

/// An array of integers.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Packed {
    /// `first`, `first + step`, and so on.
    Linear { len: u32, first: u64, step: u64 },
    /// Bit-packed blocks; both fields are offsets in the file.
    Blocks { len: u32, headers: u64, bits: u64 },
}

/// Sorted, front-coded strings.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Dictionary {
    pub len: u32,
    pub is_caseless: bool,
    pub bytes: u64,
    /// Where each bucket starts in `bytes`, and where the last one ends.
    pub buckets: Packed,
    /// FSTs from folded text to its first position, each with the position it starts at.
    pub name_maps: Vec<(u32, Extent)>,
}

/// A column's rows, in the order of their codes.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Postings {
    /// The codes that `starts` is for, ascending, NULL aside. A dense range may include unused ones.
    pub keys: Packed,
    /// Where each key's rows start in `rows`, and where the last one's end. NULLs come before the first.
    pub starts: Packed,
    pub rows: Packed,
    pub distinct: u32,
}
