//! Reads a segment's tantivy index.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fst::Automaton;
use gyrfalcon_navigate::{Edits, EditsState};
use gyrfalcon_store::{Attachment, Error, Result};
use tantivy::schema::IndexRecordOption;
use tantivy::{Index, InvertedIndexReader, SegmentReader, TantivyError};

use super::definition::{Definition, MOST_TABLES};
use super::directory::AttachedDirectory;
use super::document::{List, Occurrence};
use super::fields::{FAMILIES, class_of, family_prefix, field_of};
use super::segment_index::{BLOCK, SegmentIndex, Visitor};

pub(super) struct TantivyIndex {
    /// The index file, for errors.
    path: PathBuf,
    directory: AttachedDirectory,
    class_mask: u32,
    main: Arc<InvertedIndexReader>,
    details: Arc<InvertedIndexReader>,
    families: Arc<InvertedIndexReader>,
}

fn damaged(path: &Path, cause: impl Display) -> Error {
    Error::damaged(path, format!("its search index cannot be read ({cause})"))
}

impl TantivyIndex {
    /// Reads the term dictionaries and the files' footers. A list of documents is read when it is asked for.
    pub fn open(path: &Path, attachment: &Attachment, definition: &Definition) -> Result<Self> {
        let open = || -> tantivy::Result<Self> {
            let directory = AttachedDirectory::open(attachment)?;
            let segment = Index::open(directory.clone())?.searchable_segments()?.pop();
            let segment = segment.ok_or_else(|| TantivyError::InternalError("it has no segment".to_owned()))?;
            let reader = SegmentReader::open(&segment)?;
            Ok(Self {
                path: path.to_owned(),
                directory,
                class_mask: (1 << definition.class_bits()) - 1,
                main: reader.inverted_index(field_of(List::Main))?,
                details: reader.inverted_index(field_of(List::Details))?,
                families: reader.inverted_index(FAMILIES)?,
            })
        };
        open().map_err(|cause| damaged(path, cause))
    }

    fn field(&self, list: List) -> &InvertedIndexReader {
        match list {
            List::Main => &self.main,
            List::Details => &self.details,
        }
    }

    fn checked<T>(&self, read: std::io::Result<T>) -> Result<T> {
        read.map_err(|cause| damaged(&self.path, cause))
    }
}

impl SegmentIndex for TantivyIndex {
    fn rows(&self) -> [u32; MOST_TABLES] {
        self.directory.rows
    }

    fn stats_at(&self) -> usize {
        self.directory.stats_at
    }

    fn most_occurrences(&self, stem: &str, list: List) -> Result<usize> {
        Ok(self.checked(self.field(list).terms().get(stem))?.map_or(0, |term| term.doc_freq as usize))
    }

    fn occurrences(&self, stem: &str, list: List, visit: Visitor<[Occurrence]>) -> Result<()> {
        let field = self.field(list);
        let Some(term) = self.checked(field.terms().get(stem))?.filter(|term| term.doc_freq > 0) else { return Ok(()) };
        let mut postings =
            self.checked(field.read_block_postings_from_terminfo(&term, IndexRecordOption::WithFreqs))?;
        let mut block = [Occurrence::default(); BLOCK];
        while !postings.docs().is_empty() {
            for ((occurrence, &document), &frequency) in block.iter_mut().zip(postings.docs()).zip(postings.freqs()) {
                *occurrence = Occurrence::new(document, (class_of(frequency) & self.class_mask) as u8);
            }
            if visit(&block[..postings.block_len()])?.is_break() {
                break;
            }
            postings.advance();
        }
        Ok(())
    }

    fn stems(&self, prefix: &str, visit: Visitor<str>) -> Result<()> {
        let mut stems = self.checked(self.main.terms().range().ge(prefix).into_stream())?;
        while stems.advance() && stems.key().starts_with(prefix.as_bytes()) {
            if visit(&String::from_utf8_lossy(stems.key()))?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn stems_within(&self, edits: &Edits) -> Result<Vec<(String, usize)>> {
        let mut stems = self.checked(self.main.terms().search(ForTantivy(edits)).into_stream())?;
        let mut found = Vec::new();
        while let Some((stem, _)) = stems.next() {
            found.extend(edits.distance_to(stem).map(|edits| (String::from_utf8_lossy(stem).into_owned(), edits)));
        }
        Ok(found)
    }

    fn family(&self, root: &str) -> Result<Vec<String>> {
        let prefix = family_prefix(root);
        let mut keys = self.checked(self.families.terms().range().ge(&prefix).into_stream())?;
        let mut stems = Vec::new();
        while let Some(stem) = keys.next().and_then(|(key, _)| key.strip_prefix(prefix.as_bytes())) {
            stems.push(String::from_utf8_lossy(stem).into_owned());
        }
        Ok(stems)
    }
}

/// tantivy has its own copy of the `fst` crate, and so of its `Automaton` trait.
struct ForTantivy<'e>(&'e Edits);

impl tantivy_fst::Automaton for ForTantivy<'_> {
    type State = EditsState;

    fn start(&self) -> EditsState {
        self.0.start()
    }

    fn is_match(&self, state: &EditsState) -> bool {
        self.0.is_match(state)
    }

    fn can_match(&self, state: &EditsState) -> bool {
        self.0.can_match(state)
    }

    fn accept(&self, state: &EditsState, byte: u8) -> EditsState {
        self.0.accept(state, byte)
    }
}
