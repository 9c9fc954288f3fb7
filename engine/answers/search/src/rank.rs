//! Adds up a query's concepts for every document that has one, in windows that stay in the processor's cache.

use std::ops::Range;

use gyrfalcon_store::{Interrupt, Result};

use crate::collection::{Card, Collection, Posting, Schema};
use crate::query::{Alternative, Concept, Link, Query};

const WINDOW: usize = 2048;
/// BM25's parameters.
const K1: f32 = 1.2;
const B: f32 = 0.35;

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

/// BM25F's saturated frequency by length code and class; 1 for a plain mention in a name.
fn strengths(schema: &Schema) -> [[f32; 8]; 256] {
    let of_length = |code| {
        let norm = 1.0 - B + B * Card::length_of(code) / schema.usual_length;
        std::array::from_fn(|class| {
            let frequency = schema.classes.get(class).map_or(0.0, |class| class.fixed + class.scaled / norm);
            frequency / (frequency + K1) * (3.0 + K1) / 3.0
        })
    };
    std::array::from_fn(|code| of_length(code as u8))
}

/// Visits, in ascending order, each document that has `least` of the query, and those of `wanted`, which ascend too.
pub(crate) fn sweep(
    collection: &Collection,
    query: &Query,
    least: f32,
    mut wanted: &[u32],
    mut visit: impl FnMut(u32, Card, &Tally),
) -> Result<()> {
    let (interrupt, mut window) = (Interrupt::current(), Window::new(collection.schema, query));
    let mut streams = streams(query, least);
    for Range { end, .. } in collection.ranges() {
        let next = |streams: &[Stream], wanted: &[u32]| {
            let lists = streams.iter().filter(|stream| stream.is_leading).flat_map(|stream| &stream.rest);
            lists.filter_map(|list| Some(list.first()?.document())).chain(wanted.first().copied()).min()
        };
        while let Some(start) = next(&streams, wanted).filter(|&start| start < end) {
            interrupt.check()?;
            let documents = start..end.min(start + WINDOW as u32);
            let cards = collection.cards(documents.clone())?;
            let own = wanted.split_off(..wanted.partition_point(|&each| each < documents.end)).unwrap_or_default();
            let marks = own.iter().map(|&document| slot(document, start));
            window.open.fill(false);
            marks.clone().for_each(|slot| window.open[slot] = true);
            for stream in &mut streams {
                stream.enter(&documents, &mut window.open);
            }
            streams.iter().for_each(|stream| window.add(stream, start, cards));
            window.finish(least, marks, |slot, tally| visit(start + slot as u32, Card::decode(cards[slot]), tally));
        }
    }
    Ok(())
}

/// A document's place in the window that begins at `start`. The remainder only spares checks of bounds.
#[inline]
fn slot(document: u32, start: u32) -> usize {
    (document - start) as usize % WINDOW
}

/// The postings of a concept's alternatives.
struct Stream<'q> {
    concept: &'q Concept,
    /// The concepts that do not lead are together too little of the query, so a document needs one that does.
    is_leading: bool,
    /// Those in the window, and those past it.
    current: Vec<&'q [Posting]>,
    rest: Vec<&'q [Posting]>,
}

fn streams(query: &Query, least: f32) -> Vec<Stream<'_>> {
    let stream = |concept| {
        let rest: Vec<_> = Concept::lists(concept).collect();
        Stream { concept, is_leading: true, current: rest.clone(), rest }
    };
    let mut streams: Vec<_> = query.concepts.iter().map(stream).collect();
    let (mut lightest, mut weight): (Vec<_>, _) = (streams.iter_mut().collect(), 0.0);
    lightest.sort_by(|a, b| a.concept.weight.total_cmp(&b.concept.weight));
    for stream in lightest {
        weight += stream.concept.weight;
        // The margin is for sums that are rounded in another order.
        stream.is_leading = weight / query.weight >= least - 1e-3;
    }
    streams
}

impl Stream<'_> {
    /// Moves to a window. A leading concept opens its documents.
    #[inline]
    fn enter(&mut self, documents: &Range<u32>, open: &mut [bool; WINDOW]) {
        // Most lists are short within a window, so the search widens from their start.
        let count_before = |list: &[Posting], end| {
            let mut reach = 1;
            while list.get(reach - 1).is_some_and(|each| each.document() < end) {
                reach *= 8;
            }
            list[..list.len().min(reach - 1)].partition_point(|each| each.document() < end)
        };
        for (current, rest) in self.current.iter_mut().zip(&mut self.rest) {
            let mut len = 0;
            if self.is_leading {
                for posting in rest.iter().take_while(|each| each.document() < documents.end) {
                    open[slot(posting.document(), documents.start)] = true;
                    len += 1;
                }
            } else {
                *rest = &rest[count_before(rest, documents.start)..];
                len = count_before(rest, documents.end);
            }
            (*current, *rest) = rest.split_at(len);
        }
    }
}

/// A list that takes an item or leaves it without a branch, which the processor would often guess wrong.
struct Picks<T> {
    items: Box<[T; WINDOW + 1]>,
    len: usize,
}

impl<T: Copy + Default> Picks<T> {
    fn new() -> Self {
        Self { items: Box::new([T::default(); WINDOW + 1]), len: 0 }
    }

    /// Adds the items that are marked as wanted.
    #[inline]
    fn offer(&mut self, items: impl Iterator<Item = (T, bool)>) {
        let (slots, mut len) = (&mut *self.items, self.len);
        for (item, is_wanted) in items {
            slots[len.min(WINDOW)] = item;
            len += usize::from(is_wanted);
        }
        self.len = len.min(WINDOW);
    }

    #[inline]
    fn take(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.len)]
    }
}

struct Window {
    schema: &'static Schema,
    strengths: Box<[[f32; 8]; 256]>,
    /// By class, what raises a value for a name: that also adds to the name's closeness.
    preferences: [f32; 8],
    per_weight: f32,
    /// The documents that are worth a tally.
    open: Box<[bool; WINDOW]>,
    /// The best way in which each has the current concept: its raised value, then the alternative, then the class.
    /// Of equal values, the first alternative gives the greatest number.
    best: Box<[u64; WINDOW]>,
    tallies: Box<[Tally; WINDOW]>,
    postings: Picks<Posting>,
    /// The slots that have the current concept, and those that have any.
    with_concept: Picks<u16>,
    with_any: Picks<u16>,
}

impl Window {
    fn new(schema: &'static Schema, query: &Query) -> Self {
        Self {
            schema,
            strengths: Box::new(strengths(schema)),
            preferences: std::array::from_fn(|class| match schema.classes.get(class) {
                Some(class) if class.in_name || class.in_synonym => 1.4,
                _ => 1.0,
            }),
            per_weight: 1.0 / query.weight,
            open: Box::new([false; WINDOW]),
            best: Box::new([0; WINDOW]),
            tallies: Box::new([Tally::default(); WINDOW]),
            postings: Picks::new(),
            with_concept: Picks::new(),
            with_any: Picks::new(),
        }
    }

    /// Adds the best way in which each open document has a concept to its tally.
    fn add(&mut self, stream: &Stream, start: u32, cards: &[[u8; 4]]) {
        let Self { schema, per_weight, preferences, .. } = *self;
        let (strengths, open, best, tallies) = (&*self.strengths, &*self.open, &mut *self.best, &mut *self.tallies);
        let strength =
            |slot: usize, class: u8| strengths[usize::from(Card::decode(cards[slot]).length)][usize::from(class)];
        let alternatives = &stream.concept.alternatives;
        for ((alternative, &postings), number) in alternatives.iter().zip(&stream.current).zip(0..=u16::MAX) {
            let postings = match postings {
                [] => continue,
                _ if stream.is_leading => postings,
                _ => {
                    self.postings.offer(postings.iter().map(|&each| (each, open[slot(each.document(), start)])));
                    self.postings.take()
                }
            };
            self.with_concept.offer(postings.iter().map(|posting| {
                let (slot, class) = (slot(posting.document(), start), posting.class());
                let worth = alternative.gain * strength(slot, class) * preferences[usize::from(class)];
                let before = best[slot];
                best[slot] = before.max(u64::from(worth.to_bits()) << 32 | u64::from(!number) << 8 | u64::from(class));
                (slot as u16, before == 0)
            }));
        }
        let matched = stream.concept.weight * per_weight;
        self.with_any.offer(self.with_concept.take().iter().map(|&at| {
            let slot = usize::from(at) % WINDOW;
            let (best, tally) = (std::mem::take(&mut best[slot]), &mut tallies[slot]);
            let (Alternative { link, gain, width, .. }, class) =
                (&alternatives[usize::from(!(best >> 8) as u16)], best as u8 % 8);
            let (value, is_meaning) =
                (gain * strength(slot, class) * per_weight, f32::from(u8::from(*link == Link::Meaning)));
            let (class, share, is_first) =
                (schema.classes[usize::from(class)], gain * per_weight, tally.matched == 0.0);
            tally.bm25 += value * (1.0 - is_meaning);
            tally.meaning += value * is_meaning;
            tally.matched += matched;
            tally.rarest = tally.rarest.max(*gain);
            tally.name.add(class.in_name, share, *width);
            tally.synonym.add(class.in_synonym, share, *width);
            (at, is_first)
        }));
    }

    /// Visits the slots that have enough or are wanted, in their order, and clears the window.
    #[inline]
    fn finish(&mut self, least: f32, wanted: impl Iterator<Item = usize>, mut visit: impl FnMut(usize, &Tally)) {
        let (mut chosen, touched) = ([0u64; WINDOW / 64], self.with_any.take());
        wanted.for_each(|slot| chosen[slot / 64] |= 1 << (slot % 64));
        for slot in touched.iter().map(|&slot| usize::from(slot) % WINDOW) {
            chosen[slot / 64] |= u64::from(self.tallies[slot].matched >= least) << (slot % 64);
        }
        for (at, mut bits) in chosen.into_iter().enumerate() {
            while bits != 0 {
                let slot = at * 64 + bits.trailing_zeros() as usize;
                visit(slot, &self.tallies[slot]);
                bits &= bits - 1;
            }
        }
        touched.iter().for_each(|&slot| self.tallies[usize::from(slot) % WINDOW] = Tally::default());
    }
}
