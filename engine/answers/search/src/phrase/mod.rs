//! A search phrase as concepts: for each word, the terms that may stand for it, with their occurrences and weights.

mod concept;
mod spelling;
mod terms;
mod thesaurus;

use foldhash::HashMap;
use gyrfalcon_store::{Error, Function, Held, Interrupt, Result};

use crate::collection::Collection;
use crate::vectors::Vectors;
use crate::words::stem;
pub(crate) use concept::{Alternative, Concept, Relation};
use spelling::Speller;
use terms::{Terms, greatest_weight};
use thesaurus::Wording;

const LONGEST_PHRASE: usize = 2000;
/// The weight of an unknown word, as a share of the greatest.
const UNKNOWN_WEIGHT: f32 = 0.55;

/// A search function's query, trimmed. An error names the function.
pub(crate) fn text_of(function: &Function, text: &str) -> Result<String> {
    let Function { name, example, .. } = function;
    match text.trim().chars().count() {
        0 => Err(Error::refused(format!("{name}(): the query is empty. For example: {example}"))),
        1..=LONGEST_PHRASE => Ok(text.trim().to_owned()),
        _ => Err(Error::refused(format!(
            "{name}(): the query is over the limit of {LONGEST_PHRASE} characters. Pass a name or a few words"
        ))),
    }
}

/// What the user typed into `find` or `help`, as the words of one collection.
pub(crate) struct SearchPhrase {
    /// Empty if the phrase is nonsense.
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

impl SearchPhrase {
    pub fn new(collection: &Collection, text: &str, is_semantic: bool) -> Result<Self> {
        let words = Speller { collection, is_semantic }.words(text)?;
        let stems: Vec<String> = words.iter().map(|word| stem(word)).collect();
        let vectors = if is_semantic { Vectors::open(collection)? } else { None };
        let mut concepts = Vec::new();
        let mut held = Held::default();
        let interrupt = Interrupt::current();
        for (at, word) in words.iter().enumerate() {
            interrupt.check()?;
            let mut terms = Terms::new(collection, &stems, at);
            terms.add_forms(word, &stems[at])?;
            if is_semantic {
                terms.add_meanings()?;
            }
            for (near, cosine) in
                vectors.as_ref().map_or(Ok(Vec::new()), |all| all.neighbours(&stems[at], collection))?
            {
                terms.add(vec![near.to_owned()], Relation::Meaning, 0.8 * cosine);
            }
            let mut concept = terms.weigh()?;
            if concept.is_none() {
                terms.add_guesses(word, &stems[at])?;
                concept = terms.weigh()?;
            }
            held.add(concept.iter().flat_map(Concept::lists).map(size_of_val).sum())?;
            concepts.extend(concept);
        }
        let is_sure = |concept: &&Concept| concept.alternatives.iter().any(|each| each.relation != Relation::Guess);
        let sure = concepts.iter().filter(is_sure).count();
        let unknown = words.len() - concepts.len();
        if unknown > sure {
            concepts.clear();
        }
        let concepts = without_repeated_terms(concepts);
        let greatest_weight = greatest_weight(collection);
        let weight =
            concepts.iter().map(|each| each.weight).sum::<f32>() + unknown as f32 * greatest_weight * UNKNOWN_WEIGHT;
        let is_doubtful = unknown * 3 >= words.len();
        let is_known_word = words.len() == 1 && sure == 1;
        Ok(Self { concepts, weight, greatest_weight, is_doubtful, is_known_word, _held: held })
    }
}

/// When several words lead to one term, only the word that it most surely means keeps it.
/// Otherwise one word of a document would answer them all.
fn without_repeated_terms(concepts: Vec<Concept>) -> Vec<Concept> {
    let mut owners = HashMap::<Wording, (f32, usize)>::default();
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
