//! The scores of one window of documents, added up a concept at a time.

use super::scores::MatchScores;
use super::stream::{Stream, WINDOW, slot};
use crate::collection::{Definition, DocumentStats, Occurrence, STATS_BYTES};
use crate::phrase::{Alternative, Relation, SearchPhrase};

/// BM25's parameters.
const K1: f32 = 1.2;
const B: f32 = 0.35;
/// When a document has a concept in several ways, one in its name or synonym is preferred by this factor,
/// because that also makes the name closer to the phrase.
const NAME_PREFERENCE: f32 = 1.4;

/// BM25F's saturated frequency by length code and class; 1 for a plain mention in a name.
fn strengths(definition: &Definition) -> [[f32; 8]; 256] {
    let of_length = |code| {
        let norm = 1.0 - B + B * DocumentStats::length_of(code) / definition.usual_length;
        std::array::from_fn(|class| {
            let frequency = definition.classes.get(class).map_or(0.0, |class| class.fixed + class.scaled / norm);
            frequency / (frequency + K1) * (3.0 + K1) / 3.0
        })
    };
    std::array::from_fn(|code| of_length(code as u8))
}

/// One way in which a document has a concept, packed so that the better way is the greater number.
///
/// | Bits | Hold |
/// |---|---|
/// | 32 to 63 | Its worth. The bits of positive floats sort as the floats do |
/// | 8 to 23 | The alternative's position, inverted so that the first of two with equal worth wins |
/// | 0 to 2 | The occurrence's class |
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct PackedMatch(u64);

impl PackedMatch {
    const NONE: Self = Self(0);

    #[inline]
    fn new(worth: f32, alternative: u16, class: u8) -> Self {
        Self(u64::from(worth.to_bits()) << 32 | u64::from(!alternative) << 8 | u64::from(class))
    }

    #[inline]
    fn alternative(self) -> usize {
        usize::from(!((self.0 >> 8) as u16))
    }

    #[inline]
    fn class(self) -> u8 {
        self.0 as u8 % 8
    }
}

/// A list that takes an item or leaves it without a branch, which the processor would often guess wrong.
struct BranchlessList<T> {
    items: Box<[T; WINDOW + 1]>,
    len: usize,
}

impl<T: Copy + Default> BranchlessList<T> {
    fn new() -> Self {
        Self { items: Box::new([T::default(); WINDOW + 1]), len: 0 }
    }

    /// Adds the items that are marked as wanted.
    #[inline]
    fn offer(&mut self, items: impl Iterator<Item = (T, bool)>) {
        let slots = &mut *self.items;
        let mut len = self.len;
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

pub(super) struct Window {
    definition: &'static Definition,
    strengths: Box<[[f32; 8]; 256]>,
    /// For each class, [`NAME_PREFERENCE`] or 1.
    preferences: [f32; 8],
    per_weight: f32,
    /// The documents that are worth scoring.
    pub open: Box<[bool; WINDOW]>,
    /// The best way in which each has the current concept.
    best: Box<[PackedMatch; WINDOW]>,
    scores_by_slot: Box<[MatchScores; WINDOW]>,
    occurrences: BranchlessList<Occurrence>,
    /// The slots that have the current concept, and those that have any.
    with_concept: BranchlessList<u16>,
    with_any: BranchlessList<u16>,
}

impl Window {
    pub fn new(definition: &'static Definition, phrase: &SearchPhrase) -> Self {
        Self {
            definition,
            strengths: Box::new(strengths(definition)),
            preferences: std::array::from_fn(|class| match definition.classes.get(class) {
                Some(class) if class.in_name || class.in_synonym => NAME_PREFERENCE,
                _ => 1.0,
            }),
            per_weight: 1.0 / phrase.weight,
            open: Box::new([false; WINDOW]),
            best: Box::new([PackedMatch::NONE; WINDOW]),
            scores_by_slot: Box::new([MatchScores::default(); WINDOW]),
            occurrences: BranchlessList::new(),
            with_concept: BranchlessList::new(),
            with_any: BranchlessList::new(),
        }
    }

    /// Adds the best way in which each open document has a concept to its scores.
    pub fn add(&mut self, stream: &Stream, start: u32, all_stats: &[[u8; STATS_BYTES]]) {
        let Self { definition, per_weight, preferences, .. } = *self;
        let strengths = &*self.strengths;
        let open = &*self.open;
        let best = &mut *self.best;
        let scores_by_slot = &mut *self.scores_by_slot;
        let strength = |slot: usize, class: u8| {
            strengths[usize::from(DocumentStats::decode(all_stats[slot]).length)][usize::from(class)]
        };
        let alternatives = &stream.concept.alternatives;
        for ((alternative, &occurrences), number) in alternatives.iter().zip(&stream.current).zip(0..=u16::MAX) {
            let occurrences = match occurrences {
                [] => continue,
                _ if stream.is_leading => occurrences,
                _ => {
                    self.occurrences.offer(occurrences.iter().map(|&each| (each, open[slot(each.document(), start)])));
                    self.occurrences.take()
                }
            };
            self.with_concept.offer(occurrences.iter().map(|occurrence| {
                let slot = slot(occurrence.document(), start);
                let class = occurrence.class();
                let worth = alternative.gain * strength(slot, class) * preferences[usize::from(class)];
                let before = best[slot];
                best[slot] = before.max(PackedMatch::new(worth, number, class));
                (slot as u16, before == PackedMatch::NONE)
            }));
        }
        let matched = stream.concept.weight * per_weight;
        self.with_any.offer(self.with_concept.take().iter().map(|&at| {
            let slot = usize::from(at) % WINDOW;
            let best = std::mem::take(&mut best[slot]);
            let Alternative { relation, gain, width, .. } = &alternatives[best.alternative()];
            let class = definition.classes[usize::from(best.class())];
            let value = gain * strength(slot, best.class()) * per_weight;
            let share = gain * per_weight;
            // 1 or 0: multiplying by it is faster than a branch.
            let is_meaning = f32::from(u8::from(*relation == Relation::Meaning));
            let scores = &mut scores_by_slot[slot];
            let is_first = scores.matched == 0.0;
            scores.bm25 += value * (1.0 - is_meaning);
            scores.meaning += value * is_meaning;
            scores.matched += matched;
            scores.rarest = scores.rarest.max(*gain);
            scores.name.add(class.in_name, share, *width);
            scores.synonym.add(class.in_synonym, share, *width);
            (at, is_first)
        }));
    }

    /// Visits the slots that have enough or are wanted, in their order, and clears the window.
    #[inline]
    pub fn finish(
        &mut self,
        least: f32,
        wanted: impl Iterator<Item = usize>,
        mut visit: impl FnMut(usize, &MatchScores),
    ) {
        let mut chosen = [0u64; WINDOW / 64];
        let touched = self.with_any.take();
        wanted.for_each(|slot| chosen[slot / 64] |= 1 << (slot % 64));
        for slot in touched.iter().map(|&slot| usize::from(slot) % WINDOW) {
            chosen[slot / 64] |= u64::from(self.scores_by_slot[slot].matched >= least) << (slot % 64);
        }
        for (at, mut bits) in chosen.into_iter().enumerate() {
            while bits != 0 {
                let slot = at * 64 + bits.trailing_zeros() as usize;
                visit(slot, &self.scores_by_slot[slot]);
                bits &= bits - 1;
            }
        }
        touched.iter().for_each(|&slot| self.scores_by_slot[usize::from(slot) % WINDOW] = MatchScores::default());
    }
}
