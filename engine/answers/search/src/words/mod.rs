//! From text to terms: CamelCase is split, case and `ё` are dropped, and Russian and English are stemmed.

mod family;
mod layout;
mod stop;

use gyrfalcon_text::fold_char;
use rust_stemmers::{Algorithm, Stemmer};

pub(crate) use family::{aspect_twins, root};
pub(crate) use layout::other_layout;
pub(crate) use stop::{is_filler, is_function_word};

const LONGEST_WORD: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    Latin,
    Other,
    Digit,
}

/// A character's script, and whether it is a capital.
fn shape(c: char) -> Option<(Script, bool)> {
    match c {
        'а'..='я' => Some((Script::Other, false)),
        'А'..='Я' => Some((Script::Other, true)),
        '0'..='9' => Some((Script::Digit, false)),
        '\0'..='\x7f' => c.is_ascii_alphabetic().then_some((Script::Latin, c.is_ascii_uppercase())),
        _ => c.is_alphabetic().then(|| (Script::Other, c.is_uppercase())),
    }
}

/// Visits the words of a text as written: `ДанныеQRКода` has `Данные`, `QR` and `Кода`.
pub fn split_words<'t>(text: &'t str, mut visit: impl FnMut(&'t str)) {
    let (mut start, mut last_at, mut last) = (0, 0, None);
    for (at, c) in text.char_indices() {
        let current = shape(c);
        let cut = match (last, current) {
            (None, _) => {
                start = at;
                None
            }
            (Some((before, _)), Some((script, _))) if before != script => Some(at),
            (Some(_), None) | (Some((_, false)), Some((_, true))) => Some(at),
            // The last capital of a run begins the next word.
            (Some((_, true)), Some((_, false))) if last_at > start => Some(last_at),
            _ => None,
        };
        if let Some(cut) = cut {
            visit(&text[start..cut]);
            start = cut;
        }
        (last_at, last) = (at, current);
    }
    if last.is_some() {
        visit(&text[start..]);
    }
}

pub(crate) fn plain_char(c: char) -> char {
    match fold_char(c) {
        'ё' => 'е',
        c => c,
    }
}

/// The text in lower case, with `е` for `ё`.
pub(crate) fn plain(text: &str) -> String {
    text.chars().map(plain_char).collect()
}

/// Whether a plain word is one that the index keeps.
pub(crate) fn is_indexed(word: &str) -> bool {
    (2..=LONGEST_WORD).contains(&word.chars().count()) && !is_function_word(word)
}

/// The stem of a plain word.
pub(crate) fn stem(word: &str) -> String {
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
    fn names_split_at_case_script_and_digits() {
        let mut words = Vec::new();
        split_words("ДанныеQRКода XMLReader ВСтроку base64_url «Ёж»", |word| words.push(word));
        assert_eq!(words, ["Данные", "QR", "Кода", "XML", "Reader", "В", "Строку", "base", "64", "url", "Ёж"]);
    }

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
