//! Finds the terms that may stand for one word, and weighs them.

use gyrfalcon_navigate::Edits;
use gyrfalcon_store::Result;

use super::concept::{Alternative, Concept, Relation};
use super::thesaurus::{THESAURUS, Wording};
use crate::collection::{Collection, List, Occurrence};
use crate::words::{aspect_twins, root};

const MOST_COMPLETIONS: usize = 8;
/// A word that is in more than this share of the documents is not looked for in the details of comments.
const COMMON_SHARE: f32 = 0.03;
/// A distant relative of a second-best synonym is not worth reading.
const LEAST_LIKENESS: f32 = 0.6;
/// Under 1, because the rarest word of a question is often a chance one.
const RARITY_POWER: f32 = 0.6;

/// The weight of a word that one document has.
pub(super) fn greatest_weight(collection: &Collection) -> f32 {
    rarity(collection, 1.0).powf(RARITY_POWER)
}

/// BM25's inverse document frequency.
fn rarity(collection: &Collection, documents: f32) -> f32 {
    let all = collection.live as f32;
    (1.0 + (all - documents.min(all) + 0.5) / (documents + 0.5)).ln().max(0.01)
}

/// The terms for one word.
pub(super) struct Terms<'c> {
    collection: &'c Collection<'c>,
    /// The stems of the phrase, and this word's position among them.
    stems: &'c [String],
    at: usize,
    /// How many of the phrase's words the terms being added stand for.
    words: usize,
    found: Vec<Alternative>,
}

impl<'c> Terms<'c> {
    pub fn new(collection: &'c Collection<'c>, stems: &'c [String], at: usize) -> Self {
        Self { collection, stems, at, words: 1, found: Vec::new() }
    }

    pub fn add(&mut self, stems: Wording, relation: Relation, likeness: f32) {
        // One word of a document must not answer two words of the phrase.
        if self.words == 1 && stems.iter().any(|stem| *stem != self.stems[self.at] && self.stems.contains(stem)) {
            return;
        }
        let width = stems.len() as f32 / self.words as f32 * likeness.midpoint(1.0);
        let new = Alternative {
            stems,
            relation,
            likeness,
            gain: 0.0,
            width,
            is_shared: self.words > 1,
            occurrences: Vec::new(),
        };
        match self.found.iter_mut().find(|each| each.stems == new.stems) {
            Some(known) if known.likeness < likeness => *known = new,
            Some(_) => {}
            None => self.found.push(new),
        }
    }

    fn add_family(&mut self, stem: &str, relation: Relation, likeness: f32) -> Result<()> {
        for relative in self.collection.family(&root(stem))? {
            let share = match relative.len().abs_diff(stem.len()) {
                _ if relative == stem => 1.0,
                ..=4 if relative.starts_with(stem) || stem.starts_with(&relative) => 0.9,
                _ => 0.7,
            };
            if likeness * share >= LEAST_LIKENESS {
                self.add(vec![relative], relation, likeness * share);
            }
        }
        Ok(())
    }

    /// The word's family, and the families of the same verb in its other aspect.
    pub fn add_forms(&mut self, word: &str, stem: &str) -> Result<()> {
        self.add_family(stem, Relation::Form, 1.0)?;
        for twin in aspect_twins(word, stem) {
            for relative in self.collection.family(&twin)? {
                self.add(vec![relative], Relation::Form, 0.75);
            }
        }
        Ok(())
    }

    /// The meanings of the word, alone and with each neighbour.
    pub fn add_meanings(&mut self) -> Result<()> {
        let Self { stems, at, .. } = *self;
        let spans = [at..at + 1, at.saturating_sub(1)..at + 1, at..stems.len().min(at + 2)];
        for (_, span) in spans.into_iter().enumerate().filter(|(number, span)| *number == 0 || span.len() == 2) {
            self.words = span.len();
            for meaning in THESAURUS.meanings(&stems[span]) {
                let is_english = |wording: &Wording| wording.iter().all(|stem| stem.is_ascii());
                for (position, wording) in meaning.iter().enumerate() {
                    let is_first = meaning[..position].iter().all(|other| is_english(other) != is_english(wording));
                    let likeness = match (is_first, is_english(wording) == stems[at].is_ascii()) {
                        (true, false) => 0.95,
                        (true, true) => 0.92,
                        (false, _) => 0.75,
                    };
                    match wording.as_slice() {
                        [stem] => self.add_family(stem, Relation::Meaning, likeness)?,
                        _ => self.add(wording.clone(), Relation::Meaning, likeness),
                    }
                }
            }
        }
        self.words = 1;
        Ok(())
    }

    /// Stems that a misspelt or unfinished word may be.
    pub fn add_guesses(&mut self, word: &str, stem: &str) -> Result<()> {
        let collection = self.collection;
        let letters = word.chars().count();
        if letters < 4 || !word.chars().all(char::is_alphabetic) {
            return Ok(());
        }
        let most = match stem.chars().count() {
            ..5 => 0,
            5..9 => 1,
            _ => 2,
        };
        let longer = collection.stems(word, MOST_COMPLETIONS, |stem| collection.has(stem))?;
        let mut near = collection.stems_within(&Edits::new(stem, most).ignoring_yo())?;
        // A slip in the ending hides it from the stemmer, so the word is also tried without its last letters.
        let shorter = word.char_indices().rev().take(3).map(|(at, _)| &word[..at]);
        near.extend(shorter.filter(|start| start.chars().count() >= 6).map(|start| (start.to_owned(), 1)));
        near.sort_unstable();
        longer.into_iter().for_each(|stem| self.add(vec![stem], Relation::Guess, 0.8));
        near.into_iter().for_each(|(stem, edits)| self.add(vec![stem], Relation::Guess, 1.0 - 0.2 * edits as f32));
        Ok(())
    }

    /// The concept, unless no live document has any of its terms.
    pub fn weigh(&mut self) -> Result<Option<Concept>> {
        let collection = self.collection;
        let mut alternatives = std::mem::take(&mut self.found);
        // Segments may list a word's relatives in any order, and sums must not depend on it.
        alternatives.sort_by(|a, b| b.likeness.total_cmp(&a.likeness).then_with(|| a.stems.cmp(&b.stems)));
        for each in &mut alternatives {
            each.occurrences = occurrences_of_all(collection, &each.stems)?;
        }
        let count = |of: &dyn Fn(&Alternative) -> f32| -> f32 {
            alternatives.iter().map(|each| each.occurrences.len() as f32 * of(each)).sum()
        };
        let all = count(&|each| each.likeness.powi(3));
        let own = count(&|each| if each.relation == Relation::Meaning { 0.0 } else { each.likeness.powi(3) });
        let shared = rarity(collection, all);
        for at in 0..alternatives.len() {
            let each = &mut alternatives[at];
            let documents = (each.occurrences.len() as f32).max(own);
            // Halfway between the rarity of the term and that of the whole concept.
            let rarity = shared.midpoint(rarity(collection, documents).min(shared + 3.0));
            each.gain = each.likeness * rarity.powf(RARITY_POWER);
            let is_rare = own <= (collection.live as f32 * COMMON_SHARE).max(100.0);
            if each.relation != Relation::Meaning && each.likeness > 0.75 && is_rare {
                let occurrences = collection.occurrences(&each.stems[0], List::Details)?;
                let details = Alternative { stems: each.stems.clone(), occurrences, ..*each };
                alternatives.push(details);
            }
        }
        alternatives.retain(|each| !each.occurrences.is_empty());
        Ok(Concept::of(alternatives))
    }
}

/// The documents that have all the stems, each with its weakest class.
fn occurrences_of_all(collection: &Collection, stems: &[String]) -> Result<Vec<Occurrence>> {
    let Some((first, rest)) = stems.split_first() else { return Ok(Vec::new()) };
    let mut occurrences = collection.occurrences(first, List::Main)?;
    for stem in rest {
        if occurrences.is_empty() {
            break;
        }
        let mut others = collection.occurrences(stem, List::Main)?.into_iter().peekable();
        occurrences.retain_mut(|occurrence| {
            while others.next_if(|other| other.document() < occurrence.document()).is_some() {}
            let other = others.next_if(|other| other.document() == occurrence.document());
            other
                .inspect(|other| *occurrence = Occurrence::new(other.document(), other.class().max(occurrence.class())))
                .is_some()
        });
    }
    Ok(occurrences)
}
