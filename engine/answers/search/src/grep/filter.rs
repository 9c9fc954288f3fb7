//! For each text, a Bloom filter of its n-grams: a text that lacks one of a pattern's is never decompressed.
//!
//! A text is a series of runs (letters, digits, `_` and all that is not ASCII) with gaps between them. Its grams are
//! every three and every six characters of a run, and the three on each side of a gap within a line. Case is ignored.
//!
//! The bytes are little-endian `u64`s, the number of modules and of other files and then each filter's offset and
//! length, followed by the filters.

use gyrfalcon_store::{Attachment, Result};

pub(crate) const FILTERS: &str = "search/grams";
/// The code of a character outside a run.
pub(super) const GAP: u8 = 0;
const GRAM_BITS: u32 = 21;
const THREE: u64 = (1 << 24) - 1;
const SIX: u64 = (1 << 48) - 1;

/// The hash of an n-gram.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Gram(u32);

impl Gram {
    #[inline]
    fn of(codes: u64) -> Self {
        let mixed = codes.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> (64 - GRAM_BITS)) as u32)
    }

    #[inline]
    fn bit(self, filter_bytes: usize) -> (usize, u8) {
        let bit = (u64::from(self.0) * filter_bytes as u64 * 8) >> GRAM_BITS;
        ((bit / 8) as usize, 1 << (bit % 8))
    }

    pub fn may_be_in(self, filter: &[u8]) -> bool {
        let (byte, mask) = self.bit(filter.len());
        filter.get(byte).is_some_and(|byte| byte & mask != 0)
    }
}

#[inline]
pub(crate) fn is_run_byte(byte: u8) -> bool {
    static IS_RUN: [bool; 256] = {
        let mut table = [true; 256];
        let mut byte = 0u8;
        while byte < 0x80 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    IS_RUN[usize::from(byte)]
}

/// One byte for a character, the same for all that Unicode's case folding makes equal.
#[inline]
pub(super) fn code(c: char) -> u8 {
    match c {
        'А'..='я' => 0x80 | (c as u32 - 'А' as u32) as u8 & 0x1f,
        '\0'..='\x7f' if is_run_byte(c as u8) => (c as u8).to_ascii_lowercase(),
        '\0'..='\x7f' => GAP,
        '\u{212a}' => b'k',
        '\u{17f}' => b's',
        '\u{1c80}'..='\u{1c86}' => code(['в', 'д', 'о', 'с', 'т', 'т', 'ъ'][c as usize - 0x1c80]),
        _ => 0xff,
    }
}

/// The first and last three codes of a run; zeros if it is shorter.
#[derive(Clone, Copy, Default)]
pub(crate) struct RunEdges {
    head: u32,
    tail: u32,
}

impl RunEdges {
    pub fn of(run: &str) -> Self {
        Self::of_codes(run.chars().map(code))
    }

    fn of_codes(codes: impl DoubleEndedIterator<Item = u8> + Clone) -> Self {
        let pack = |packed: u32, code: u8| packed << 8 | u32::from(code);
        let edges = Self { head: codes.clone().take(3).fold(0, pack), tail: codes.rev().take(3).fold(0, pack) };
        if edges.head >> 16 == 0 { Self::default() } else { edges }
    }

    #[inline]
    fn pair(self, next: Self) -> Option<Gram> {
        (self.tail != 0 && next.head != 0)
            .then(|| Gram::of(1 << 48 | u64::from(self.tail) << 24 | u64::from(next.head)))
    }
}

#[inline]
fn grams_of_run(codes: impl Iterator<Item = u8>, mut visit: impl FnMut(Gram)) {
    let mut window = 0;
    for (at, code) in codes.enumerate() {
        window = window << 8 | u64::from(code);
        if at >= 2 {
            visit(Gram::of(window & THREE));
        }
        if at >= 5 {
            visit(Gram::of(window & SIX));
        }
    }
}

/// The grams that a text has if one of its lines has these codes in a row.
pub(super) fn grams_of(codes: &[u8]) -> Vec<Gram> {
    let mut grams = Vec::new();
    let mut before = RunEdges::default();
    for run in codes.split(|&code| code == GAP).filter(|run| !run.is_empty()) {
        let edges = RunEdges::of_codes(run.iter().copied());
        grams.extend(std::mem::replace(&mut before, edges).pair(edges));
        grams_of_run(run.iter().copied(), |gram| grams.push(gram));
    }
    grams
}

/// Collects the distinct grams of one text.
pub(crate) struct FilterWriter {
    seen: Vec<u64>,
    grams: Vec<Gram>,
}

impl Default for FilterWriter {
    fn default() -> Self {
        Self { seen: vec![0; 1 << (GRAM_BITS - 6)], grams: Vec::new() }
    }
}

impl FilterWriter {
    #[inline]
    fn add(&mut self, gram: Gram) {
        let word = &mut self.seen[gram.0 as usize / 64];
        let mask = 1 << (gram.0 % 64);
        let is_seen = *word & mask != 0;
        *word |= mask;
        // A branch here would be mispredicted every other time.
        self.grams.push(gram);
        self.grams.truncate(self.grams.len() - usize::from(is_seen));
    }

    pub fn add_run(&mut self, run: &str) {
        grams_of_run(run.chars().map(code), |gram| self.add(gram));
    }

    #[inline]
    pub fn add_pair(&mut self, before: RunEdges, after: RunEdges) {
        before.pair(after).into_iter().for_each(|gram| self.add(gram));
    }

    /// The filter, with two and a half bits for each gram: a third of them end up set.
    pub fn finish(&mut self) -> Vec<u8> {
        let mut filter = vec![0; self.grams.len() * 5 / 16 + 1];
        for gram in self.grams.drain(..) {
            self.seen[gram.0 as usize / 64] = 0;
            let (byte, mask) = gram.bit(filter.len());
            filter[byte] |= mask;
        }
        filter
    }
}

/// The filters of a segment.
pub(crate) struct FiltersWriter(Vec<u8>);

impl FiltersWriter {
    pub fn new(modules: u32, other_files: u32) -> Self {
        let mut writer = Self(vec![0; (1 + modules as usize + other_files as usize) * 16]);
        writer.set(0, [modules as usize, other_files as usize]);
        writer
    }

    fn set(&mut self, slot: usize, numbers: [usize; 2]) {
        self.0[slot * 16..][..16].copy_from_slice(numbers.map(|number| (number as u64).to_le_bytes()).as_flattened());
    }

    pub fn add(&mut self, file: u32, filter: &[u8]) {
        self.set(file as usize + 1, [self.0.len(), filter.len()]);
        self.0.extend(filter);
    }

    pub fn finish(self) -> Option<(&'static str, Vec<u8>)> {
        (self.0.len() > 16).then_some((FILTERS, self.0))
    }
}

/// Reads what a [`FiltersWriter`] wrote.
#[derive(Clone, Copy)]
pub(super) struct Filters<'s>(pub &'s Attachment);

impl<'s> Filters<'s> {
    fn get(self, slot: usize) -> Result<[usize; 2]> {
        let (numbers, _) = self.0.bytes(slot * 16..slot * 16 + 16)?.as_chunks::<8>();
        Ok([0, 1].map(|at| u64::from_le_bytes(numbers[at]) as usize))
    }

    /// The filter of a module, or of another file. It is empty if the file has no text.
    pub fn of(self, is_module: bool, index: u32) -> Result<&'s [u8]> {
        let first = if is_module { 0 } else { self.get(0)?[0] as u32 as usize };
        let [offset, len] = self.get(1 + first + index as usize)?;
        self.0.bytes(offset..offset.saturating_add(len))
    }
}
