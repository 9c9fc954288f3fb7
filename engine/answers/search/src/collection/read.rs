//! A collection across the segments of a snapshot, read in place. Only live rows show.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use gyrfalcon_navigate::Edits;
use gyrfalcon_store::{Attachment, Error, Result, Row, Snapshot, View};

use super::definition::{Definition, MOST_TABLES};
use super::document::{DocumentStats, List, Occurrence, STATS_BYTES};
use super::format1::Format1Index;
use super::format2::TantivyIndex;
use super::segment_index::SegmentIndex;

/// The documents of one segment.
struct Part<'s> {
    segment: u32,
    attachment: &'s Attachment,
    index: Arc<dyn SegmentIndex + Send + Sync + 's>,
    /// The number, among all segments, of each table's first document, and of the one after the last.
    starts: [u32; MOST_TABLES + 1],
}

impl<'s> Part<'s> {
    /// `None` if the segment has no document of the collection. `first` is the number that its first one gets.
    fn open(snapshot: &'s Snapshot, definition: &Definition, segment: usize, first: u32) -> Result<Option<Self>> {
        let new = |attachment, index: Arc<dyn SegmentIndex + Send + Sync + 's>| {
            let mut starts = [first; MOST_TABLES + 1];
            for (table, rows) in index.rows().into_iter().enumerate() {
                starts[table + 1] = starts[table].saturating_add(rows);
            }
            Some(Self { segment: segment as u32, attachment, index, starts })
        };
        if let Some(attachment) = snapshot.attachment(segment, definition.attachment) {
            let key = format!("{} of segment {segment}", definition.attachment);
            Ok(new(attachment, snapshot.kept(&key, || TantivyIndex::open(snapshot.path(), attachment, definition))?))
        } else if let Some(attachment) = snapshot.attachment(segment, definition.format1_attachment) {
            Ok(new(attachment, Arc::new(Format1Index::open(snapshot.path(), attachment, definition)?)))
        } else {
            Ok(None)
        }
    }

    fn documents(&self) -> Range<u32> {
        self.starts[0]..self.starts[MOST_TABLES]
    }

    /// The position of a document's table in the definition, and its row.
    fn place(&self, document: u32) -> (usize, Row) {
        let table = self.starts[1..MOST_TABLES].iter().filter(|&&start| start <= document).count();
        (table, Row { segment: self.segment, index: document - self.starts[table] })
    }
}

pub(crate) struct Collection<'s> {
    pub snapshot: &'s Snapshot,
    pub definition: &'static Definition,
    views: Vec<View<'s>>,
    parts: Vec<Part<'s>>,
    /// The number of live documents.
    pub live: u64,
    has_dead: bool,
}

impl<'s> Collection<'s> {
    pub fn open(snapshot: &'s Snapshot, definition: &'static Definition) -> Result<Self> {
        let views = definition.tables.iter().map(|table| snapshot.table(table)).collect::<Result<Vec<_>>>()?;
        let mut parts = Vec::new();
        let mut documents = 0;
        for segment in 0..snapshot.segment_count() {
            if let Some(part) = Part::open(snapshot, definition, segment, documents)? {
                documents = part.documents().end;
                parts.push(part);
            }
        }
        let live = views.iter().map(|view| view.len()).sum();
        if live > u64::from(documents) {
            return Err(Error::damaged(snapshot.path(), "some of its rows have no search index"));
        }
        Ok(Self { snapshot, definition, views, parts, live, has_dead: live != u64::from(documents) })
    }

    /// The document numbers of each segment.
    pub fn ranges(&self) -> impl Iterator<Item = Range<u32>> {
        self.parts.iter().map(Part::documents)
    }

    fn part_of(&self, document: u32) -> &Part<'s> {
        &self.parts[self.parts.partition_point(|part| part.documents().end <= document)]
    }

    /// The table and row of a document that this collection gave.
    pub fn row(&self, document: u32) -> (View<'s>, Row) {
        let (table, row) = self.part_of(document).place(document);
        (self.views[table], row)
    }

    pub fn document(&self, view: View, row: Row) -> Option<u32> {
        let table = self.views.iter().position(|each| std::ptr::eq(each.table(), view.table()))?;
        let part = self.parts.iter().find(|part| part.segment == row.segment)?;
        Some(part.starts[table] + row.index).filter(|&document| document < part.starts[table + 1])
    }

    /// The encoded statistics of some documents of one segment.
    pub fn encoded_stats(&self, documents: Range<u32>) -> Result<&'s [[u8; STATS_BYTES]]> {
        let part = self.part_of(documents.start);
        let start = part.index.stats_at() + (documents.start - part.starts[0]) as usize * STATS_BYTES;
        Ok(part.attachment.bytes(start..start + documents.len() * STATS_BYTES)?.as_chunks().0)
    }

    pub fn stats(&self, document: u32) -> Result<DocumentStats> {
        Ok(self.encoded_stats(document..document + 1)?.first().copied().map(DocumentStats::decode).unwrap_or_default())
    }

    /// The occurrences of a stem in live documents, ascending.
    pub fn occurrences(&self, stem: &str, list: List) -> Result<Vec<Occurrence>> {
        let mut occurrences = Vec::new();
        for part in &self.parts {
            occurrences.reserve(part.index.most_occurrences(stem, list)?.min(part.documents().len()));
            part.index.occurrences(stem, list, &mut |block| {
                let block = self.renumbered(part, block)?;
                if self.has_dead {
                    occurrences.extend(block.filter(|each| self.is_live(part, each.document())));
                } else {
                    occurrences.extend(block);
                }
                Ok(ControlFlow::Continue(()))
            })?;
        }
        Ok(occurrences)
    }

    /// Whether a live document has a stem.
    pub fn has(&self, stem: &str) -> Result<bool> {
        let mut is_found = false;
        for part in &self.parts {
            for list in [List::Main, List::Details] {
                part.index.occurrences(stem, list, &mut |block| {
                    is_found = self.renumbered(part, block)?.any(|each| self.is_live(part, each.document()));
                    Ok(if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
                })?;
                if is_found {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A segment's occurrences, with the numbers that their documents have among all segments.
    #[inline]
    fn renumbered(&self, part: &Part, block: &[Occurrence]) -> Result<impl Iterator<Item = Occurrence>> {
        let Range { start, end } = part.documents();
        if block.last().is_some_and(|last| last.document() >= end - start) {
            return Err(Error::damaged(self.snapshot.path(), "its search index names a row that it lacks"));
        }
        Ok(block.iter().map(move |each| Occurrence::new(start + each.document(), each.class())))
    }

    fn is_live(&self, part: &Part, document: u32) -> bool {
        let (table, row) = part.place(document);
        self.views.get(table).is_some_and(|view| view.is_live(row))
    }

    /// The stems with a root, sorted. Those of dead rows are included.
    pub fn family(&self, root: &str) -> Result<Vec<String>> {
        self.sorted_union(|index| index.family(root))
    }

    /// The stems within a few edits of one, sorted, each with its number of edits. Those of dead rows are included.
    pub fn stems_within(&self, edits: &Edits) -> Result<Vec<(String, usize)>> {
        self.sorted_union(|index| index.stems_within(edits))
    }

    /// The first `most` stems that begin with a text and pass a test, sorted. The test sees those of dead rows too.
    pub fn stems(&self, prefix: &str, most: usize, passes: impl Fn(&str) -> Result<bool>) -> Result<Vec<String>> {
        let mut stems = self.sorted_union(|index| {
            let mut stems = Vec::new();
            index.stems(prefix, &mut |stem| {
                if passes(stem)? {
                    stems.push(stem.to_owned());
                }
                Ok(if stems.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
            })?;
            Ok(stems)
        })?;
        stems.truncate(most);
        Ok(stems)
    }

    fn sorted_union<T: Ord>(&self, of_segment: impl Fn(&dyn SegmentIndex) -> Result<Vec<T>>) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for part in &self.parts {
            all.extend(of_segment(&*part.index)?);
        }
        all.sort_unstable();
        all.dedup();
        Ok(all)
    }
}
