//! What counts as a blank and as a name in BSL.

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// Whether a character may stand in a name.
pub fn is_name_char(c: char) -> bool {
    matches!(c, 'А'..='я') || c.is_alphanumeric() || c == '_'
}

/// The name that the text begins with, after any blanks, and what follows it.
pub(crate) fn split_name(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_blank);
    text.split_at(text.find(|c| !is_name_char(c)).unwrap_or(text.len()))
}
