//! Reads a word, and tells whether it is a keyword.

use std::sync::LazyLock;

use super::token::Token;
use crate::entry::Kind;
use crate::keyword::Keyword;

/// The bytes of the longest keyword.
const LONGEST: usize = 36;
const SLOTS: usize = 512;

/// Keywords by their spelling, with open addressing. No spelling is 0.
pub(super) struct Keywords([(u128, Token); SLOTS]);

pub(super) static TABLE: LazyLock<Keywords> = LazyLock::new(|| {
    let mut table = Keywords([(0, Token::Leaf(Kind::Name)); SLOTS]);
    for &keyword in Keyword::ALL {
        for spelling in keyword.spellings().iter().filter_map(|word| spelling(word.as_bytes())) {
            table.0[table.slot(spelling)] = (spelling, keyword.into());
        }
    }
    table
});

impl Keywords {
    fn slot(&self, spelling: u128) -> usize {
        let mut slot = ((spelling as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 55) as usize;
        while self.0[slot].0 != spelling && self.0[slot].0 != 0 {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }

    pub fn token(&self, word: &[u8]) -> Token {
        spelling(word).map_or(Token::Leaf(Kind::Name), |spelling| self.0[self.slot(spelling)].1)
    }
}

/// Six bits for each letter, the same in either case. `None` for a word that cannot be a keyword.
fn spelling(word: &[u8]) -> Option<u128> {
    let add = |bits: u128, letter: u8| bits << 6 | u128::from(letter);
    if word.first()?.is_ascii() {
        let letter = |bits, byte: &u8| byte.is_ascii_alphabetic().then(|| add(bits, byte % 32));
        return (word.len() <= LONGEST / 2).then(|| word.iter().try_fold(0, letter))?;
    }
    let (pairs, []) = word.as_chunks::<2>() else { return None };
    let letter = |bits, pair: &[u8; 2]| {
        let point = u16::from_be_bytes(*pair);
        ((0xd090..0xd190).contains(&point)).then(|| add(bits, 32 + pair[1] % 32))
    };
    (word.len() <= LONGEST).then(|| pairs.iter().try_fold(0, letter))?
}

/// The length of the leading run of English and Cyrillic letters, digits and `_`.
pub(super) fn length(bytes: &[u8]) -> usize {
    const HIGH_BYTES: u64 = 0x00fe_00fe_00fe_00fe;
    const CYRILLIC: u64 = 0x00d0_00d0_00d0_00d0;
    let mut at = 0;
    loop {
        // Four Cyrillic letters at a time, up to the first that is not one.
        while let Some(chunk) = bytes[at..].first_chunk() {
            let others = (u64::from_le_bytes(*chunk) & HIGH_BYTES) ^ CYRILLIC;
            at += others.trailing_zeros() as usize / 16 * 2;
            if others != 0 {
                break;
            }
        }
        match bytes[at..] {
            [0xd0 | 0xd1, _, ..] => at += 2,
            [byte, ..] if is_plain(&byte) => at += bytes[at..].iter().take_while(|byte| is_plain(byte)).count(),
            _ => return at,
        }
    }
}

fn is_plain(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}
