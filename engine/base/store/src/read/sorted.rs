//! Sorts rows that no index gives in order. It compares their codes, and decodes text only to merge segments.

use super::select::Rows;
use super::view::{Row, View};
use crate::declare::{ColumnId, Encoding, Source};
use crate::error::Result;
use crate::memory::Held;
use crate::value::Value;

/// Orders cells as their values do, but for texts of different segments, whose dictionaries are apart.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// The segment of a text's dictionary, from 1. It is 0 for a number and for NULL.
    dictionary: u32,
    code: u64,
}

type Entry = (Key, Row);

impl<'s> View<'s> {
    /// Whether a column, or the one that it is looked up from, is stored as codes that are in the order of its values.
    pub fn has_ordered_codes(self, column: ColumnId) -> bool {
        let source = self.table().origin(column).source;
        matches!(source, Source::Stored(Encoding::Integer | Encoding::Hundredths | Encoding::Dictionary, _))
    }

    /// Sorts rows by a column for which [`View::has_ordered_codes`] holds, with the least value first.
    pub(super) fn sort(self, rows: impl Iterator<Item = Result<Row>>, column: ColumnId) -> Result<Rows<'s>> {
        let mut held = Held::default();
        let mut entries = Vec::new();
        for row in rows {
            let row = row?;
            entries.push((self.key(row, column)?, row));
            // The sort needs as much room again.
            held.grow_to(2 * entries.capacity() * size_of::<Entry>())?;
        }
        entries.sort_by_key(|&(key, _)| key);
        let texts = &entries[entries.partition_point(|(key, _)| key.dictionary == 0)..];
        if texts.first().zip(texts.last()).is_some_and(|(first, last)| first.0.dictionary != last.0.dictionary) {
            entries = self.merge_dictionaries(&entries, column)?;
        }
        Ok(Box::new(entries.into_iter().map(move |(_, row)| {
            let _counted_until_the_end = &held;
            Ok(row)
        })))
    }

    fn key(self, row: Row, column: ColumnId) -> Result<Key> {
        match self.table().column(column).source {
            Source::Via { key, column } => {
                self.follow(row, key)?.map_or(Ok(Key::default()), |(view, row)| view.key(row, column))
            }
            source => {
                let code = self.part(row).code(column, row.index)?;
                let is_text = code > 0 && matches!(source, Source::Stored(Encoding::Dictionary, _));
                Ok(Key { dictionary: if is_text { row.segment + 1 } else { 0 }, code })
            }
        }
    }

    /// Takes entries in the order of their keys, and reads one value for each key.
    fn merge_dictionaries(self, entries: &[Entry], column: ColumnId) -> Result<Vec<Entry>> {
        let mut reader = self.reader(column)?;
        let mut held = Held::default();
        let mut groups: Vec<(Value, &[Entry])> = Vec::new();
        for group in entries.chunk_by(|a, b| a.0 == b.0) {
            let value = reader.get(group[0].1)?.clone();
            held.add(value.size() + size_of::<&[Entry]>())?;
            groups.push((value, group));
        }
        let is_caseless = self.table().is_caseless(column);
        groups.sort_by(|(a, _), (b, _)| a.compare(b, is_caseless));
        Ok(groups.into_iter().flat_map(|(_, group)| group).copied().collect())
    }
}
