//! Text with one byte for each letter of U+0400 to U+045F, which nearly halves Russian names.
//!
//! ASCII is itself, those letters are 0x80 to 0xDF, and any other byte of the UTF-8 follows an escape.

use std::cmp::Ordering;

pub(super) const ESCAPE: u8 = 0xff;
/// Room for most names and paths, so that a text of several pieces is allocated once.
const USUAL_BYTES: usize = 192;

/// The UTF-8 of each narrow byte. For ASCII the second byte is written over by whatever comes next.
static WIDE: [[u8; 2]; 256] = {
    let (mut table, mut byte) = ([[0; 2]; 256], 0);
    while byte < 0x80 {
        table[byte as usize] = [byte, 0];
        table[0x80 + byte as usize] = [0xd0 + (byte >> 6), 0x80 + (byte & 0x3f)];
        byte += 1;
    }
    table
};

pub(crate) fn narrow(mut text: &[u8], out: &mut Vec<u8>) {
    loop {
        text = match *text {
            [] => return,
            [ascii @ ..0x80, ref rest @ ..] => {
                out.push(ascii);
                rest
            }
            [lead @ 0xd0, last @ 0x80..=0xbf, ref rest @ ..] | [lead @ 0xd1, last @ 0x80..=0x9f, ref rest @ ..] => {
                out.push(last + ((lead & 1) << 6));
                rest
            }
            [other, ref rest @ ..] => {
                out.extend([ESCAPE, other]);
                rest
            }
        }
    }
}

#[inline]
fn has_escape(bytes: [u8; 8]) -> bool {
    let word = u64::from_ne_bytes(bytes);
    (!word).wrapping_sub(0x0101_0101_0101_0101) & word & 0x8080_8080_8080_8080 != 0
}

/// The narrow form of a text that needs no escapes, and so has one byte for each character.
pub(crate) fn plainly_narrow(text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(text.len());
    narrow(text.as_bytes(), &mut bytes);
    Some(bytes).filter(|bytes| !bytes.contains(&ESCAPE))
}

/// A narrow letter in lower case.
#[inline]
pub(super) fn fold(byte: u8) -> u8 {
    match byte {
        b'A'..=b'Z' | 0x90..=0xaf => byte + 0x20,
        0x80..=0x8f => byte + 0x50,
        _ => byte,
    }
}

/// Orders a narrow text against one from [`plainly_narrow`], and says how many characters they begin with alike.
///
/// `None` if an escape decides.
#[inline]
pub(crate) fn order(entry: &[u8], plain: &[u8], is_caseless: bool) -> Option<(Ordering, usize)> {
    let fold = |byte: u8| if is_caseless { fold(byte) } else { byte };
    let same = 8 * entry.as_chunks::<8>().0.iter().zip(plain.as_chunks().0).take_while(|(a, b)| a == b).count();
    match entry.iter().zip(plain).zip(0..).skip(same).find(|&((&a, &b), _)| a != b && fold(a) != fold(b)) {
        Some(((&ESCAPE, _), _)) => None,
        Some(((&a, &b), at)) => Some((fold(a).cmp(&fold(b)), at)),
        None => Some((entry.len().cmp(&plain.len()), entry.len().min(plain.len()))),
    }
}

/// UTF-8 made from narrow pieces. Only escaped bytes need validating, since the rest come from a table.
#[derive(Default)]
pub(crate) struct Wide {
    bytes: Vec<u8>,
    /// The bytes up to here are UTF-8; the rest is room to write in.
    len: usize,
}

impl Wide {
    /// A text to go on from, or only memory to reuse.
    #[inline]
    pub fn reusing(text: String) -> Self {
        Self { len: text.len(), bytes: text.into_bytes() }
    }

    /// Keeps the first `shared` bytes and adds a narrow text, stopping soon after `enough` bytes are there.
    ///
    /// `None` if that would not be UTF-8.
    #[inline]
    pub fn splice(&mut self, shared: usize, mut narrow: &[u8], enough: usize) -> Option<()> {
        self.as_str().is_char_boundary(shared).then_some(())?;
        self.len = shared;
        // One byte more than the text, as two are written at a time.
        let room = enough.min(shared + 2 * narrow.len()) + 1;
        if self.bytes.len() < room + 16 {
            self.bytes.reserve((room + 16).max(USUAL_BYTES) - self.bytes.len());
            self.bytes.resize(room + 16, 0);
        }
        let mut at = shared;
        let mut has_escapes = false;
        while at < room
            && let Some((eight, rest)) = narrow.split_first_chunk::<8>().filter(|(eight, _)| !has_escape(**eight))
        {
            let out = self.bytes[at..].first_chunk_mut::<16>()?;
            let mut filled = 0;
            for &byte in eight {
                out[filled..filled + 2].copy_from_slice(&WIDE[usize::from(byte)]);
                filled += 1 + usize::from(byte >> 7);
            }
            (at, narrow) = (at + filled, rest);
        }
        let out = &mut self.bytes[..room.max(at)];
        let mut bytes = narrow.iter();
        while let (Some(&byte), Some(pair)) = (bytes.next(), out.get_mut(at..at + 2)) {
            if byte == ESCAPE {
                (pair[0], has_escapes) = (*bytes.next()?, true);
                at += 1;
            } else {
                pair.copy_from_slice(&WIDE[usize::from(byte)]);
                at += 1 + usize::from(byte >> 7);
            }
        }
        if has_escapes {
            std::str::from_utf8(&out[shared..at]).ok()?;
        }
        self.len = at;
        Some(())
    }

    #[inline]
    #[allow(unsafe_code)]
    pub fn as_str(&self) -> &str {
        // SAFETY: `splice` cuts at a character's edge, and then adds whole characters from `WIDE` or validated bytes.
        unsafe { std::str::from_utf8_unchecked(&self.bytes[..self.len]) }
    }

    #[inline]
    #[allow(unsafe_code)]
    pub fn into_string(mut self) -> String {
        self.bytes.truncate(self.len);
        // SAFETY: as in `as_str`.
        unsafe { String::from_utf8_unchecked(self.bytes) }
    }
}
