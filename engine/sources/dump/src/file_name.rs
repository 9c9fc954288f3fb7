//! One spelling for a file's name, whichever system wrote it.

use std::ffi::OsStr;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The name in NFC. macOS may write `й` as `и` and a combining mark.
pub(crate) fn normalised(name: &OsStr) -> String {
    let name = name.to_string_lossy();
    // Nothing below U+0300 or in the Russian alphabet combines, so nearly every name skips the Unicode tables.
    let is_plain = name.chars().all(|c| c < '\u{300}' || ('\u{400}'..='\u{45f}').contains(&c));
    if is_plain || is_nfc(&name) { name.into_owned() } else { name.nfc().collect() }
}
