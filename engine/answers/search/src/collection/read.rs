//! A collection across the segments of a snapshot, read in place. Only live rows show.

use std::ops::{ControlFlow, Range};

use fst::{IntoStreamer, Streamer};
use gyrfalcon_store::{Attachment, Error, Result, Row, Snapshot, View};

use super::{CARD_BYTES, Card, HEADER_BYTES, List, MOST_TABLES, Posting, Schema};

/// The documents of one segment.
struct Part<'s> {
    segment: u32,
    attachment: &'s Attachment,
    /// The number, among all segments, of each table's first document, and of the one after the last.
    starts: [u32; MOST_TABLES + 1],
    terms: fst::Map<&'s [u8]>,
    families: fst::Set<&'s [u8]>,
    cards_at: usize,
    postings_at: usize,
}

impl Part<'_> {
    fn documents(&self) -> Range<u32> {
        self.starts[0]..self.starts[MOST_TABLES]
    }

    fn place(&self, document: u32) -> (usize, Row) {
        let table = self.starts[1..MOST_TABLES].iter().filter(|&&start| start <= document).count();
        (table, Row { segment: self.segment, index: document - self.starts[table] })
    }
}

pub(crate) struct Collection<'s> {
    pub snapshot: &'s Snapshot,
    pub schema: &'static Schema,
    views: Vec<View<'s>>,
    parts: Vec<Part<'s>>,
    /// The number of live documents.
    pub live: u64,
    has_dead: bool,
}

impl<'s> Collection<'s> {
    pub fn open(snapshot: &'s Snapshot, schema: &'static Schema) -> Result<Self> {
        let views = schema.tables.iter().map(|table| snapshot.table(table)).collect::<Result<Vec<_>>>()?;
        let (mut parts, mut documents) = (Vec::new(), 0);
        for segment in 0..snapshot.segment_count() {
            if let Some(attachment) = crate::build::attachment(snapshot, segment, schema.attachment) {
                let part = open_part(attachment, segment as u32, documents)?;
                let part = part.ok_or_else(|| Error::damaged(snapshot.path(), "its search index is malformed"))?;
                documents = part.documents().end;
                parts.push(part);
            }
        }
        let live = views.iter().map(|view| view.len()).sum();
        if live > u64::from(documents) {
            return Err(Error::damaged(snapshot.path(), "some of its rows have no search index"));
        }
        Ok(Self { snapshot, schema, views, parts, live, has_dead: live != u64::from(documents) })
    }

    /// The document numbers of each segment.
    pub fn ranges(&self) -> impl Iterator<Item = Range<u32>> {
        self.parts.iter().map(Part::documents)
    }

    fn part_of(&self, document: u32) -> &Part<'s> {
        &self.parts[self.parts.partition_point(|part| part.documents().end <= document)]
    }

    /// The table and row of a document that a posting gave.
    pub fn row(&self, document: u32) -> (View<'s>, Row) {
        let (table, row) = self.part_of(document).place(document);
        (self.views[table], row)
    }

    pub fn document(&self, view: View, row: Row) -> Option<u32> {
        let table = self.views.iter().position(|each| std::ptr::eq(each.table(), view.table()))?;
        let part = self.parts.iter().find(|part| part.segment == row.segment)?;
        Some(part.starts[table] + row.index).filter(|&document| document < part.starts[table + 1])
    }

    /// The encoded cards of some documents of one segment.
    pub fn cards(&self, documents: Range<u32>) -> Result<&'s [[u8; CARD_BYTES]]> {
        let part = self.part_of(documents.start);
        let start = part.cards_at + (documents.start - part.starts[0]) as usize * CARD_BYTES;
        Ok(part.attachment.bytes(start..start + documents.len() * CARD_BYTES)?.as_chunks().0)
    }

    pub fn card(&self, document: u32) -> Result<Card> {
        Ok(self.cards(document..document + 1)?.first().copied().map(Card::decode).unwrap_or_default())
    }

    /// The live documents that have a stem, ascending.
    pub fn postings(&self, stem: &str, list: List) -> Result<Vec<Posting>> {
        let mut postings = Vec::new();
        for part in &self.parts {
            let bytes = list_bytes(part, stem, list)?;
            postings.reserve(bytes.len());
            let _ = self.decode(part, bytes, |posting| {
                postings.push(posting);
                ControlFlow::Continue(())
            });
        }
        Ok(postings)
    }

    /// Whether a live document has a stem.
    pub fn has(&self, stem: &str) -> Result<bool> {
        for part in &self.parts {
            for list in [List::Main, List::Details] {
                if self.decode(part, list_bytes(part, stem, list)?, |_| ControlFlow::Break(())).is_break() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    #[inline]
    fn decode(
        &self,
        part: &Part,
        mut bytes: &[u8],
        mut visit: impl FnMut(Posting) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (bits, Range { start: mut document, end }) = (self.schema.class_bits(), part.documents());
        while let Some(number) = take_varint(&mut bytes) {
            document = document.saturating_add(number >> bits);
            if document >= end {
                break;
            }
            if !self.has_dead || self.is_live(part, document) {
                visit(Posting::new(document, (number & ((1 << bits) - 1)) as u8))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn is_live(&self, part: &Part, document: u32) -> bool {
        let (table, row) = part.place(document);
        self.views.get(table).is_some_and(|view| view.is_live(row))
    }

    /// The stems with a root, sorted. Those of dead rows are included.
    pub fn family(&self, root: &str) -> Vec<String> {
        let (from, to, mut stems) = ([root, "\0"].concat(), [root, "\x01"].concat(), Vec::new());
        for part in &self.parts {
            let mut keys = part.families.range().ge(&from).lt(&to).into_stream();
            while let Some(key) = keys.next() {
                stems.push(String::from_utf8_lossy(&key[from.len()..]).into_owned());
            }
        }
        stems.sort_unstable();
        stems.dedup();
        stems
    }

    /// The stems of each segment. Those of dead rows are included.
    pub fn dictionaries(&self) -> impl Iterator<Item = &fst::Map<&'s [u8]>> {
        self.parts.iter().map(|part| &part.terms)
    }
}

/// `None` if the bytes are not a collection.
fn open_part(attachment: &Attachment, segment: u32, first: u32) -> Result<Option<Part<'_>>> {
    let (header, _) = attachment.bytes(0..HEADER_BYTES)?.as_chunks::<8>();
    let number = |at: usize| u64::from_le_bytes(header[at]).min(attachment.len() as u64) as usize;
    let mut starts = [first; MOST_TABLES + 1];
    for table in 0..MOST_TABLES {
        starts[table + 1] = starts[table].saturating_add(number(table) as u32);
    }
    let families_at = HEADER_BYTES + number(MOST_TABLES);
    let cards_at = families_at + number(MOST_TABLES + 1);
    let postings_at = cards_at + (starts[MOST_TABLES] - first) as usize * CARD_BYTES;
    let terms = fst::Map::new(attachment.bytes(HEADER_BYTES..families_at)?).ok();
    let families = fst::Set::new(attachment.bytes(families_at..cards_at)?).ok();
    let part = |(terms, families)| Part { segment, attachment, starts, terms, families, cards_at, postings_at };
    Ok(terms.zip(families).map(part))
}

fn list_bytes<'s>(part: &Part<'s>, stem: &str, list: List) -> Result<&'s [u8]> {
    let Some(offset) = part.terms.get(stem) else { return Ok(&[]) };
    let start = part.postings_at.saturating_add(offset as usize).min(part.attachment.len());
    let head = part.attachment.bytes(start..part.attachment.len().min(start + 10))?;
    let mut rest = head;
    let [main, details] = [(); 2].map(|()| take_varint(&mut rest).unwrap_or(0) as usize);
    let start = start + head.len() - rest.len();
    part.attachment.bytes(match list {
        List::Main => start..start + main,
        List::Details => start + main..start + main + details,
    })
}

#[inline]
fn take_varint(bytes: &mut &[u8]) -> Option<u32> {
    let (mut number, mut shift) = (0, 0);
    loop {
        let (&byte, rest) = bytes.split_first()?;
        *bytes = rest;
        number |= u32::from(byte & 0x7f).wrapping_shl(shift);
        if byte < 0x80 {
            return Some(number);
        }
        shift = shift.wrapping_add(7);
    }
}
