//! An automaton for the names within a few edits of one, so that a search of an FST skips whole branches.

use fst::Automaton;
use fst::raw::{Fst, Node};

pub(crate) const MOST_EDITS: usize = 3;
/// Only the cells this close to the diagonal of the distance table can stay within the limit.
const BAND: usize = 2 * MOST_EDITS + 1;
/// Stands for any distance past the limit.
const FAR: u8 = 100;
const YO: Letter = letter('ё');
const YE: Letter = letter('е');

/// A character's UTF-8 bytes, the first one highest.
type Letter = u32;

const fn letter(c: char) -> Letter {
    let mut bytes = [0; 4];
    let len = c.encode_utf8(&mut bytes).len();
    u32::from_be_bytes(bytes) >> (8 * (4 - len))
}

/// The texts within a few edits of a wanted one. An edit adds, drops or changes a letter, or swaps two neighbours.
pub struct Edits {
    wanted: Vec<Letter>,
    most: u8,
    reads_yo_as_ye: bool,
}

/// What [`Edits`] knows of the bytes that it has read.
#[derive(Clone, Copy)]
pub struct EditsState {
    /// Cell `n` is the distance from what was read to the first `read + n - MOST_EDITS` wanted letters.
    row: [u8; BAND],
    row_before: [u8; BAND],
    /// The least cell of `row`.
    least: u8,
    /// The number of whole letters.
    read: usize,
    last_letter: Letter,
    /// The bytes of a letter that is not whole yet, and how many it lacks.
    partial: Letter,
    lacking: u8,
}

impl Edits {
    /// A limit of more than three edits counts as three.
    pub fn new(wanted: &str, most: usize) -> Self {
        Self { wanted: wanted.chars().map(letter).collect(), most: most.min(MOST_EDITS) as u8, reads_yo_as_ye: false }
    }

    /// Makes `ё` and `е` the same letter.
    pub fn ignoring_yo(mut self) -> Self {
        self.wanted.iter_mut().filter(|letter| **letter == YO).for_each(|letter| *letter = YE);
        Self { reads_yo_as_ye: true, ..self }
    }

    /// The number of edits to a text, if that is within the limit.
    pub fn distance_to(&self, text: &[u8]) -> Option<usize> {
        let step = |state, &byte: &u8| Some(self.accept(&state, byte)).filter(|next| self.can_match(next));
        self.distance(&text.iter().try_fold(self.start(), step)?)
    }

    /// The keys of an FST that are within the limit, in their order, each with its number of edits.
    pub fn keys_of(&self, fst: &Fst<&[u8]>) -> Vec<(String, usize)> {
        let mut found = Vec::new();
        self.walk(fst, fst.root(), &self.start(), &mut Vec::new(), &mut found);
        found
    }

    /// Unlike `Fst::search`, this does not decode the node behind a byte that it rejects, and it rejects most.
    fn walk(
        &self,
        fst: &Fst<&[u8]>,
        node: Node,
        state: &EditsState,
        key: &mut Vec<u8>,
        found: &mut Vec<(String, usize)>,
    ) {
        if node.is_final()
            && let Some(edits) = self.distance(state)
        {
            found.push((String::from_utf8_lossy(key).into_owned(), edits));
        }
        for transition in node.transitions() {
            let next = self.accept(state, transition.inp);
            if self.can_match(&next) {
                key.push(transition.inp);
                self.walk(fst, fst.node(transition.addr), &next, key, found);
                key.pop();
            }
        }
    }

    fn distance(&self, state: &EditsState) -> Option<usize> {
        let cell = (self.wanted.len() + MOST_EDITS).checked_sub(state.read)?;
        state.row.get(cell).filter(|&&edits| edits <= self.most && state.lacking == 0).map(|&edits| edits.into())
    }

    #[inline]
    fn read_letter(&self, state: &EditsState, letter: Letter) -> EditsState {
        let letter = if letter == YO && self.reads_yo_as_ye { YE } else { letter };
        let read = state.read + 1;
        let most = usize::from(self.most);
        let mut row = [FAR; BAND];
        let mut least = FAR;
        // `length` is the number of wanted letters that a cell is for.
        for length in read.saturating_sub(most)..self.wanted.len().min(read + most) + 1 {
            let cell = length + MOST_EDITS - read;
            let wanted_back = |steps: usize| length.checked_sub(steps).map(|at| self.wanted[at]);
            let changed = state.row[cell] + u8::from(wanted_back(1) != Some(letter));
            let added = state.row.get(cell + 1).map_or(FAR, |edits| edits + 1);
            let dropped = cell.checked_sub(1).map_or(FAR, |left| row[left] + 1);
            let is_swap = wanted_back(2) == Some(letter) && wanted_back(1) == Some(state.last_letter);
            let swapped = if is_swap { state.row_before[cell] + 1 } else { FAR };
            row[cell] = changed.min(added).min(dropped).min(swapped).min(FAR);
            least = least.min(row[cell]);
        }
        EditsState { row, row_before: state.row, least, read, last_letter: letter, partial: 0, lacking: 0 }
    }
}

impl Automaton for Edits {
    type State = EditsState;

    fn start(&self) -> EditsState {
        let row = std::array::from_fn(|cell| cell.checked_sub(MOST_EDITS).map_or(FAR, |length| length as u8));
        EditsState { row, row_before: [FAR; BAND], least: 0, read: 0, last_letter: 0, partial: 0, lacking: 0 }
    }

    #[inline]
    fn is_match(&self, state: &EditsState) -> bool {
        self.distance(state).is_some()
    }

    #[inline]
    fn can_match(&self, state: &EditsState) -> bool {
        state.least <= self.most
    }

    #[inline]
    fn accept(&self, state: &EditsState, byte: u8) -> EditsState {
        let partial = state.partial << 8 | u32::from(byte);
        // The leading ones of a character's first byte count its bytes.
        match state.lacking.checked_sub(1).unwrap_or((byte.leading_ones() as u8).saturating_sub(1)) {
            0 => self.read_letter(state, partial),
            lacking => EditsState { partial, lacking, ..*state },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every text of up to five letters from a small alphabet, sorted.
    fn short_texts() -> Vec<String> {
        let mut texts = vec![String::new()];
        for _ in 0..5 {
            texts = texts.iter().flat_map(|text| ["", "z", "е", "ё"].map(|end| format!("{text}{end}"))).collect();
        }
        texts.sort();
        texts.dedup();
        texts
    }

    #[test]
    fn a_search_finds_what_comparing_each_key_does() {
        let texts = short_texts();
        let bytes = fst::Set::from_iter(&texts).unwrap().into_fst().into_inner();
        let fst = Fst::new(bytes.as_slice()).unwrap();
        for wanted in texts.iter().step_by(7) {
            for most in 0..=MOST_EDITS {
                let compared = |yo: &str| -> Vec<_> {
                    let distance = |text: &str| strsim::osa_distance(&text.replace('ё', yo), &wanted.replace('ё', yo));
                    texts
                        .iter()
                        .map(|text| (text.clone(), distance(text)))
                        .filter(|(_, edits)| *edits <= most)
                        .collect()
                };
                assert_eq!(Edits::new(wanted, most).keys_of(&fst), compared("ё"), "{wanted}");
                assert_eq!(Edits::new(wanted, most).ignoring_yo().keys_of(&fst), compared("е"), "{wanted}");
            }
        }
    }
}
