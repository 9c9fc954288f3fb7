//! Reads a segment's index in a file of format 1, which has no tantivy. Nothing writes this format.
//!
//! | Section | Holds |
//! |---|---|
//! | header | Little-endian `u64`s: the rows of each of [`MOST_TABLES`] tables, then the lengths of the two FSTs |
//! | stems | An FST from a stem to its offset in the lists |
//! | families | An FST set of `root`, a zero byte, `stem` |
//! | statistics | Four bytes for each document |
//! | lists | For each stem, varints: the bytes of its two [`List`]s, then `gap << class_bits \| class` for each document |

use std::path::Path;

use fst::{IntoStreamer, Streamer};
use gyrfalcon_navigate::Edits;
use gyrfalcon_store::{Attachment, Error, Result};
use gyrfalcon_text::varint;

use super::definition::{Definition, MOST_TABLES};
use super::document::{List, Occurrence, STATS_BYTES};
use super::fields::family_prefix;
use super::segment_index::{BLOCK, SegmentIndex, Visitor};

const HEADER_BYTES: usize = (MOST_TABLES + 2) * 8;
/// The most that the two lengths before a stem's lists take.
const LENGTHS_BYTES: usize = 10;

pub(super) struct Format1Index<'s> {
    attachment: &'s Attachment,
    class_bits: u32,
    rows: [u32; MOST_TABLES],
    stems: fst::Map<&'s [u8]>,
    families: fst::Set<&'s [u8]>,
    stats_at: usize,
    lists_at: usize,
}

impl<'s> Format1Index<'s> {
    pub fn open(path: &Path, attachment: &'s Attachment, definition: &Definition) -> Result<Self> {
        let (header, _) = attachment.bytes(0..HEADER_BYTES)?.as_chunks::<8>();
        let number = |at: usize| u64::from_le_bytes(header[at]).min(attachment.len() as u64) as usize;
        let documents: usize = (0..MOST_TABLES).map(number).sum();
        let families_at = HEADER_BYTES + number(MOST_TABLES);
        let stats_at = families_at + number(MOST_TABLES + 1);
        let malformed = |_| Error::damaged(path, "its search index is malformed");
        Ok(Self {
            attachment,
            class_bits: definition.class_bits(),
            rows: std::array::from_fn(|table| number(table) as u32),
            stems: fst::Map::new(attachment.bytes(HEADER_BYTES..families_at)?).map_err(malformed)?,
            families: fst::Set::new(attachment.bytes(families_at..stats_at)?).map_err(malformed)?,
            stats_at,
            lists_at: stats_at + documents * STATS_BYTES,
        })
    }

    fn list_bytes(&self, stem: &str, list: List) -> Result<&'s [u8]> {
        let Some(offset) = self.stems.get(stem) else { return Ok(&[]) };
        let start = self.lists_at.saturating_add(offset as usize).min(self.attachment.len());
        let head = self.attachment.bytes(start..self.attachment.len().min(start + LENGTHS_BYTES))?;
        let mut rest = head;
        let main = varint::take(&mut rest).unwrap_or_default() as u32;
        let details = varint::take(&mut rest).unwrap_or_default() as u32;
        let main_at = start + head.len() - rest.len();
        let details_at = main_at + main as usize;
        self.attachment.bytes(match list {
            List::Main => main_at..details_at,
            List::Details => details_at..details_at + details as usize,
        })
    }
}

impl SegmentIndex for Format1Index<'_> {
    fn rows(&self) -> [u32; MOST_TABLES] {
        self.rows
    }

    fn stats_at(&self) -> usize {
        self.stats_at
    }

    fn most_occurrences(&self, stem: &str, list: List) -> Result<usize> {
        Ok(self.list_bytes(stem, list)?.len())
    }

    fn occurrences(&self, stem: &str, list: List, visit: Visitor<[Occurrence]>) -> Result<()> {
        let mut bytes = self.list_bytes(stem, list)?;
        let mut block = [Occurrence::default(); BLOCK];
        let mut document = 0u32;
        loop {
            let mut len = 0;
            while len < BLOCK
                && let Some(number) = varint::take(&mut bytes).map(|number| number as u32)
            {
                document = document.saturating_add(number >> self.class_bits);
                block[len] = Occurrence::new(document, (number & ((1 << self.class_bits) - 1)) as u8);
                len += 1;
            }
            if len == 0 || visit(&block[..len])?.is_break() {
                return Ok(());
            }
        }
    }

    fn stems(&self, prefix: &str, visit: Visitor<str>) -> Result<()> {
        let mut stems = self.stems.range().ge(prefix).into_stream();
        while let Some((stem, _)) = stems.next().filter(|(stem, _)| stem.starts_with(prefix.as_bytes())) {
            if visit(&String::from_utf8_lossy(stem))?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn stems_within(&self, edits: &Edits) -> Result<Vec<(String, usize)>> {
        Ok(edits.keys_of(self.stems.as_fst()))
    }

    fn family(&self, root: &str) -> Result<Vec<String>> {
        let prefix = family_prefix(root);
        let mut keys = self.families.range().ge(&prefix).into_stream();
        let mut stems = Vec::new();
        while let Some(stem) = keys.next().and_then(|key| key.strip_prefix(prefix.as_bytes())) {
            stems.push(String::from_utf8_lossy(stem).into_owned());
        }
        Ok(stems)
    }
}
