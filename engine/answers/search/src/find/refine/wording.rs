//! How a name is put together, beside a phrase.

use foldhash::HashMap;

use crate::excerpt::gains;
use crate::phrase::SearchPhrase;
use crate::words::{is_indexed, is_infinitive, plain, split_words};

/// Words that mark the handler of an event: `ПриИзменении`, `ВыборЗавершение`.
const HANDLER_WORDS: &[&str] =
    &["при", "перед", "после", "завершение", "нажатие", "on", "before", "after", "completion", "click"];

pub(super) struct Wording {
    /// The share of the phrase's pairs of neighbouring words that the name has in the same order.
    pub in_order: f32,
    /// The share of its words that the phrase has.
    pub in_phrase: f32,
    /// The number of its words that the phrase lacks.
    pub other_words: usize,
    /// Whether it begins with a noun that the phrase lacks: `ПараметрыПечати` does not print.
    pub has_other_subject: bool,
    pub is_handler: bool,
}

#[derive(Clone, Copy)]
struct Word {
    is_indexed: bool,
    is_infinitive: bool,
    marks_handler: bool,
    /// The phrase's concept that it stands for.
    concept: Option<usize>,
}

/// Stemming is slow and the names of one answer share most words, so each word is looked at once.
pub(super) struct NameReader<'p> {
    phrase: &'p SearchPhrase,
    known: HashMap<String, Word>,
}

impl<'p> NameReader<'p> {
    pub fn new(phrase: &'p SearchPhrase) -> Self {
        Self { phrase, known: HashMap::default() }
    }

    pub fn read(&mut self, name: &str) -> Wording {
        let mut words = Vec::new();
        split_words(name, |written| words.push(self.word(written)));
        let is_handler = words.iter().any(|word| word.marks_handler);
        words.retain(|word| word.is_indexed);
        let is_in_order = |pair: &&[Word]| pair[0].concept.is_some_and(|first| pair[1].concept == Some(first + 1));
        let pairs = self.phrase.concepts.len().saturating_sub(1).max(1);
        let other_words = words.iter().filter(|word| word.concept.is_none()).count();
        Wording {
            in_phrase: (words.len() - other_words) as f32 / words.len().max(1) as f32,
            in_order: words.windows(2).filter(is_in_order).count().min(pairs) as f32 / pairs as f32,
            other_words,
            has_other_subject: words.first().is_some_and(|first| first.concept.is_none() && !first.is_infinitive),
            is_handler,
        }
    }

    fn word(&mut self, written: &str) -> Word {
        if let Some(&known) = self.known.get(written) {
            return known;
        }
        let text = plain(written);
        let word = Word {
            is_indexed: is_indexed(&text),
            is_infinitive: is_infinitive(&text),
            marks_handler: HANDLER_WORDS.contains(&text.as_str()),
            concept: gains(written, self.phrase).first().map(|&(concept, _)| concept),
        };
        self.known.insert(written.to_owned(), word);
        word
    }
}
