//! A project's name or version as part of a folder's name.

use xxhash_rust::xxh3::xxh3_64;

/// With its key and a hash, a name of this length fits the 255 bytes that file systems allow.
const LONGEST_BYTES: usize = 200;
/// Readers take a folder with one of these values for NULL.
const NULL_WORDS: [&str; 2] = ["NULL", "__HIVE_DEFAULT_PARTITION__"];

/// Writes as `%XX` whatever Windows, a glob or a reader would not take as it is. DuckDB and Spark read that back.
///
/// Only ASCII is escaped, because Spark takes each `%XX` for a whole character. A value that is too long is cut, and
/// ends with its hash.
pub fn escape(value: &str) -> String {
    let is_null_word = NULL_WORDS.iter().any(|word| word.eq_ignore_ascii_case(value));
    let mut escaped = String::new();
    for (at, character) in value.char_indices() {
        if escaped.len() >= LONGEST_BYTES {
            return format!("{escaped}~{:016x}", xxh3_64(value.as_bytes()));
        }
        let is_safe = match character {
            _ if at == 0 && is_null_word => false,
            // Windows drops a dot at the end of a name.
            '.' => at + 1 < value.len(),
            '-' | '_' => true,
            _ => character.is_ascii_alphanumeric() || !character.is_ascii(),
        };
        if is_safe {
            escaped.push(character);
        } else {
            escaped.push_str(&format!("%{:02X}", u32::from(character)));
        }
    }
    escaped
}
