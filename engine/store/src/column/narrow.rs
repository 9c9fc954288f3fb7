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

/// Writes UTF-8 into `out` from `at` on, until the text ends or fewer than two bytes of room are left. Returns the end.
#[inline]
pub(crate) fn widen(text: &[u8], out: &mut [u8], mut at: usize) -> usize {
    let mut bytes = text.iter();
    while let (Some(&byte), Some(room)) = (bytes.next(), out.get_mut(at..at.wrapping_add(2))) {
        if byte == ESCAPE {
            room[0] = bytes.next().copied().unwrap_or(ESCAPE);
            at += 1;
        } else {
            room.copy_from_slice(&WIDE[usize::from(byte)]);
            at += 1 + usize::from(byte >> 7);
        }
    }
    at
}
