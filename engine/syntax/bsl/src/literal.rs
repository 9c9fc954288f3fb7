//! Reading inside tokens: string values and argument lists.

use std::borrow::Cow;

use crate::characters::is_blank;
use crate::directive::without_deleted;

/// The value of a string literal as written, quotes included.
///
/// A `|` line and a literal that stands beside another each begin a new line of the value.
pub fn string_value(literal: &str) -> Cow<'_, str> {
    let inner = unquoted(literal);
    if memchr::memchr2(b'"', b'\n', inner.as_bytes()).is_none() {
        return Cow::Borrowed(inner);
    }
    let mut value = String::with_capacity(inner.len());
    for_each_stretch(inner, |_, text, end| value.extend([text, end]));
    Cow::Owned(value)
}

/// Where each stretch of a string's value lies in its literal.
pub struct StringOffsets(Vec<(usize, usize)>);

impl StringOffsets {
    /// The offset in the literal, quotes included, of an offset in [`string_value`].
    pub fn in_literal(&self, offset: usize) -> usize {
        let stretch = self.0[..self.0.partition_point(|(start, _)| *start <= offset)].last();
        stretch.map_or(0, |(start, written)| written + offset - start) + 1
    }
}

/// Maps offsets in a string's value back to its literal, which is given as written, quotes included.
pub fn string_offsets(literal: &str) -> StringOffsets {
    let mut starts = Vec::new();
    let mut length = 0;
    for_each_stretch(unquoted(literal), |written, text, end| {
        starts.push((length, written));
        length += text.len() + end.len();
    });
    StringOffsets(starts)
}

fn unquoted(literal: &str) -> &str {
    literal.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(literal)
}

/// Visits each stretch that is its own value: its offset, its text, and the quote or line end that follows it.
fn for_each_stretch(inner: &str, mut visit: impl FnMut(usize, &str, &str)) {
    let kept = without_deleted(inner);
    let mut rest = kept.as_ref();
    while let Some(at) = memchr::memchr2(b'"', b'\n', rest.as_bytes()) {
        let after_quote = rest[at..].strip_prefix("\"\"");
        visit(kept.len() - rest.len(), &rest[..at], if after_quote.is_some() { "\"" } else { "\n" });
        rest = after_quote.unwrap_or_else(|| {
            let resumed = skip_trivia(&rest[at + 1..]);
            resumed.strip_prefix(['|', '"']).unwrap_or(resumed)
        });
    }
    visit(kept.len() - rest.len(), rest, "");
}

/// Skips blanks, comments and preprocessor lines.
fn skip_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_blank);
        if !text.starts_with("//") && !text.starts_with('#') {
            return text;
        }
        text = text.split_once('\n').map_or("", |(_, below)| below);
    }
}

/// Splits the text between a call's brackets into its arguments; `None` stands for a skipped one.
///
/// Comments are dropped, and each run of blanks outside a string becomes one space.
pub fn split_arguments(list: &str) -> Vec<Option<String>> {
    let kept = without_deleted(list);
    let mut arguments = Vec::new();
    let mut current = String::new();
    let mut rest = skip_trivia(&kept);
    let mut depth = 0usize;
    let finish = |current: &mut String| Some(std::mem::take(current).trim().to_owned()).filter(|text| !text.is_empty());
    while let Some(c) = rest.chars().next() {
        let length = match c {
            '"' => string_length(rest),
            '\'' => rest[1..].find('\'').map_or(rest.len(), |at| at + 2),
            _ => c.len_utf8(),
        };
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if c == ',' && depth == 0 {
            arguments.push(finish(&mut current));
        } else {
            current.push_str(&rest[..length]);
        }
        let after = skip_trivia(&rest[length..]);
        if after.len() + length < rest.len() {
            current.push(' ');
        }
        rest = after;
    }
    if !arguments.is_empty() || !current.is_empty() {
        arguments.push(finish(&mut current));
    }
    arguments
}

/// The length of the quoted stretch that the text begins with.
fn string_length(text: &str) -> usize {
    let mut rest = &text[1..];
    while let Some(at) = memchr::memchr2(b'"', b'\n', rest.as_bytes()) {
        if rest.as_bytes()[at] == b'"' {
            return text.len() - rest.len() + at + 1;
        }
        rest = skip_trivia(&rest[at..]);
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn string_values() {
        assert_eq!(string_value(r#""""#), "");
        assert_eq!(string_value(r#""а ""б""""#), r#"а "б""#);
        assert_eq!(string_value("\"а\n  // \" не текст\n  |б // текст\"\n \"в\""), "а\nб // текст\nв");
    }

    #[test]
    fn arguments_keep_their_positions() {
        let split = |list| split_arguments(list).into_iter().map(|a| a.unwrap_or("_".into())).collect::<Vec<_>>();
        assert!(split(" // ничего\n").is_empty());
        assert_eq!(split(",,"), ["_", "_", "_"]);
        assert_eq!(
            split("Ф(1,\n\t2), // а, б\n \",)\"\"\", '2031,01,01',"),
            ["Ф(1, 2)", "\",)\"\"\"", "'2031,01,01'", "_"]
        );
    }
}
