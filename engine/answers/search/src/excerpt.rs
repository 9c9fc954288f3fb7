//! Short pieces of comments, pages and bodies.

use std::ops::Range;

use crate::phrase::SearchPhrase;
use crate::words::{plain, split_words, stem};

const LONGEST_SUMMARY: usize = 600;
const HEADING_LINES: usize = 2;
const HEADING_LINE_CHARS: usize = 120;
const SECTIONS: &[&str] =
    &["Параметры:", "Возвращаемое значение", "Пример:", "Parameters:", "Returns:", "Example:", "Args:", "@param"];

fn uncommented(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '/' | '*' | '#' | '"' | '!'))
}

/// The bytes of a comment's opening description: its whole lines before the first section, up to a limit.
pub(crate) fn summary_len(comment: &str) -> usize {
    let mut len = 0;
    for line in comment.split_inclusive('\n') {
        let text = uncommented(line);
        if len > LONGEST_SUMMARY || SECTIONS.iter().any(|section| text.starts_with(section)) {
            break;
        }
        len += line.len();
    }
    len
}

/// The first paragraph of the comment or docstring that a file begins with, as far as it is short.
pub(crate) fn file_heading(source: &str) -> String {
    // `///` and `/**` describe the item below them. `#!` and `#[` are a shebang and an attribute.
    let mut lines = source.lines().skip_while(|line| line.starts_with("#!") || line.trim().is_empty()).peekable();
    let opens_with = |marks: &[&str], line: &str| marks.iter().any(|mark| line.starts_with(mark));
    let is_heading =
        |line: &&str| opens_with(&["//", "/*", "#", "\"\"\""], line) && !opens_with(&["///", "/**", "#["], line);
    if !lines.peek().is_some_and(is_heading) {
        return String::new();
    }
    let paragraph = lines.map(uncommented).skip_while(|line| line.is_empty()).take_while(|line| !line.is_empty());
    paragraph.take(HEADING_LINES).map(|line| shortened(line, HEADING_LINE_CHARS)).collect::<Vec<_>>().join(" ")
}

/// The first sentence of a comment, on one line.
pub(crate) fn first_sentence(comment: &str) -> Option<String> {
    let lines = comment[..summary_len(comment)].lines().map(uncommented).skip_while(|line| line.is_empty());
    let paragraph = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    let is_end = |&(at, _): &(usize, &str)| paragraph[at + 2..].starts_with(char::is_uppercase) && at > 40;
    let end = paragraph.match_indices(". ").find(is_end).map_or(paragraph.len(), |(at, _)| at + 1);
    Some(shortened(&paragraph[..end], 200)).filter(|sentence| !sentence.is_empty())
}

/// The text, or its start and `…`.
pub(crate) fn shortened(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}

/// A line or a sentence of a text.
struct Piece {
    bytes: Range<usize>,
    chars: usize,
    /// The concepts that it has, each with a gain.
    found: Vec<(usize, f32)>,
}

/// The bytes of the best excerpt: the consecutive pieces, of about `most_chars` in all, that have the most of a phrase.
pub(crate) fn densest<'t>(
    pieces: impl Iterator<Item = &'t str>,
    phrase: &SearchPhrase,
    most_chars: usize,
) -> Range<usize> {
    let mut end = 0;
    let measure = |piece: &str| {
        end += piece.len();
        Piece { bytes: end - piece.len()..end, chars: piece.chars().count(), found: gains(piece, phrase) }
    };
    let pieces: Vec<_> = pieces.map(measure).collect();
    let mut best = (-1.0, 0..0);
    for first in (0..pieces.len()).filter(|&at| at == 0 || !pieces[at].found.is_empty()) {
        let mut gains = vec![0.0f32; phrase.concepts.len()];
        let mut chars = 0;
        let mut span = pieces[first].bytes.clone();
        for Piece { bytes, chars: len, found } in &pieces[first..] {
            if chars > 0 && chars + len > most_chars {
                break;
            }
            chars += len;
            span.end = bytes.end;
            found.iter().for_each(|&(concept, gain)| gains[concept] = gains[concept].max(gain));
        }
        let gain: f32 = gains.iter().sum();
        if gain > best.0 {
            best = (gain, span);
        }
    }
    best.1
}

/// The concepts that a text has, each with a gain.
pub(crate) fn gains(text: &str, phrase: &SearchPhrase) -> Vec<(usize, f32)> {
    let mut gains = Vec::new();
    split_words(text, |word| {
        let word = plain(word);
        let mut stemmed = None;
        for (at, concept) in phrase.concepts.iter().enumerate() {
            // Stemming is slow, and a stem differs from the start of its word in the last letter at most.
            let mut is_word = |own: &String| {
                own.as_bytes().split_last().is_some_and(|(_, start)| word.as_bytes().starts_with(start))
                    && own == stemmed.get_or_insert_with(|| stem(&word))
            };
            let found = concept.alternatives.iter().find(|each| each.stems.iter().any(&mut is_word));
            gains.extend(found.map(|each| (at, each.gain / each.stems.len() as f32)));
        }
    });
    gains
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_is_the_files_own_comment() {
        assert_eq!(file_heading("//! Bees.\n//!\n//! More.\nfn a() {}"), "Bees.");
        assert_eq!(file_heading("#!/bin/python\n\"\"\"\nBees\nfly.\n\"\"\"\nimport a"), "Bees fly.");
        for without in ["", "/// Flies.\nfn a() {}", "#[test]\nfn a() {}", "import a\n# Bees."] {
            assert_eq!(file_heading(without), "");
        }
    }
}
