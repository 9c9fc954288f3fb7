//! Inverts documents into a collection's bytes.

use gyrfalcon_store::{Error, Result};

use super::{Card, HEADER_BYTES, List, MOST_TABLES, Posting, Schema};
use crate::words::root;

/// A stem's number during one build.
pub(crate) type TermId = u32;

/// Documents in ascending order, as one thread made them.
#[derive(Default)]
pub(crate) struct Documents {
    cards: Vec<(u32, Card)>,
    /// Twice the term's id, plus one for its details list.
    postings: Vec<(u32, Posting)>,
}

impl Documents {
    pub fn describe(&mut self, document: u32, card: Card) {
        self.cards.push((document, card));
    }

    pub fn post(&mut self, term: TermId, list: List, posting: Posting) {
        self.postings.push((term * 2 + list as u32, posting));
    }
}

#[derive(Clone, Default)]
struct Growing {
    last: u32,
    bytes: Vec<u8>,
}

pub(crate) struct CollectionWriter {
    schema: &'static Schema,
    rows: Vec<u32>,
    cards: Vec<Card>,
    lists: Vec<Growing>,
}

impl CollectionWriter {
    /// `rows` has the number of rows of each of the schema's tables.
    pub fn new(schema: &'static Schema, rows: &[u32]) -> Self {
        let cards = vec![Card::default(); rows.iter().sum::<u32>() as usize];
        Self { schema, rows: rows.to_vec(), cards, lists: Vec::new() }
    }

    /// Adds documents that come after all those added so far.
    pub fn append(&mut self, documents: &Documents) -> Result<()> {
        for &(document, card) in &documents.cards {
            *self.cards.get_mut(document as usize).ok_or_else(|| fault("a row is out of range"))? = card;
        }
        let bits = self.schema.class_bits();
        for &(slot, posting) in &documents.postings {
            if slot as usize >= self.lists.len() {
                self.lists.resize((slot as usize | 1) + 1, Growing::default());
            }
            let list = &mut self.lists[slot as usize];
            let gap = posting.document().checked_sub(list.last).ok_or_else(|| fault("rows are out of order"))?;
            put_varint(&mut list.bytes, gap << bits | u32::from(posting.class()));
            list.last = posting.document();
        }
        Ok(())
    }

    /// The attachment's name and bytes, unless there is no document. `stems` is sorted.
    pub fn finish(self, stems: &[(String, TermId)]) -> Result<Option<(&'static str, Vec<u8>)>> {
        if self.cards.is_empty() {
            return Ok(None);
        }
        let lists_of = |term: TermId| self.lists.get(term as usize * 2..term as usize * 2 + 2);
        let used = stems.iter().filter_map(|(stem, term)| Some((stem, lists_of(*term)?)));
        let (mut terms, mut families, mut postings) = (fst::MapBuilder::memory(), Vec::new(), Vec::new());
        for (stem, lists) in used.filter(|(_, lists)| lists.iter().any(|list| !list.bytes.is_empty())) {
            terms.insert(stem, postings.len() as u64).map_err(fault)?;
            families.push([&root(stem), "\0", stem].concat());
            lists.iter().for_each(|list| put_varint(&mut postings, list.bytes.len() as u32));
            lists.iter().for_each(|list| postings.extend(&list.bytes));
        }
        drop(self.lists);
        families.sort_unstable();
        let terms = terms.into_inner().map_err(fault)?;
        let families = fst::Set::from_iter(families).map_err(fault)?.into_fst().into_inner();

        let rows = (0..MOST_TABLES).map(|table| self.rows.get(table).map_or(0, |&rows| rows as usize));
        let mut bytes = Vec::with_capacity(HEADER_BYTES + postings.len());
        bytes.extend(rows.chain([terms.len(), families.len()]).flat_map(|number| (number as u64).to_le_bytes()));
        bytes.extend(terms);
        bytes.extend(families);
        bytes.extend(self.cards.iter().flat_map(|card| card.encode()));
        bytes.extend(postings);
        Ok(Some((self.schema.attachment, bytes)))
    }
}

fn fault(cause: impl std::fmt::Display) -> Error {
    Error::refused(format!("a fault in gyrfalcon stopped the search index: {cause}. Run `gyrfalcon build` again"))
}

fn put_varint(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
