//! Looks for a piece of text in a dictionary's entries without decoding them, and without case.
//!
//! It is the shift-and algorithm: bit `n` of a state says that the text so far ends with the needle's first `n + 1`
//! characters. An entry begins as the one before it does, so it goes on from the state that that one had there.

use super::narrow::{ESCAPE, fold, plainly_narrow};

pub(crate) struct Needle {
    /// For each narrow byte, the places in the needle that it matches.
    places: [u64; 256],
    /// The bit of the needle's last character. Once set, it stays.
    found: u64,
    /// The state after each number of the last entry's bytes of UTF-8.
    states: Vec<u64>,
}

impl Needle {
    /// `None` for a text that is empty, or has a character with no narrow form.
    pub fn new(text: &str) -> Option<Self> {
        let mut narrow = plainly_narrow(text)?;
        narrow.truncate(u64::BITS as usize);
        let found = 1 << narrow.len().checked_sub(1)?;
        let places_of = |byte: usize| {
            let same = narrow.iter().zip(0..).filter(|&(&wanted, _)| fold(wanted) == fold(byte as u8));
            same.fold(0, |places, (_, at)| places | 1 << at)
        };
        Some(Self { places: std::array::from_fn(places_of), found, states: vec![0] })
    }

    /// Whether the next entry may hold the needle. It has the first `shared` bytes of the last, and then `rest`.
    ///
    /// Any entry with an escape may, since rare characters, such as the Kelvin sign, fold to common ones. `None` if
    /// the entry is malformed.
    #[inline]
    pub fn may_be_in(&mut self, shared: usize, rest: &[u8]) -> Option<bool> {
        let mut state = *self.states.get(shared)?;
        let room = shared + 2 * rest.len() + 1;
        if self.states.len() < room {
            self.states.resize(room, 0);
        }
        let mut at = shared;
        let mut bytes = rest.iter();
        while let Some(&byte) = bytes.next() {
            if byte == ESCAPE {
                bytes.next()?;
                state = self.found;
                at += 1;
            } else {
                state = (state << 1 | 1) & self.places[usize::from(byte)] | state & self.found;
                at += 1 + usize::from(byte >> 7);
            }
            self.states[at] = state;
        }
        Some(state & self.found != 0)
    }
}
