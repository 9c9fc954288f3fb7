//! SQL's `LIKE`, ignoring case in every alphabet.

use memchr::memmem::Finder;

use crate::case::{fold_char, fold_into};

/// A compiled `LIKE` pattern.
pub struct Like {
    /// The stretches between `%` signs. There is always at least one.
    parts: Vec<Part>,
}

struct Part {
    /// Folded characters; `None` stands for `_`.
    chars: Vec<Option<char>>,
    /// Set when the part holds no `_`.
    literal: Option<Finder<'static>>,
}

impl Like {
    /// Compiles a pattern. Returns `None` when it ends in a lone escape character, and so matches nothing.
    pub fn new(pattern: &str, escape: Option<char>) -> Option<Self> {
        let (mut parts, mut current) = (Vec::new(), Vec::new());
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
        self.parts.iter().take(1).flat_map(|part| part.chars.iter().map_while(|c| *c)).collect()
    }

    /// Whether the text matches. `scratch` saves an allocation between calls.
    pub fn matches(&self, text: &str, scratch: &mut Vec<u8>) -> bool {
        scratch.clear();
        fold_into(text, scratch);
        simdutf8::basic::from_utf8(scratch).ok().and_then(|folded| self.match_folded(folded)).is_some()
    }

    fn match_folded(&self, text: &str) -> Option<()> {
        let (first, others) = self.parts.split_first()?;
        let mut rest = first.strip(text)?;
        let Some((last, middle)) = others.split_last() else {
            return rest.is_empty().then_some(());
        };
        for part in middle {
            rest = part.skip_past(rest)?;
        }
        let mut tail = rest.chars().rev();
        last.chars.iter().rev().all(|want| accepts(*want, tail.next())).then_some(())
    }
}

impl Part {
    fn new(chars: Vec<Option<char>>) -> Self {
        let literal: Option<String> = chars.iter().copied().collect();
        Self { literal: literal.map(|text| Finder::new(&text).into_owned()), chars }
    }

    fn strip<'t>(&self, text: &'t str) -> Option<&'t str> {
        let mut rest = text.chars();
        self.chars.iter().all(|want| accepts(*want, rest.next())).then_some(rest.as_str())
    }

    fn skip_past<'t>(&self, text: &'t str) -> Option<&'t str> {
        match &self.literal {
            Some(finder) => text.get(finder.find(text.as_bytes())? + finder.needle().len()..),
            None => text.char_indices().find_map(|(at, _)| self.strip(&text[at..])),
        }
    }
}

fn accepts(want: Option<char>, found: Option<char>) -> bool {
    found.is_some() && (want.is_none() || want == found)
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
        ] {
            let like = Like::new(pattern, Some('!')).unwrap();
            assert_eq!(like.matches(text, &mut Vec::new()), expected, "{text} LIKE {pattern}");
        }
        assert!(Like::new("a!", Some('!')).is_none());
    }
}
