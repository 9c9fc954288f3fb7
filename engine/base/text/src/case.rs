//! Comparison without case. `Ё` folds to `ё`, which stays apart from `е`.

use std::cmp::Ordering;

/// The lower-case form of a character, when that is a single character.
#[inline]
pub fn fold_char(c: char) -> char {
    match c {
        '\0'..='\x7f' => c.to_ascii_lowercase(),
        'а'..='џ' => c,
        'А'..='Я' => char::from_u32(c as u32 + 0x20).unwrap_or(c),
        _ => {
            let mut lower = c.to_lowercase();
            if lower.len() == 1 { lower.next().unwrap_or(c) } else { c }
        }
    }
}

/// The text in lower case.
#[allow(unsafe_code)]
pub fn fold(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    fold_into(text, &mut bytes);
    debug_assert!(simdutf8::basic::from_utf8(&bytes).is_ok());
    // SAFETY: `fold_into` turns each letter into a letter, and copies every other character whole.
    unsafe { String::from_utf8_unchecked(bytes) }
}

/// Appends the text in lower case, as UTF-8.
pub fn fold_into(text: &str, out: &mut Vec<u8>) {
    let bytes = text.as_bytes();
    let base = out.len();
    let Some(&first) = bytes.first() else { return };
    out.extend_from_slice(bytes);
    let folded = &mut out[base..];
    let mut is_unusual = false;
    folded[0] = fold_byte(0, first, bytes.get(1).copied().unwrap_or(0), &mut is_unusual);
    if let [.., before, last] = *bytes {
        folded[bytes.len() - 1] = fold_byte(before, last, 0, &mut is_unusual);
        is_unusual |= match bytes.len() - 2 {
            16.. => fold_inside::<16>(bytes, folded),
            8.. => fold_inside::<8>(bytes, folded),
            1.. => fold_inside::<1>(bytes, folded),
            0 => false,
        };
    }
    if is_unusual {
        out.truncate(base);
        text.chars().for_each(|c| out.extend_from_slice(fold_char(c).encode_utf8(&mut [0; 4]).as_bytes()));
    }
}

/// Folds all bytes but the first and the last, `N` at a time, and says whether any is unusual.
///
/// The last step overlaps the one before: names are short, and a remainder taken byte by byte would cost the most.
#[inline]
fn fold_inside<const N: usize>(bytes: &[u8], folded: &mut [u8]) -> bool {
    let (last, mut is_unusual) = (bytes.len() - 2 - N, [false; N]);
    for step in 0..=last.div_ceil(N) {
        let at = last.min(step * N);
        let (window, mut block) = (&bytes[at..at + N + 2], [0; N]);
        for place in 0..N {
            block[place] = fold_byte(window[place], window[place + 1], window[place + 2], &mut is_unusual[place]);
        }
        folded[at + 1..at + 1 + N].copy_from_slice(&block);
    }
    is_unusual != [false; N]
}

/// English and Russian letters keep their length, and each byte's fold depends on its neighbours alone.
/// Without branches the compiler folds a register at a time. Any other letter is unusual, and is left as it is.
#[inline(always)]
fn fold_byte(before: u8, byte: u8, after: u8, is_unusual: &mut bool) -> u8 {
    let within = |byte: u8, least: u8, count: u8| byte.wrapping_sub(least) < count;
    let is_second = before == 0xd0;
    let is_first = byte == 0xd0;
    *is_unusual |= (byte >= 0xc0) & !(is_first & (after >= 0x90) | (byte == 0xd1) & (after < 0xa0));
    let up = u8::from(within(byte, b'A', 26) | is_second & within(byte, 0x90, 16));
    let down = u8::from(is_second & within(byte, 0xa0, 16));
    byte.wrapping_add(up << 5).wrapping_sub(down << 5).wrapping_add(u8::from(is_first & within(after, 0xa0, 16)))
}

/// Orders two texts as their lower-case forms.
pub fn compare(a: &str, b: &str) -> Ordering {
    let mut shared = a.bytes().zip(b.bytes()).take_while(|(x, y)| x == y).count();
    while !a.is_char_boundary(shared) {
        shared -= 1;
    }
    a[shared..].chars().map(fold_char).cmp(b[shared..].chars().map(fold_char))
}

/// Whether two texts differ in case at most.
#[inline]
pub fn equal(a: &str, b: &str) -> bool {
    a == b || a.chars().map(fold_char).eq(b.chars().map(fold_char))
}

/// Whether the text begins with the prefix, in any case.
pub fn starts_with(text: &str, prefix: &str) -> bool {
    let mut text = text.chars().map(fold_char);
    prefix.chars().all(|c| text.next() == Some(fold_char(c)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn yo_folds_but_stays_apart_from_ye() {
        assert!(equal("ЁЛКА", "ёлка"));
        assert!(!equal("ёлка", "елка"));
    }

    #[test]
    fn every_way_of_folding_agrees() {
        let words = [
            "",
            "Abc",
            "ЯблокоZ",
            "яблоко",
            "ҐАНОК_Ё",
            "İK",
            "Рр\u{212a}А",
            "ПриЗаписиZ",
            "ОбработкаПроведенияЁ",
            "Пп",
            "Я",
            "Z",
            "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ@AZ[ая",
        ];
        for a in words {
            let mut bytes = b"x".to_vec();
            fold_into(a, &mut bytes);
            assert_eq!(&bytes[1..], a.chars().map(fold_char).collect::<String>().as_bytes());
            for b in words {
                assert_eq!(compare(a, b), fold(a).cmp(&fold(b)), "{a} {b}");
            }
        }
    }
}
