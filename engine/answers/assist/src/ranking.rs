//! Ranks a few thousand short texts against a question, with no index.
//!
//! Words are split and stemmed as for `find`. Unlike there, a stem matches the start of any word.

use std::sync::Arc;

use gyrfalcon_search::{plain, split_words, stem};

const MOST_TERMS: usize = 32;
const STOP_WORDS: &str = "a an and are as at be by can do for from how i in is it of on or should the to use what when \
    with в во для и из или к как ли на не о от по при с со у что это";

/// A text, ready to be matched.
pub(crate) struct Document {
    title: String,
    body: String,
}

impl Document {
    pub fn new(title: &[&str], body: &[&str]) -> Self {
        Self { title: spaced(title), body: spaced(body) }
    }

    /// 2 for a term in the title or 1 for one in the body alone, plus an eighth for each of four mentions in the body.
    fn weight(&self, term: &str) -> f64 {
        // Most texts lack the term, and `contains` finds that out several times faster than `matches`.
        let mentions = if self.body.contains(term) { self.body.matches(term).take(4).count() } else { 0 };
        match mentions as f64 {
            count if self.title.contains(term) => 2.0 + count / 8.0,
            0.0 => 0.0,
            count => 1.0 + count / 8.0,
        }
    }
}

/// The plain words, each with a space before it and the last with one after: `ПолучитьURL` gives ` получить url `.
///
/// Within a name only a capital begins a word, so that `std437` and `Base64` stay whole.
fn spaced(texts: &[&str]) -> String {
    let mut spaced = String::new();
    for name in texts.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric())) {
        let mut is_first = true;
        split_words(name, |word| {
            if is_first || word.starts_with(char::is_uppercase) {
                spaced.push(' ');
            }
            spaced.push_str(&plain(word));
            is_first = false;
        });
    }
    spaced + " "
}

/// What to look for in a spaced text: the start of a word, or the whole of a short one.
fn terms(question: &str) -> Vec<String> {
    let term = |word: &str| {
        let stem = stem(word);
        let shared: String = word.chars().zip(stem.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
        if shared.chars().count() < 3 { format!(" {word} ") } else { format!(" {shared}") }
    };
    let words = spaced(&[question]);
    let words = words.split_whitespace().filter(|word| STOP_WORDS.split(' ').all(|stop| stop != *word));
    let mut terms: Vec<String> = words.take(MOST_TERMS).map(term).collect();
    terms.sort_unstable();
    terms.dedup();
    terms
}

/// The positions and scores of the documents that have more than half of the question's words. Best first.
pub(crate) fn rank(question: &str, documents: &[Document]) -> Vec<(usize, f64)> {
    let terms = terms(question);
    with_at_least(terms.len() / 2 + 1, &terms, documents)
}

/// The documents that have `least_words` of the terms or more, best first. A rarer term weighs more.
fn with_at_least(least_words: usize, terms: &[String], documents: &[Document]) -> Vec<(usize, f64)> {
    let mut totals = vec![(0, 0.0); documents.len()];
    for term in terms {
        let weights: Vec<f64> = documents.iter().map(|document| document.weight(term)).collect();
        let holders = weights.iter().filter(|&&weight| weight > 0.0).count();
        let rarity = (1.0 + documents.len() as f64 / holders.max(1) as f64).ln();
        for ((words, score), weight) in totals.iter_mut().zip(weights) {
            *words += usize::from(weight > 0.0);
            *score += weight * rarity;
        }
    }
    let enough = totals.into_iter().enumerate().filter(|(_, (words, _))| *words >= least_words);
    // Of two texts with the same words, the one with the shorter title is more about them.
    let brevity = |at: usize| 1.0 / documents[at].title.matches(' ').count() as f64;
    let mut ranked: Vec<_> =
        enough.map(|(at, (_, score))| (at, ((score + brevity(at)) * 100.0).round() / 100.0)).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked
}

/// Like [`rank`], but a third of the words will do when no document has more. With no question it gives
/// every document, in order and with no score.
pub(crate) fn rank_or_list(
    question: Option<String>,
    count: usize,
    documents: impl FnOnce() -> Arc<[Document]>,
) -> Vec<(usize, Option<f64>)> {
    let Some(question) = question else { return (0..count).map(|at| (at, None)).collect() };
    let documents = documents();
    let mut ranked = rank(&question, &documents);
    if ranked.is_empty() {
        let terms = terms(&question);
        ranked = with_at_least(terms.len().div_ceil(3).max(1), &terms, &documents);
    }
    ranked.into_iter().map(|(at, score)| (at, Some(score))).collect()
}
