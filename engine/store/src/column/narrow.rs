//! Text with one byte for each letter of U+0400 to U+045F, which nearly halves Russian names.
//!
//! ASCII is itself, those letters are 0x80 to 0xDF, and any other byte of the UTF-8 follows an escape.

const ESCAPE: u8 = 0xff;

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

/// UTF-8 made from narrow pieces. Only escaped bytes need validating, since the rest come from a table.
#[derive(Default)]
pub(crate) struct Wide {
    bytes: Vec<u8>,
    /// The bytes up to here are UTF-8; the rest is room to write in.
    len: usize,
}

impl Wide {
    /// Empty, in the memory of `spare`.
    #[inline]
    pub fn reusing(spare: String) -> Self {
        Self { bytes: spare.into_bytes(), len: 0 }
    }

    /// Keeps the first `shared` bytes and adds a narrow text, stopping once `enough` bytes are there.
    ///
    /// `None` if that would not be UTF-8.
    #[inline]
    pub fn splice(&mut self, shared: usize, narrow: &[u8], enough: usize) -> Option<()> {
        self.as_str().is_char_boundary(shared).then_some(())?;
        self.len = shared;
        // One byte more than the text, as two are written at a time.
        let room = enough.min(shared + 2 * narrow.len()) + 1;
        if self.bytes.len() < room {
            self.bytes.resize(room.next_multiple_of(128), 0);
        }
        let (out, mut bytes, mut at, mut has_escapes) = (&mut self.bytes[..room], narrow.iter(), shared, false);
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
