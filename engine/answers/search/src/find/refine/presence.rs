//! Which of a phrase's concepts some documents have, and where.

use crate::phrase::{Concept, SearchPhrase};

/// How a document has one concept.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// A bit for each of the collection's classes in which it has it.
    classes: u8,
    /// From 0 to 1, how surely the best of its terms there means the concept.
    sureness: f32,
}

impl Place {
    /// Classes of `NAMES`.
    const CONTEXT: u8 = 1 << 4 | 1 << 6;
    const DETAILS: u8 = 1 << 7;
    /// Classes of `CODE`.
    const HEADING: u8 = 1 << 0 | 1 << 1;

    pub fn is_anywhere(self) -> bool {
        self.classes != 0
    }

    /// In its name, its synonym, its context, or the summary of its comment.
    pub fn is_prominent(self) -> bool {
        self.classes & !Self::DETAILS != 0
    }

    /// In the name of its module or parent.
    pub fn is_context(self) -> bool {
        self.classes & Self::CONTEXT != 0
    }

    /// In the name or the summary of a row of `CODE`.
    pub fn is_heading_of_body(self) -> bool {
        self.classes & Self::HEADING != 0
    }

    pub fn is_only_details(self) -> bool {
        self.classes == Self::DETAILS
    }
}

pub(super) struct Presence {
    /// Ascending.
    documents: Vec<u32>,
    /// Each concept's share of the phrase's weight.
    shares: Vec<f32>,
    /// For each document, a place for each concept.
    places: Vec<Place>,
}

impl Presence {
    pub fn of(phrase: &SearchPhrase, mut documents: Vec<u32>) -> Self {
        documents.sort_unstable();
        documents.dedup();
        let mut wanted = vec![0u64; documents.last().map_or(0, |&last| last as usize / 64 + 1)];
        for &document in &documents {
            wanted[document as usize / 64] |= 1 << (document % 64);
        }
        let is_wanted =
            |document: u32| wanted.get(document as usize / 64).is_some_and(|bits| bits >> (document % 64) & 1 == 1);

        let count = phrase.concepts.len();
        let mut places = vec![Place::default(); documents.len() * count];
        for (concept, Concept { alternatives, weight }) in phrase.concepts.iter().enumerate() {
            for alternative in alternatives {
                for occurrence in alternative.occurrences.iter().filter(|each| is_wanted(each.document())) {
                    let at = documents.partition_point(|&each| each < occurrence.document());
                    let place = &mut places[at * count + concept];
                    place.classes |= 1 << occurrence.class();
                    place.sureness = place.sureness.max(alternative.gain / weight);
                }
            }
        }
        let shares = phrase.concepts.iter().map(|concept| concept.weight / phrase.weight).collect();
        Self { documents, shares, places }
    }

    /// A place for each concept; none for a document that was not asked about.
    pub fn places(&self, document: u32) -> &[Place] {
        let count = self.shares.len();
        self.documents.binary_search(&document).map_or(&[], |at| &self.places[at * count..][..count])
    }

    /// The share of the phrase that a document has in some places.
    pub fn share(&self, document: u32, is_counted: impl Fn(Place) -> bool) -> f32 {
        let counted = self.places(document).iter().zip(&self.shares).filter(|(place, _)| is_counted(**place));
        counted.map(|(place, share)| place.sureness * share).sum()
    }

    /// The concepts that a document has in no prominent place.
    pub fn lacking(&self, document: u32) -> impl Iterator<Item = usize> {
        let places = self.places(document).iter().enumerate();
        places.filter(|(_, place)| !place.is_prominent()).map(|(concept, _)| concept)
    }

    /// The share of the phrase that a document lacks and something else supplies. `supplied` gives 0 to 1 for a concept.
    pub fn share_lacking(&self, document: u32, supplied: impl Fn(usize) -> f32) -> f32 {
        // `sum` of nothing is a negative zero, which SQL would show.
        self.lacking(document).fold(0.0, |sum, concept| sum + self.shares[concept] * supplied(concept))
    }
}
