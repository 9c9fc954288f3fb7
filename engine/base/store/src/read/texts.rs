//! Reads compressed cells, whole or in part.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::view::{Row, View};
use crate::declare::ColumnId;
use crate::error::Result;
use crate::value::{Compressed, decompress, frames};

const CACHED_FRAMES: usize = 64;

/// Decompressed frames by their offsets in the file, most recently used first.
#[derive(Default)]
pub(super) struct FrameCache(Mutex<VecDeque<(u64, Arc<String>)>>);

impl FrameCache {
    fn get(&self, offset: u64, frame: &[u8]) -> Option<Arc<String>> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut texts = lock();
        let text = match texts.iter().position(|(each, _)| *each == offset).and_then(|at| texts.remove(at)) {
            Some((_, text)) => text,
            None => {
                drop(texts);
                let text = Arc::new(decompress(frame)?);
                texts = lock();
                text
            }
        };
        texts.truncate(CACHED_FRAMES - 1);
        texts.push_front((offset, text.clone()));
        Some(text)
    }
}

impl View<'_> {
    /// A copy of a compressed cell, which may outlive the snapshot.
    pub fn compressed(self, row: Row, column: ColumnId) -> Result<Option<Compressed>> {
        Ok(self.bytes(row, column)?.map(|frames| Compressed(frames.to_vec())))
    }

    /// A compressed cell, decompressed afresh: for a pass over many rows.
    pub fn long_text(self, row: Row, column: ColumnId) -> Result<Option<String>> {
        let malformed = || self.part(row).region.malformed();
        self.bytes(row, column)?.map(|frames| decompress(frames).ok_or_else(malformed)).transpose()
    }

    /// Some bytes of a compressed cell. Only their frames are decompressed, through a small cache.
    pub fn excerpt(self, row: Row, column: ColumnId, span: Range<u32>) -> Result<Option<String>> {
        let Some(compressed) = self.bytes(row, column)? else { return Ok(None) };
        let part = self.part(row);
        let start = span.start as usize;
        let end = span.end as usize;
        let (offset, malformed, mut excerpt) =
            (part.code(column, row.index)?, || part.region.malformed(), String::new());
        for frame in frames(compressed) {
            let frame = frame.ok_or_else(malformed)?;
            if frame.text.end > start {
                let text = self.snapshot.frames.get(offset + frame.bytes.start as u64, &compressed[frame.bytes]);
                let [from, to] = [start, end].map(|at| at.clamp(frame.text.start, frame.text.end) - frame.text.start);
                excerpt.push_str(text.ok_or_else(malformed)?.get(from..to).unwrap_or_default());
            }
            if frame.text.end >= end {
                break;
            }
        }
        Ok(Some(excerpt))
    }
}
