//! Characters that look like others.

const LATIN: &str = "AaBCcEeHKMOoPpTXxy";
const CYRILLIC: &str = "АаВСсЕеНКМОоРрТХху";

/// A word with both alphabets in it, as each alphabet alone would spell it.
pub fn in_one_alphabet(word: &str) -> Vec<String> {
    let respell = |from: &str, to: &str| {
        word.chars()
            .map(|c| from.chars().position(|each| each == c).and_then(|at| to.chars().nth(at)).unwrap_or(c))
            .collect()
    };
    let is_mixed = word.chars().any(|c| c.is_ascii_alphabetic()) && !word.is_ascii();
    if is_mixed { vec![respell(LATIN, CYRILLIC), respell(CYRILLIC, LATIN)] } else { Vec::new() }
}

/// Says which letter of a word differs from the word that was meant.
pub fn explain(word: &str, meant: &str) -> String {
    let odd = word.chars().zip(meant.chars()).find(|(a, b)| a != b).map_or('?', |(odd, _)| odd);
    let alphabet = if odd.is_ascii() { "Latin" } else { "Cyrillic" };
    format!("`{word}` looks like `{meant}`, but its `{odd}` is a {alphabet} letter. Type the word again.")
}

/// The plain character that a typographic one stands for.
pub(super) fn plain(c: char) -> Option<char> {
    match c {
        '«' | '»' | '“' | '”' | '„' | '″' => Some('"'),
        '‘' | '’' | '`' | '´' => Some('\''),
        '‐'..='―' | '−' => Some('-'),
        '\u{37e}' => Some(';'),
        '×' => Some('*'),
        '！'..='～' => char::from_u32(c as u32 - 0xfee0),
        _ => None,
    }
}
