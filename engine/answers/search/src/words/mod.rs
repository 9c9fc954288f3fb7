//! From text to terms: CamelCase is split, case and `ё` are dropped, and Russian and English are stemmed.

mod family;
mod grammar;
mod layout;
mod stop;

use gyrfalcon_text::fold_char;
pub use gyrfalcon_text::split_words;
use rust_stemmers::{Algorithm, Stemmer};

pub(crate) use family::{aspect_twins, root};
pub(crate) use grammar::{Request, is_infinitive};
pub(crate) use layout::other_layout;
pub(crate) use stop::{is_filler, is_function_word};

const LONGEST_WORD: usize = 32;

fn plain_char(c: char) -> char {
    match fold_char(c) {
        'ё' => 'е',
        c => c,
    }
}

/// The text in lower case, with `е` for `ё`.
pub fn plain(text: &str) -> String {
    text.chars().map(plain_char).collect()
}

/// Whether a plain word is one that the index keeps.
pub(crate) fn is_indexed(word: &str) -> bool {
    (2..=LONGEST_WORD).contains(&word.chars().count()) && !is_function_word(word)
}

/// The stem of a plain word.
pub fn stem(word: &str) -> String {
    let algorithm = if word.is_ascii() { Algorithm::English } else { Algorithm::Russian };
    let stem = Stemmer::create(algorithm).stem(word);
    if stem.chars().count() < 2 { word.to_owned() } else { stem.into_owned() }
}

/// The stems of a text's words, in order, without prepositions and conjunctions.
pub fn terms(text: &str) -> Vec<String> {
    let mut terms = Vec::new();
    split_words(text, |word| terms.extend(Some(plain(word)).filter(|word| is_indexed(word)).as_deref().map(stem)));
    terms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_a_word_share_a_root() {
        let pairs = [("реквизит", "реквизита"), ("звонок", "звонков"), ("отправка", "отправить"), ("обмен", "обменом")];
        for (a, b) in pairs {
            assert_eq!(root(&stem(a)), root(&stem(b)));
        }
        assert!(aspect_twins("формирование", &stem("формирование")).contains(&root(&stem("сформировать"))));
        assert_ne!(root(&stem("строка")), root(&stem("страна")));
    }
}
