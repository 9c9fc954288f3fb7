//! Bytes to text, whatever editor saved them.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, IBM866, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};

/// How much of a text the detector sees. It is far slower than decoding.
const SAMPLE_BYTES: usize = 4096;

/// Why bytes are not text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("the file holds binary data, not text")]
    Binary,
    #[error("the file is {0} with invalid bytes in it; save it again as UTF-8")]
    Malformed(&'static str),
}

/// Decodes UTF-8, UTF-16, windows-1251 or cp866, drops the byte order mark, and ends every line in LF.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    let text = match Encoding::for_bom(bytes).or_else(|| unmarked_utf16(bytes)) {
        Some((encoding, mark)) => strictly(encoding, &bytes[mark..])?,
        None => match strictly(UTF_8, bytes) {
            Ok(text) => text,
            Err(error) if is_mostly_utf8(bytes) && !bytes.contains(&0) => return Err(error),
            Err(_) => code_page(bytes).decode_without_bom_handling(bytes).0,
        },
    };
    // DOS tools end a file with Ctrl-Z, and a tool that adds a mark may add a second one.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return Err(DecodeError::Binary);
    }
    Ok(with_line_feeds(text))
}

/// Saves a text as `sample` was saved: in its encoding, with its byte order mark and its line ends.
///
/// A text that the sample's code page cannot hold is saved as UTF-8 with a mark.
pub fn encode_like(sample: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(sample)
        .or_else(|| unmarked_utf16(sample))
        .unwrap_or_else(|| (if strictly(UTF_8, sample).is_ok() { UTF_8 } else { code_page(sample) }, 0));
    let has_returns = encoding.decode(sample).0.contains('\r');
    let text = if has_returns { text.replace('\n', "\r\n") } else { text.to_owned() };
    let mut bytes = sample[..mark_length].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        match encoding.encode(&text) {
            (encoded, _, false) => bytes.extend(encoded.iter()),
            (_, _, true) => bytes = format!("\u{feff}{text}").into_bytes(),
        }
    }
    bytes
}

fn strictly<'b>(encoding: &'static Encoding, bytes: &'b [u8]) -> Result<Cow<'b, str>, DecodeError> {
    let text = if encoding == UTF_8 {
        simdutf8::basic::from_utf8(bytes).ok().map(Cow::Borrowed)
    } else {
        encoding.decode_without_bom_handling_and_without_replacement(bytes)
    };
    text.ok_or(DecodeError::Malformed(encoding.name()))
}

/// The code page of a text that is not Unicode: that of Russian Windows, or of its console.
///
/// The detector's other answers are not taken, since it gives them for short texts in windows-1251 too.
fn code_page(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
    if detector.guess(Some(b"ru"), Utf8Detection::Deny) == IBM866 { IBM866 } else { WINDOWS_1251 }
}

/// UTF-16 with no mark, which the detector does not know. Every other byte of it is 0 (ASCII) or 4 (Cyrillic).
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    let head = &bytes[..bytes.len().min(512)];
    let is_paged = |skip: usize| {
        let pages = head.iter().skip(skip).step_by(2).filter(|&&byte| byte == 0 || byte == 4).count();
        pages * 20 > head.len() * 9
    };
    match (bytes.len().is_multiple_of(2) && is_paged(1), is_paged(0)) {
        (true, false) => Some((UTF_16LE, 0)),
        (false, true) => Some((UTF_16BE, 0)),
        _ => None,
    }
}

/// Damaged UTF-8 read as windows-1251 would turn every name into plausible nonsense.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let mut valid = 0;
    let mut invalid = 0;
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().bytes().filter(|byte| !byte.is_ascii()).count();
        invalid += chunk.invalid().len();
    }
    valid > invalid * 4
}

fn with_line_feeds(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        out.push_str(&text[copied..at]);
        if text.as_bytes().get(at + 1) != Some(&b'\n') {
            out.push('\n');
        }
        copied = at + 1;
    }
    out.push_str(&text[copied..]);
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "Процедура А()\n// ёж\nКонецПроцедуры\n";

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for saved in [
            format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into_bytes(),
            CLEAN.replace('\n', "\r").into_bytes(),
            format!("{CLEAN}\x1a").into_bytes(),
            WINDOWS_1251.encode(CLEAN).0.into_owned(),
            IBM866.encode(CLEAN).0.into_owned(),
            utf16(&format!("\u{feff}{CLEAN}"), u16::to_le_bytes),
            utf16(CLEAN, u16::to_le_bytes),
            utf16(CLEAN, u16::to_be_bytes),
        ] {
            assert_eq!(decode(&saved).as_deref(), Ok(CLEAN));
        }
    }

    #[test]
    fn a_text_is_saved_as_its_sample_was() {
        let windows = CLEAN.replace('\n', "\r\n");
        for saved in [
            CLEAN.as_bytes().to_vec(),
            format!("\u{feff}{windows}").into_bytes(),
            WINDOWS_1251.encode(&windows).0.into_owned(),
            format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ] {
            assert_eq!(encode_like(&saved, CLEAN), saved);
        }
        assert_eq!(encode_like(&WINDOWS_1251.encode(CLEAN).0, "水"), "\u{feff}水".as_bytes());
    }

    #[test]
    fn binary_data_and_damaged_utf8_are_refused() {
        assert_eq!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), Err(DecodeError::Binary));
        assert_eq!(decode(&CLEAN.as_bytes()[..17]), Err(DecodeError::Malformed("UTF-8")));
    }
}
