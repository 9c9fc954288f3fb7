//! Adds up a query's concepts for every document that has one, in windows that stay in the processor's cache.

use std::ops::Range;

use gyrfalcon_store::{Interrupt, Result};

use crate::collection::{Card, Collection, Posting, Schema};
use crate::query::{Alternative, Concept, Link, Query};

const WINDOW: u32 = 1024;
/// BM25's parameters.
const K1: f32 = 1.2;
const B: f32 = 0.45;

/// What a document has of a query. Shares are of the query's weight.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    /// BM25F of the query's own words, as a share.
    pub bm25: f32,
    /// BM25F of the words that stand for them, as a share.
    pub meaning: f32,
    /// The share that it has anywhere.
    pub matched: f32,
    /// The weight of the rarest word that it has.
    pub rarest: f32,
    pub name: Overlap,
    pub synonym: Overlap,
}

/// What a name and a query have in common.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overlap {
    share_of_query: f32,
    terms: f32,
}

impl Overlap {
    /// From 0 to 1: high if each has little that the other lacks.
    #[inline]
    pub fn closeness(self, name_terms: u8) -> f32 {
        let share_of_name = (self.terms / f32::from(name_terms.max(1))).min(1.0);
        self.share_of_query * (0.2 + 0.8 * share_of_name)
    }

    #[inline]
    fn add(&mut self, is_in: bool, share: f32, terms: f32) {
        let factor = f32::from(u8::from(is_in));
        self.share_of_query += factor * share;
        self.terms += factor * terms;
    }
}

/// The best way in which a document has the current concept.
#[derive(Clone, Copy, Default)]
struct Best {
    value: f32,
    /// The value, raised for a name: that also adds to the name's closeness.
    worth: f32,
    alternative: u16,
    class: u8,
}

/// BM25F's saturated frequency by length code and class; 1 for a plain mention in a name.
fn strengths(schema: &Schema) -> Vec<[f32; 8]> {
    let of_length = |code| {
        let norm = 1.0 - B + B * Card::length_of(code) / schema.usual_length;
        std::array::from_fn(|class| {
            let frequency = schema.classes.get(class).map_or(0.0, |class| class.fixed + class.scaled / norm);
            frequency / (frequency + K1) * (3.0 + K1) / 3.0
        })
    };
    (0..=u8::MAX).map(of_length).collect()
}

/// Visits, in ascending order, each document that has any of the concepts.
pub(crate) fn sweep(collection: &Collection, query: &Query, mut visit: impl FnMut(u32, Card, &Tally)) -> Result<()> {
    let interrupt = Interrupt::current();
    fn cursors(concept: &Concept) -> Vec<&[Posting]> {
        concept.alternatives.iter().map(|each| each.postings.as_slice()).collect()
    }
    let mut rest: Vec<_> = query.concepts.iter().map(cursors).collect();
    let mut window = Window {
        schema: collection.schema,
        strengths: strengths(collection.schema),
        preferences: std::array::from_fn(|class| match collection.schema.classes.get(class) {
            Some(class) if class.in_name || class.in_synonym => 1.4,
            _ => 1.0,
        }),
        per_weight: 1.0 / query.weight,
        best: vec![Best::default(); WINDOW as usize],
        tallies: vec![Tally::default(); WINDOW as usize],
    };
    for Range { end, .. } in collection.ranges() {
        let next =
            |rest: &[Vec<&[Posting]>]| rest.iter().flatten().filter_map(|list| Some(list.first()?.document())).min();
        while let Some(start) = next(&rest).filter(|&start| start < end) {
            interrupt.check()?;
            let (cards, mut touched) = (collection.cards(start..end.min(start + WINDOW))?, Slots::default());
            for (concept, rest) in query.concepts.iter().zip(&mut rest) {
                touched.unite(&window.add(concept, rest, start, cards));
            }
            touched.for_each(|slot| {
                visit(start + slot as u32, Card::decode(cards[slot]), &std::mem::take(&mut window.tallies[slot]));
            });
        }
    }
    Ok(())
}

/// A set of a window's documents.
#[derive(Default)]
struct Slots([u64; WINDOW as usize / 64]);

impl Slots {
    fn unite(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own |= other);
    }

    #[inline]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (at, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(at * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

struct Window {
    schema: &'static Schema,
    strengths: Vec<[f32; 8]>,
    /// By class, the ratio of [`Best::worth`] to the value.
    preferences: [f32; 8],
    per_weight: f32,
    best: Vec<Best>,
    tallies: Vec<Tally>,
}

impl Window {
    /// Takes a concept's postings within the window off `rest`, and adds the best for each document to its tally.
    fn add(&mut self, concept: &Concept, rest: &mut [&[Posting]], start: u32, cards: &[[u8; 4]]) -> Slots {
        let mut touched = Slots::default();
        for ((alternative, postings), number) in concept.alternatives.iter().zip(rest).zip(0..=u16::MAX) {
            while let Some((posting, others)) = postings.split_first()
                && let slot = (posting.document() - start) as usize
                && let Some(&card) = cards.get(slot)
            {
                let (length, class) = (Card::decode(card).length, posting.class());
                let value = alternative.gain * self.strengths[usize::from(length)][usize::from(class)];
                let worth = value * self.preferences[usize::from(class)];
                if worth > self.best[slot].worth {
                    self.best[slot] = Best { value, worth, alternative: number, class };
                }
                touched.0[slot / 64] |= 1 << (slot % 64);
                *postings = others;
            }
        }
        touched.for_each(|slot| {
            let (best, tally) = (std::mem::take(&mut self.best[slot]), &mut self.tallies[slot]);
            let Alternative { link, gain, width, .. } = concept.alternatives[usize::from(best.alternative)];
            let (class, share) = (self.schema.classes[usize::from(best.class)], gain * self.per_weight);
            *if link == Link::Meaning { &mut tally.meaning } else { &mut tally.bm25 } += best.value * self.per_weight;
            tally.matched += concept.weight * self.per_weight;
            tally.rarest = tally.rarest.max(gain);
            tally.name.add(class.in_name, share, width);
            tally.synonym.add(class.in_synonym, share, width);
        });
        touched
    }
}
