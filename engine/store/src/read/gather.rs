//! Decodes a dictionary column for many scattered rows at once.

use std::ops::Range;

use super::view::{Row, View};
use crate::column::dictionary::Bookmark;
use crate::declare::ColumnId;
use crate::error::Result;
use crate::value::{Value, ValueRef};

/// How many strings are fetched before they are decoded.
const RUN: usize = 256;

/// The texts of some rows. Its memory serves again for the next ones.
#[derive(Default)]
pub struct Gathered {
    text: String,
    spans: Vec<Option<Range<usize>>>,
    /// A row's segment and code, then its position.
    order: Vec<(u64, u32)>,
}

impl Gathered {
    /// Reads the cells in the order of the dictionary, in which each is the one before it with a few letters changed.
    pub fn read(&mut self, view: View, column: ColumnId, rows: &[Option<Row>]) -> Result<()> {
        self.text.clear();
        self.spans.clear();
        self.spans.resize(rows.len(), None);
        self.order.clear();
        for (row, at) in rows.iter().zip(0..) {
            if let Some(row) = *row {
                self.order
                    .push((u64::from(row.segment) << 32 | view.part(row).code(column, row.index)? as u32 as u64, at));
            }
        }
        self.order.sort_unstable_by_key(|(key, _)| *key);
        let runs = self.order.chunk_by(|a, b| a.0 >> 32 == b.0 >> 32).flat_map(|in_segment| in_segment.chunks(RUN));
        for run in runs {
            let part = &view.data.parts[(run[0].0 >> 32) as usize];
            if let Some(dictionary) = part.column(column).and_then(|entry| entry.dictionary.as_ref()) {
                dictionary.prefetch(&part.region, run.iter().filter_map(|&(key, _)| (key as u32).checked_sub(1)))?;
            }
            let (mut mark, mut last) = (Bookmark::default(), Value::Null);
            for &(key, at) in run {
                last = part.text(column, (key as u32).into(), &mut mark, last.into_text().unwrap_or_default())?;
                if let Some(text) = last.as_text() {
                    self.spans[at as usize] = Some(self.text.len()..self.text.len() + text.len());
                    self.text.push_str(text);
                }
            }
        }
        Ok(())
    }

    /// The cell of the row at a position.
    #[inline]
    pub fn get(&self, at: usize) -> ValueRef<'_> {
        self.spans.get(at).cloned().flatten().map_or(ValueRef::Null, |span| ValueRef::Text(&self.text[span]))
    }
}
