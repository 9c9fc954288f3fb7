//! One string that a recipe may give, in which every byte remembers the literal that it was written in.

use std::ops::Range;

/// What stands for an unknown part. The query grammar reads it as a placeholder.
pub(super) const HOLE: &str = "#_";

/// A place in a literal's value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Place {
    /// The literal's offset in the module.
    pub literal: u32,
    pub at: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Literal(Place),
    Fixed,
    Hole,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Spelling {
    pub text: String,
    /// Where each stretch starts, and what it came from.
    parts: Vec<(usize, Origin)>,
    /// Whether unseen code may have changed any of it.
    pub is_edited: bool,
}

impl Spelling {
    pub fn new(text: &str, origin: Origin) -> Self {
        Self { text: text.to_owned(), parts: vec![(0, origin)], is_edited: false }
    }

    pub fn hole() -> Self {
        Self::new(HOLE, Origin::Hole)
    }

    pub fn push(&mut self, other: &Self) {
        self.push_range(other, 0..other.text.len());
    }

    fn push_range(&mut self, other: &Self, range: Range<usize>) {
        self.is_edited |= other.is_edited;
        if range.is_empty() {
            return;
        }
        let first = other.parts.partition_point(|(start, _)| *start <= range.start).saturating_sub(1);
        let parts = other.parts[first..].iter().take_while(|(start, _)| *start < range.end);
        for &(start, mut origin) in parts {
            if let Origin::Literal(place) = &mut origin {
                place.at += range.start.saturating_sub(start);
            }
            self.parts.push((self.text.len() + start.saturating_sub(range.start), origin));
        }
        self.text.push_str(&other.text[range]);
    }

    /// The same with other texts in place of some stretches, which are in order. `None` if it grows past `most` bytes.
    pub fn with<'s>(&self, changes: impl Iterator<Item = (Range<usize>, &'s Self)>, most: usize) -> Option<Self> {
        let mut changed = Self::default();
        let mut end = 0;
        for (range, with) in changes {
            changed.push_range(self, end..range.start);
            changed.push(with);
            end = range.end;
            if changed.text.len() > most {
                return None;
            }
        }
        changed.push_range(self, end..self.text.len());
        Some(changed)
    }

    /// Where a byte was written.
    pub fn place(&self, offset: usize) -> Option<Place> {
        match self.parts[..self.parts.partition_point(|(start, _)| *start <= offset)].last()? {
            (start, Origin::Literal(place)) => Some(Place { at: place.at + offset - start, ..*place }),
            _ => None,
        }
    }

    /// Whether some bytes were written together.
    pub fn is_one_stretch(&self, range: &Range<usize>) -> bool {
        !self.parts.iter().any(|(start, _)| range.start < *start && *start < range.end)
    }

    pub fn holes(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().filter(|(_, origin)| *origin == Origin::Hole).map(|(start, _)| *start)
    }

    /// Whether it is the very string that the code gets.
    pub fn is_exact(&self) -> bool {
        !self.is_edited && self.holes().next().is_none()
    }

    /// The offsets of the literals that it has parts of.
    pub fn literals(&self) -> impl Iterator<Item = u32> {
        self.parts
            .iter()
            .filter_map(|(_, origin)| if let Origin::Literal(it) = origin { Some(it.literal) } else { None })
    }

    /// The literal that it is a stretch of from the start, with nothing added.
    pub fn only_literal(&self) -> Option<u32> {
        match self.parts[..] {
            [(_, Origin::Literal(Place { literal, at: 0 }))] => Some(literal),
            _ => None,
        }
    }

    /// Takes away an unknown beginning or end that is not part of a word, so that the rest may parse.
    /// `None` if it has neither.
    pub fn without_unknown_ends(&self) -> Option<Self> {
        let is_apart = |c: char| c.is_whitespace() || c == ';';
        let is_at_end = |at: &usize| {
            let (before, rest) = self.text.split_at(*at);
            let Some(after) = rest.strip_prefix(HOLE) else { return false };
            before.trim().is_empty() || after.trim().is_empty() && before.ends_with(is_apart)
        };
        let nothing = Self { is_edited: true, ..Self::default() };
        let mut ends = self.holes().filter(is_at_end).map(|at| (at..at + HOLE.len(), &nothing)).peekable();
        ends.peek()?;
        self.with(ends, usize::MAX)
    }
}
