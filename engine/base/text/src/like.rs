//! SQL's `LIKE`, ignoring case in every alphabet.

use std::convert::Infallible;

use memchr::memmem::Finder;

use crate::case::{fold_char, fold_into};

/// How many bytes may be compared between two questions whether to go on.
const BYTES_PER_CHECK: usize = 1 << 18;

/// A compiled `LIKE` pattern.
pub struct Like {
    /// The stretches between `%` signs. There is always at least one.
    parts: Vec<Part>,
}

struct Part {
    /// Folded UTF-8; `None` stands for `_`, a whole character.
    bytes: Vec<Option<u8>>,
    /// Set when the part holds no `_`.
    literal: Option<Finder<'static>>,
}

impl Like {
    /// Compiles a pattern. Returns `None` when it ends in a lone escape character, and so matches nothing.
    pub fn new(pattern: &str, escape: Option<char>) -> Option<Self> {
        let mut parts = Vec::new();
        let mut current = Vec::new();
        let mut chars = pattern.chars();
        while let Some(c) = chars.next() {
            match c {
                _ if Some(c) == escape => current.push(Some(fold_char(chars.next()?))),
                '%' => parts.push(Part::new(std::mem::take(&mut current))),
                '_' => current.push(None),
                _ => current.push(Some(fold_char(c))),
            }
        }
        parts.push(Part::new(current));
        Some(Self { parts })
    }

    /// The folded text that every match begins with.
    pub fn prefix(&self) -> String {
        let bytes = self.parts.iter().take(1).flat_map(|part| part.bytes.iter().map_while(|byte| *byte));
        String::from_utf8(bytes.collect()).unwrap_or_default()
    }

    /// The longest folded text that every match holds after its first `%`. It may be empty.
    pub fn longest_literal(&self) -> String {
        let runs = self.parts.iter().skip(1).flat_map(|part| part.bytes.split(Option::is_none));
        let longest = runs.max_by_key(|run| run.len()).unwrap_or_default();
        String::from_utf8(longest.iter().flatten().copied().collect()).unwrap_or_default()
    }

    /// Whether the text matches. `scratch` saves an allocation between calls.
    pub fn matches(&self, text: &str, scratch: &mut Vec<u8>) -> bool {
        let Ok(is_match) = self.matches_while(text, scratch, || Ok::<_, Infallible>(()));
        is_match
    }

    /// The same, but ends with the first error of `go_on`, which only a long search calls. A pattern with `_` can take
    /// as long as the product of the two lengths.
    pub fn matches_while<E>(
        &self,
        text: &str,
        scratch: &mut Vec<u8>,
        go_on: impl Fn() -> Result<(), E>,
    ) -> Result<bool, E> {
        scratch.clear();
        fold_into(text, scratch);
        let Some((first, others)) = self.parts.split_first() else { return Ok(false) };
        let Some(mut rest) = first.strip(scratch) else { return Ok(false) };
        let Some((last, middle)) = others.split_last() else { return Ok(rest.is_empty()) };
        let mut compared = 0;
        let mut count = |bytes| {
            compared += bytes;
            if compared < BYTES_PER_CHECK {
                return Ok(());
            }
            compared = 0;
            go_on()
        };
        for part in middle {
            let Some(after) = part.skip_past(rest, &mut count)? else { return Ok(false) };
            rest = after;
        }
        Ok(last.strip_end(rest).is_some())
    }
}

impl Part {
    fn new(chars: Vec<Option<char>>) -> Self {
        let encode = |c: Option<char>| c.map_or(vec![None], |c| c.to_string().bytes().map(Some).collect());
        let bytes: Vec<_> = chars.into_iter().flat_map(encode).collect();
        let literal: Option<Vec<u8>> = bytes.iter().copied().collect();
        Self { literal: literal.map(|text| Finder::new(&text).into_owned()), bytes }
    }

    fn strip<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
        self.bytes.iter().try_fold(text, |text, wanted| {
            let (first, rest) = text.split_first()?;
            match wanted {
                Some(byte) => (first == byte).then_some(rest),
                None => Some(&rest[rest.iter().take_while(|&&byte| !begins_character(byte)).count()..]),
            }
        })
    }

    fn strip_end<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
        self.bytes.iter().rev().try_fold(text, |text, wanted| match wanted {
            Some(byte) => text.strip_suffix(&[*byte]),
            None => Some(&text[..text.iter().rposition(|&byte| begins_character(byte))?]),
        })
    }

    /// What follows its first match. `count` is told the most bytes that each attempt compares.
    fn skip_past<'t, E>(
        &self,
        text: &'t [u8],
        count: &mut impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Option<&'t [u8]>, E> {
        if let Some(finder) = &self.literal {
            return Ok(finder.find(text).map(|at| &text[at + finder.needle().len()..]));
        }
        let starts = (text.len() + 1).saturating_sub(self.bytes.len());
        for at in (0..starts).filter(|&at| begins_character(text[at])) {
            count(self.bytes.len())?;
            if let Some(rest) = self.strip(&text[at..]) {
                return Ok(Some(rest));
            }
        }
        Ok(None)
    }
}

fn begins_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_like_sql_without_case() {
        for (pattern, text, expected) in [
            ("%ЯБЛ%", "Моё яблоко", true),
            ("я_локо", "ЯБЛОКО", true),
            ("я_локо", "ялоко", false),
            ("%а%а", "а", false),
            ("%а_в%г", "ааБвдг", true),
            ("", "", true),
            ("%", "", true),
            ("_", "", false),
            ("100!%", "100%", true),
            ("100!%", "1000", false),
            ("%е%", "ёж", false),
            ("%__", "я", false),
            ("%__%", "я", false),
            ("%я_", "ЯЯ🌳", true),
        ] {
            let like = Like::new(pattern, Some('!')).unwrap();
            assert_eq!(like.matches(text, &mut Vec::new()), expected, "{text} LIKE {pattern}");
        }
        assert!(Like::new("a!", Some('!')).is_none());
    }
}
