//! The words that a phrase means, despite a wrong keyboard layout or missing spaces.

use gyrfalcon_store::Result;

use super::thesaurus::THESAURUS;
use crate::collection::Collection;
use crate::words::{is_filler, is_function_word, is_indexed, other_layout, plain, split_words, stem};

/// The letters of a word that may be several run together.
const JOINED: std::ops::RangeInclusive<usize> = 7..=80;
const LONGEST_PIECE: usize = 24;

pub(super) struct Speller<'c> {
    pub collection: &'c Collection<'c>,
    pub is_semantic: bool,
}

/// One way to read a token.
#[derive(Default)]
struct Reading {
    words: Vec<String>,
    known_letters: usize,
}

impl Speller<'_> {
    /// The plain words that count, in order and each once.
    pub fn words(&self, phrase: &str) -> Result<Vec<String>> {
        let mut words: Vec<String> = Vec::new();
        for token in phrase.split_whitespace() {
            let mut reading = self.read(token)?;
            let letters = token.chars().filter(|c| c.is_alphabetic()).count();
            if reading.known_letters * 2 < letters {
                let swapped = self.read(&other_layout(token))?;
                if swapped.known_letters * 4 >= letters * 3 {
                    reading = swapped;
                }
            }
            for word in reading.words {
                if is_indexed(&word) && !words.contains(&word) {
                    words.push(word);
                }
            }
        }
        if !words.iter().all(|word| is_filler(word)) {
            words.retain(|word| !is_filler(word));
        }
        Ok(words)
    }

    fn read(&self, token: &str) -> Result<Reading> {
        let mut written = Vec::new();
        let mut reading = Reading::default();
        split_words(token, |word| written.push(plain(word)));
        let is_compound = written.len() > 1 && token.chars().all(char::is_alphanumeric);
        for word in written {
            let letters = word.chars().filter(|c| c.is_alphabetic()).count();
            let swapped = plain(&other_layout(&word));
            let pieces = if self.is_known(&word)? {
                Some(vec![word.clone()])
            } else if is_compound && letters >= 3 && self.collection.has(&stem(&swapped))? {
                // A name in two scripts may have one of them typed in the other's layout.
                Some(vec![swapped])
            } else {
                self.pieces(&word)?
            };
            reading.known_letters += pieces.as_ref().map_or(0, |_| letters);
            reading.words.extend(pieces.unwrap_or_else(|| vec![word]));
        }
        Ok(reading)
    }

    fn is_known(&self, word: &str) -> Result<bool> {
        let stem = stem(word);
        Ok(is_function_word(word)
            || is_filler(word)
            || matches!(word, "в" | "с" | "к" | "и" | "о" | "у" | "a")
            || self.collection.has(&stem)?
            || self.is_semantic && !THESAURUS.meanings(&[stem]).is_empty())
    }

    /// The fewest known words that an unknown one consists of, if they are long enough not to be chance.
    fn pieces(&self, word: &str) -> Result<Option<Vec<String>>> {
        let edges: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        let letters = edges.len() - 1;
        if !JOINED.contains(&letters) {
            return Ok(None);
        }
        // For the first so many letters, where their pieces end.
        let mut best: Vec<Option<Vec<usize>>> = vec![None; letters + 1];
        best[0] = Some(vec![0]);
        for start in 0..letters {
            let Some(cuts) = best[start].clone() else { continue };
            for end in start + 1..=letters.min(start + LONGEST_PIECE) {
                let piece = &word[edges[start]..edges[end]];
                let is_better = best[end].as_ref().is_none_or(|other| cuts.len() + 1 < other.len());
                let is_link = matches!(piece, "в" | "с" | "к" | "и") || is_function_word(piece);
                if is_better && (is_link && end < letters || end - start >= 3 && self.collection.has(&stem(piece))?) {
                    best[end] = Some([&cuts[..], &[end]].concat());
                }
            }
        }
        let cuts = best.pop().flatten().filter(|cuts| (cuts.len() - 1) * 9 <= letters * 2);
        Ok(cuts.map(|cuts| cuts.windows(2).map(|cut| word[edges[cut[0]]..edges[cut[1]]].to_owned()).collect()))
    }
}
