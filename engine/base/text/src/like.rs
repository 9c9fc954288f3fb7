//! SQL's `LIKE`, ignoring case in every alphabet.

use memchr::memmem::Finder;

use crate::case::{fold_char, fold_into};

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

    /// Whether the text matches. `scratch` saves an allocation between calls.
    pub fn matches(&self, text: &str, scratch: &mut Vec<u8>) -> bool {
        scratch.clear();
        fold_into(text, scratch);
        self.match_folded(scratch).is_some()
    }

    fn match_folded(&self, text: &[u8]) -> Option<()> {
        let (first, others) = self.parts.split_first()?;
        let mut rest = first.strip(text)?;
        let Some((last, middle)) = others.split_last() else {
            return rest.is_empty().then_some(());
        };
        for part in middle {
            rest = part.skip_past(rest)?;
        }
        for wanted in last.bytes.iter().rev() {
            rest = match wanted {
                Some(byte) => rest.strip_suffix(&[*byte])?,
                None => &rest[..rest.iter().rposition(|&byte| begins_character(byte))?],
            };
        }
        Some(())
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

    fn skip_past<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
        match &self.literal {
            Some(finder) => text.get(finder.find(text)? + finder.needle().len()..),
            None => (0..text.len()).filter(|&at| begins_character(text[at])).find_map(|at| self.strip(&text[at..])),
        }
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
