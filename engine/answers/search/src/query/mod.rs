//! A query as concepts: for each word, the terms that may stand for it, with their postings and weights.

pub(crate) mod fuzzy;
mod spelling;
mod thesaurus;

use foldhash::HashMap;
use gyrfalcon_store::{Arguments, Error, Held, Interrupt, Result};

use crate::collection::{Collection, List, Posting};
use crate::vectors::Vectors;
use crate::words::{aspect_twins, root, stem};
use spelling::Speller;
use thesaurus::{Phrase, THESAURUS};

const LONGEST_QUERY: usize = 2000;
const MOST_COMPLETIONS: usize = 8;
/// A word that more of the documents have is not looked for in the details of comments.
const COMMON_SHARE: f32 = 0.03;
/// A distant relative of a second-best synonym is not worth reading.
const LEAST_LIKENESS: f32 = 0.6;
/// Under 1, because the rarest word of a question is often a chance one.
const RARITY_POWER: f32 = 0.6;
/// The weight of an unknown word, as a share of the greatest.
const UNKNOWN_WEIGHT: f32 = 0.55;

/// The first argument of a search function.
pub(crate) fn text_of(arguments: &Arguments) -> Result<String> {
    let (name, text) = (arguments.function.name, arguments.text(0).unwrap_or_default());
    match text.trim().chars().count() {
        0 => Err(Error::refused(format!("{name}(): the query is empty. For example: {}", arguments.function.example))),
        1..=LONGEST_QUERY => Ok(text.trim().to_owned()),
        _ => Err(Error::refused(format!(
            "{name}(): the query is over the limit of {LONGEST_QUERY} characters. Pass a name or a few words"
        ))),
    }
}

/// How a term came to stand for a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Link {
    /// The word itself, or another of its family.
    Form,
    /// A correction or completion of a word that the index lacks.
    Guess,
    Meaning,
}

pub(crate) struct Alternative {
    pub stems: Phrase,
    pub link: Link,
    /// From 0 to 1: how surely it means the word.
    pub likeness: f32,
    /// Its likeness, times a power of its rarity.
    pub gain: f32,
    /// How many of a name's terms it accounts for.
    pub width: f32,
    /// Whether it stands for the word together with a neighbour.
    is_shared: bool,
    pub postings: Vec<Posting>,
}

pub(crate) struct Concept {
    pub alternatives: Vec<Alternative>,
    /// The best gain among them.
    pub weight: f32,
}

impl Concept {
    fn of(alternatives: Vec<Alternative>) -> Option<Self> {
        let weight = alternatives.iter().map(|each| each.gain).reduce(f32::max)?;
        Some(Self { alternatives, weight })
    }

    pub fn lists(&self) -> impl Iterator<Item = &[Posting]> {
        self.alternatives.iter().map(|each| each.postings.as_slice())
    }
}

pub(crate) struct Query {
    /// Empty if the query is nonsense.
    pub concepts: Vec<Concept>,
    /// The weight of all words, unknown ones included.
    pub weight: f32,
    /// The weight of a word that one document has.
    pub greatest_weight: f32,
    /// Whether a third of its words or more are unknown.
    pub is_doubtful: bool,
    /// Whether it is one word, and the index has it.
    pub is_known_word: bool,
    _held: Held,
}

impl Query {
    pub fn new(collection: &Collection, text: &str, is_semantic: bool) -> Result<Self> {
        let words = Speller { collection, is_semantic }.words(text)?;
        let stems: Vec<String> = words.iter().map(|word| stem(word)).collect();
        let vectors = if is_semantic { Vectors::open(collection)? } else { None };
        let (mut concepts, mut held, interrupt) = (Vec::new(), Held::default(), Interrupt::current());
        for (at, word) in words.iter().enumerate() {
            interrupt.check()?;
            let mut terms = Terms { collection, stems: &stems, at, words: 1, found: Vec::new() };
            terms.add_forms(word, &stems[at]);
            if is_semantic {
                terms.add_meanings();
            }
            for (near, cosine) in
                vectors.as_ref().map_or(Ok(Vec::new()), |all| all.neighbours(&stems[at], collection))?
            {
                terms.add(vec![near.to_owned()], Link::Meaning, 0.8 * cosine);
            }
            let mut concept = terms.weigh()?;
            if concept.is_none() {
                terms.add_guesses(word, &stems[at])?;
                concept = terms.weigh()?;
            }
            held.add(concept.iter().flat_map(Concept::lists).map(size_of_val).sum())?;
            concepts.extend(concept);
        }
        let is_sure = |concept: &&Concept| concept.alternatives.iter().any(|each| each.link != Link::Guess);
        let (sure, unknown) = (concepts.iter().filter(is_sure).count(), words.len() - concepts.len());
        if unknown > sure {
            concepts.clear();
        }
        let concepts = give_terms_once(concepts);
        let greatest_weight = rarity(collection, 1.0).powf(RARITY_POWER);
        let weight =
            concepts.iter().map(|each| each.weight).sum::<f32>() + unknown as f32 * greatest_weight * UNKNOWN_WEIGHT;
        let is_doubtful = unknown * 3 >= words.len();
        let is_known_word = words.len() == 1 && sure == 1;
        Ok(Self { concepts, weight, greatest_weight, is_doubtful, is_known_word, _held: held })
    }
}

/// Leaves a term that several words lead to with the likest of them, so that a document gains by it once.
fn give_terms_once(concepts: Vec<Concept>) -> Vec<Concept> {
    let mut owners = HashMap::<Phrase, (f32, usize)>::default();
    for (at, concept) in concepts.iter().enumerate() {
        for each in &concept.alternatives {
            let owner = owners.entry(each.stems.clone()).or_insert((each.likeness, at));
            if each.likeness > owner.0 {
                *owner = (each.likeness, at);
            }
        }
    }
    let own = |(at, Concept { mut alternatives, .. })| {
        alternatives.retain(|each| each.is_shared || owners[&each.stems].1 == at);
        Concept::of(alternatives)
    };
    concepts.into_iter().enumerate().filter_map(own).collect()
}

/// BM25's inverse document frequency.
fn rarity(collection: &Collection, documents: f32) -> f32 {
    let all = collection.live as f32;
    (1.0 + (all - documents.min(all) + 0.5) / (documents + 0.5)).ln().max(0.01)
}

/// The terms for one word.
struct Terms<'c> {
    collection: &'c Collection<'c>,
    /// The stems of the query, and this word's position among them.
    stems: &'c [String],
    at: usize,
    /// How many of the query's words the terms being added stand for.
    words: usize,
    found: Vec<Alternative>,
}

impl Terms<'_> {
    fn add(&mut self, stems: Phrase, link: Link, likeness: f32) {
        // One word of a document must not answer two words of the query.
        if self.words == 1 && stems.iter().any(|stem| *stem != self.stems[self.at] && self.stems.contains(stem)) {
            return;
        }
        let width = stems.len() as f32 / self.words as f32 * likeness.midpoint(1.0);
        let new =
            Alternative { stems, link, likeness, gain: 0.0, width, is_shared: self.words > 1, postings: Vec::new() };
        match self.found.iter_mut().find(|each| each.stems == new.stems) {
            Some(known) if known.likeness < likeness => *known = new,
            Some(_) => {}
            None => self.found.push(new),
        }
    }

    fn add_family(&mut self, stem: &str, link: Link, likeness: f32) {
        for relative in self.collection.family(&root(stem)) {
            let share = match relative.len().abs_diff(stem.len()) {
                _ if relative == stem => 1.0,
                ..=4 if relative.starts_with(stem) || stem.starts_with(&relative) => 0.9,
                _ => 0.7,
            };
            if likeness * share >= LEAST_LIKENESS {
                self.add(vec![relative], link, likeness * share);
            }
        }
    }

    fn add_forms(&mut self, word: &str, stem: &str) {
        self.add_family(stem, Link::Form, 1.0);
        for twin in aspect_twins(word, stem) {
            for relative in self.collection.family(&twin) {
                self.add(vec![relative], Link::Form, 0.75);
            }
        }
    }

    /// The meanings of the word, alone and with each neighbour.
    fn add_meanings(&mut self) {
        let Self { stems, at, .. } = *self;
        let spans = [at..at + 1, at.saturating_sub(1)..at + 1, at..stems.len().min(at + 2)];
        for (_, span) in spans.into_iter().enumerate().filter(|(number, span)| *number == 0 || span.len() == 2) {
            self.words = span.len();
            for meaning in THESAURUS.meanings(&stems[span]) {
                let is_english = |phrase: &Phrase| phrase.iter().all(|stem| stem.is_ascii());
                for (position, phrase) in meaning.iter().enumerate() {
                    let is_first = meaning[..position].iter().all(|other| is_english(other) != is_english(phrase));
                    let likeness = match (is_first, is_english(phrase) == stems[at].is_ascii()) {
                        (true, false) => 0.95,
                        (true, true) => 0.92,
                        (false, _) => 0.75,
                    };
                    match phrase.as_slice() {
                        [stem] => self.add_family(stem, Link::Meaning, likeness),
                        _ => self.add(phrase.clone(), Link::Meaning, likeness),
                    }
                }
            }
        }
        self.words = 1;
    }

    /// Stems that a misspelt or unfinished word may be.
    fn add_guesses(&mut self, word: &str, stem: &str) -> Result<()> {
        let (collection, letters) = (self.collection, word.chars().count());
        if letters < 4 || !word.chars().all(char::is_alphabetic) {
            return Ok(());
        }
        let (mut longer, mut near) = (Vec::new(), Vec::new());
        let most = match stem.chars().count() {
            ..5 => 0,
            5..9 => 1,
            _ => 2,
        };
        for stems in collection.dictionaries().map(fst::Map::as_fst) {
            longer.extend(fuzzy::beginning_with(stems, word, MOST_COMPLETIONS, |stem| collection.has(stem))?);
            near.extend(fuzzy::within(stems, stem, most));
        }
        // A slip in the ending hides it from the stemmer, so the word is also tried without its last letters.
        let shorter = word.char_indices().rev().take(3).map(|(at, _)| &word[..at]);
        near.extend(shorter.filter(|start| start.chars().count() >= 6).map(|start| (start.to_owned(), 1)));
        longer.sort_unstable();
        longer.dedup();
        near.sort_unstable();
        longer.into_iter().take(MOST_COMPLETIONS).for_each(|stem| self.add(vec![stem], Link::Guess, 0.8));
        near.into_iter().for_each(|(stem, edits)| self.add(vec![stem], Link::Guess, 1.0 - 0.2 * f32::from(edits)));
        Ok(())
    }

    /// The concept, unless no live document has any of its terms.
    fn weigh(&mut self) -> Result<Option<Concept>> {
        let (collection, mut alternatives) = (self.collection, std::mem::take(&mut self.found));
        // Segments may list a word's relatives in any order, and sums must not depend on it.
        alternatives.sort_by(|a, b| b.likeness.total_cmp(&a.likeness).then_with(|| a.stems.cmp(&b.stems)));
        for each in &mut alternatives {
            each.postings = phrase_postings(collection, &each.stems)?;
        }
        let count = |of: &dyn Fn(&Alternative) -> f32| -> f32 {
            alternatives.iter().map(|each| each.postings.len() as f32 * of(each)).sum()
        };
        let all = count(&|each| each.likeness.powi(3));
        let own = count(&|each| if each.link == Link::Meaning { 0.0 } else { each.likeness.powi(3) });
        let shared = rarity(collection, all);
        for at in 0..alternatives.len() {
            let each = &mut alternatives[at];
            let documents = (each.postings.len() as f32).max(own);
            // Halfway between the rarity of the term and that of the whole concept.
            let rarity = shared.midpoint(rarity(collection, documents).min(shared + 3.0));
            each.gain = each.likeness * rarity.powf(RARITY_POWER);
            let is_rare = own <= (collection.live as f32 * COMMON_SHARE).max(100.0);
            if each.link != Link::Meaning && each.likeness > 0.75 && is_rare {
                let postings = collection.postings(&each.stems[0], List::Details)?;
                let details = Alternative { stems: each.stems.clone(), postings, ..*each };
                alternatives.push(details);
            }
        }
        alternatives.retain(|each| !each.postings.is_empty());
        Ok(Concept::of(alternatives))
    }
}

/// The documents that have all the stems, each with its weakest class.
fn phrase_postings(collection: &Collection, stems: &[String]) -> Result<Vec<Posting>> {
    let Some((first, rest)) = stems.split_first() else { return Ok(Vec::new()) };
    let mut postings = collection.postings(first, List::Main)?;
    for stem in rest {
        if postings.is_empty() {
            break;
        }
        let mut others = collection.postings(stem, List::Main)?.into_iter().peekable();
        postings.retain_mut(|posting| {
            while others.next_if(|other| other.document() < posting.document()).is_some() {}
            let other = others.next_if(|other| other.document() == posting.document());
            other
                .inspect(|other| *posting = Posting::new(other.document(), other.class().max(posting.class())))
                .is_some()
        });
    }
    Ok(postings)
}
