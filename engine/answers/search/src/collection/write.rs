//! Makes the tantivy index of one segment's documents.
//!
//! The analyser has already split, stemmed and numbered the words. So the occurrences are grouped by that number and
//! go straight to tantivy's serializer: its `IndexWriter` would hash each of them again, and choose its own numbers
//! for the documents.

use std::io;
use std::path::Path;

use gyrfalcon_store::{Error, Result};
use gyrfalcon_text::varint;
use tantivy::columnar::ColumnarWriter;
use tantivy::directory::{RamDirectory, TerminatingWrite};
use tantivy::fieldnorm::FieldNormsSerializer;
use tantivy::index::{SegmentComponent, SegmentId};
use tantivy::postings::{FieldSerializer, InvertedIndexSerializer};
use tantivy::store::StoreWriter;
use tantivy::{Directory, Index, IndexMeta, IndexSettings, Segment};

use super::definition::{Definition, MOST_TABLES};
use super::directory::pack;
use super::document::{DocumentStats, List, Occurrence};
use super::fields::{FAMILIES, family_prefix, field_of, frequency_of, schema};
use crate::words::root;

/// Fixed, so that the same rows give the same bytes.
const SEGMENT_ID: &str = "00000000000000000000000000000001";
const META_FILE: &str = "meta.json";

/// A stem's number during one build.
pub(crate) type TermId = u32;

/// Where a term's list is in [`CollectionWriter::lists`].
fn list_position(term: TermId, list: List) -> u32 {
    term * 2 + list as u32
}

/// Documents in ascending order, as one thread made them.
#[derive(Default)]
pub(crate) struct Documents {
    stats: Vec<(u32, DocumentStats)>,
    /// Each with its [`list_position`].
    occurrences: Vec<(u32, Occurrence)>,
}

impl Documents {
    pub fn describe(&mut self, document: u32, stats: DocumentStats) {
        self.stats.push((document, stats));
    }

    pub fn add(&mut self, term: TermId, list: List, occurrence: Occurrence) {
        self.occurrences.push((list_position(term, list), occurrence));
    }
}

/// A term's occurrences while they wait for the last document. As varints of gaps they take one or two bytes each.
#[derive(Clone, Default)]
struct WaitingList {
    last_document: u32,
    gaps: Vec<u8>,
}

impl WaitingList {
    fn push(&mut self, occurrence: Occurrence) -> Result<()> {
        let gap =
            occurrence.document().checked_sub(self.last_document).ok_or_else(|| fault("rows are out of order"))?;
        self.last_document = occurrence.document();
        varint::put(&mut self.gaps, Occurrence::new(gap, occurrence.class()).0.into());
        Ok(())
    }

    fn write(&self, stem: &str, field: &mut FieldSerializer) -> io::Result<()> {
        // The number of documents serves only tantivy's own scoring, which needs field norms.
        field.new_term(stem.as_bytes(), 0, true)?;
        let mut bytes = self.gaps.as_slice();
        let mut document = 0;
        while let Some(number) = varint::take(&mut bytes) {
            let gap = Occurrence(number as u32);
            document += gap.document();
            field.write_doc(document, frequency_of(gap.class()), &[]);
        }
        field.close_term()
    }
}

pub(crate) struct CollectionWriter {
    definition: &'static Definition,
    rows: [u32; MOST_TABLES],
    stats: Vec<DocumentStats>,
    lists: Vec<WaitingList>,
}

impl CollectionWriter {
    /// `rows` has the number of rows of each of the definition's tables.
    pub fn new(definition: &'static Definition, rows: &[u32]) -> Self {
        Self {
            definition,
            rows: std::array::from_fn(|table| rows.get(table).copied().unwrap_or(0)),
            stats: vec![DocumentStats::default(); rows.iter().sum::<u32>() as usize],
            lists: Vec::new(),
        }
    }

    /// Adds documents that come after all those added so far.
    pub fn append(&mut self, documents: &Documents) -> Result<()> {
        for &(document, stats) in &documents.stats {
            *self.stats.get_mut(document as usize).ok_or_else(|| fault("a row is out of range"))? = stats;
        }
        for &(position, occurrence) in &documents.occurrences {
            let position = position as usize;
            if position >= self.lists.len() {
                self.lists.resize(position + 1, WaitingList::default());
            }
            self.lists[position].push(occurrence)?;
        }
        Ok(())
    }

    /// The attachment's name and bytes, unless there is no document. `stems` is sorted.
    pub fn finish(self, stems: &[(String, TermId)]) -> Result<Option<(&'static str, Vec<u8>)>> {
        if self.stats.is_empty() {
            return Ok(None);
        }
        let name = self.definition.attachment;
        Ok(Some((name, self.serialize(stems).map_err(fault)?)))
    }

    fn serialize(self, stems: &[(String, TermId)]) -> tantivy::Result<Vec<u8>> {
        let directory = RamDirectory::create();
        let index = Index::create(directory.clone(), schema(), IndexSettings::default())?;
        let id = SegmentId::from_uuid_string(SEGMENT_ID).map_err(io::Error::other)?;
        let segment = index.segment(index.new_segment_meta(id, self.stats.len() as u32));
        self.write_terms(&segment, stems)?;
        drop(self.lists);
        write_unused_files(&segment)?;
        let meta = IndexMeta { segments: vec![segment.meta().clone()], ..index.load_metas()? };
        directory.atomic_write(Path::new(META_FILE), &serde_json::to_vec(&meta)?)?;

        let mut paths: Vec<_> = index.directory().list_managed_files().into_iter().collect();
        paths.sort_unstable();
        let mut files = Vec::new();
        for path in paths {
            let bytes = directory.open_read(&path)?.read_bytes()?;
            files.push((path, bytes));
        }
        Ok(pack(self.rows, &self.stats, &files)?)
    }

    fn list(&self, term: TermId, list: List) -> Option<&WaitingList> {
        self.lists.get(list_position(term, list) as usize).filter(|list| !list.gaps.is_empty())
    }

    fn write_terms(&self, segment: &Segment, stems: &[(String, TermId)]) -> tantivy::Result<()> {
        let is_used = |term| self.list(term, List::Main).or(self.list(term, List::Details)).is_some();
        let stems: Vec<_> = stems.iter().filter(|(_, term)| is_used(*term)).collect();
        let mut serializer = InvertedIndexSerializer::open(segment)?;

        let mut main = serializer.new_field(field_of(List::Main), 0, None)?;
        for (stem, term) in &stems {
            self.list(*term, List::Main).unwrap_or(&WaitingList::default()).write(stem, &mut main)?;
        }
        main.close()?;

        let mut details = serializer.new_field(field_of(List::Details), 0, None)?;
        for (stem, term) in &stems {
            if let Some(list) = self.list(*term, List::Details) {
                list.write(stem, &mut details)?;
            }
        }
        details.close()?;

        let mut keys: Vec<_> = stems.iter().map(|(stem, _)| family_prefix(&root(stem)) + stem).collect();
        keys.sort_unstable();
        let mut families = serializer.new_field(FAMILIES, 0, None)?;
        for key in keys {
            WaitingList::default().write(&key, &mut families)?;
        }
        families.close()?;
        Ok(serializer.close()?)
    }
}

/// A segment must have files for field norms, fast fields and stored values, even if it has none of those.
fn write_unused_files(segment: &Segment) -> tantivy::Result<()> {
    FieldNormsSerializer::from_write(segment.open_write(SegmentComponent::FieldNorms)?)?.close()?;
    let mut fast_fields = segment.open_write(SegmentComponent::FastFields)?;
    ColumnarWriter::default().serialize(segment.meta().max_doc(), None, &mut fast_fields)?;
    fast_fields.terminate()?;
    let settings = segment.index().settings();
    let store = segment.open_write(SegmentComponent::Store)?;
    Ok(StoreWriter::new(store, settings.docstore_compression, settings.docstore_blocksize, false)?.close()?)
}

fn fault(cause: impl std::fmt::Display) -> Error {
    Error::refused(format!("a fault in gyrfalcon stopped the search index: {cause}. Run `gyrfalcon build` again"))
}
