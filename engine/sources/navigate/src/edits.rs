//! An automaton for the names within a few edits of one, so that a search of an FST skips whole branches.

use fst::Automaton;

pub(crate) const MOST_EDITS: usize = 3;
/// Only the cells this close to the diagonal of the distance table can stay within the limit.
const BAND: usize = 2 * MOST_EDITS + 1;
const FAR: u8 = 100;

/// An edit adds, drops or changes a letter, or swaps two neighbours.
pub(crate) struct Edits {
    /// Each letter as its UTF-8 bytes, the first one highest.
    letters: Vec<u32>,
    most: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct State {
    /// Cell `n` is the distance from what was read to the first `read + n - MOST_EDITS` wanted letters.
    row: [u8; BAND],
    row_before: [u8; BAND],
    read: usize,
    last_letter: u32,
    /// The bytes of a letter that is not whole yet, and how many it lacks.
    partial: u32,
    lacking: u8,
}

impl Edits {
    pub fn new(wanted: &str, most: usize) -> Self {
        let pack =
            |letter: char| letter.encode_utf8(&mut [0; 4]).bytes().fold(0, |all, byte| all << 8 | u32::from(byte));
        Self { letters: wanted.chars().map(pack).collect(), most: most.min(MOST_EDITS) as u8 }
    }

    /// The number of edits to the text that led to a state, if that is within the limit.
    pub fn distance(&self, state: &State) -> Option<usize> {
        let cell = (self.letters.len() + MOST_EDITS).checked_sub(state.read)?;
        state.row.get(cell).filter(|&&edits| edits <= self.most && state.lacking == 0).map(|&edits| edits.into())
    }

    pub fn distance_to(&self, text: &[u8]) -> Option<usize> {
        let step = |state, &byte: &u8| Some(self.accept(&state, byte)).filter(|next| self.can_match(next));
        self.distance(&text.iter().try_fold(self.start(), step)?)
    }

    fn read_letter(&self, state: &State, letter: u32) -> State {
        let (read, mut row) = (state.read + 1, [FAR; BAND]);
        for cell in 0..BAND {
            let Some(length) = (read + cell).checked_sub(MOST_EDITS).filter(|&n| n <= self.letters.len()) else {
                continue;
            };
            let back = |steps: usize| length.checked_sub(steps).map(|at| self.letters[at]);
            let changed = state.row[cell] + u8::from(back(1) != Some(letter));
            let added = state.row.get(cell + 1).map_or(FAR, |edits| edits + 1);
            let dropped = cell.checked_sub(1).map_or(FAR, |left| row[left] + 1);
            let is_swap = back(2) == Some(letter) && back(1) == Some(state.last_letter);
            let swapped = if is_swap { state.row_before[cell] + 1 } else { FAR };
            row[cell] = changed.min(added).min(dropped).min(swapped).min(FAR);
        }
        State { row, row_before: state.row, read, last_letter: letter, partial: 0, lacking: 0 }
    }
}

impl Automaton for Edits {
    type State = State;

    fn start(&self) -> State {
        let row = std::array::from_fn(|cell| cell.checked_sub(MOST_EDITS).map_or(FAR, |length| length as u8));
        State { row, row_before: [FAR; BAND], read: 0, last_letter: 0, partial: 0, lacking: 0 }
    }

    fn is_match(&self, state: &State) -> bool {
        self.distance(state).is_some()
    }

    fn can_match(&self, state: &State) -> bool {
        state.row.iter().any(|&edits| edits <= self.most)
    }

    fn accept(&self, state: &State, byte: u8) -> State {
        let partial = state.partial << 8 | u32::from(byte);
        match state.lacking.checked_sub(1).unwrap_or((byte.leading_ones() as u8).saturating_sub(1)) {
            0 => self.read_letter(state, partial),
            lacking => State { partial, lacking, ..*state },
        }
    }
}
