//! One word of a search phrase, as all the terms that may stand for it.

use super::thesaurus::Wording;
use crate::collection::Occurrence;

/// How a term came to stand for a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    /// The word itself, or another of its family.
    Form,
    /// A correction or completion of a word that the index lacks.
    Guess,
    Meaning,
}

pub(crate) struct Alternative {
    pub stems: Wording,
    pub relation: Relation,
    /// From 0 to 1: how surely it means the word.
    pub likeness: f32,
    /// Its likeness, times a power of its rarity.
    pub gain: f32,
    /// How many of a name's terms it accounts for.
    pub width: f32,
    /// Whether it stands for the word together with a neighbour.
    pub(super) is_shared: bool,
    pub occurrences: Vec<Occurrence>,
}

pub(crate) struct Concept {
    pub alternatives: Vec<Alternative>,
    /// The best gain among them.
    pub weight: f32,
}

impl Concept {
    pub(super) fn of(alternatives: Vec<Alternative>) -> Option<Self> {
        let weight = alternatives.iter().map(|each| each.gain).reduce(f32::max)?;
        Some(Self { alternatives, weight })
    }

    pub fn lists(&self) -> impl Iterator<Item = &[Occurrence]> {
        self.alternatives.iter().map(|each| each.occurrences.as_slice())
    }
}
