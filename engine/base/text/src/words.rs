//! Splits names and prose into words: at capitals, at a change of script, and at all but letters and digits.

#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    Latin,
    Other,
    Digit,
}

/// A character's script, and whether it is a capital.
fn shape(c: char) -> Option<(Script, bool)> {
    match c {
        'а'..='я' => Some((Script::Other, false)),
        'А'..='Я' => Some((Script::Other, true)),
        '0'..='9' => Some((Script::Digit, false)),
        '\0'..='\x7f' => c.is_ascii_alphabetic().then_some((Script::Latin, c.is_ascii_uppercase())),
        _ => c.is_alphabetic().then(|| (Script::Other, c.is_uppercase())),
    }
}

/// Visits the words of a text as written: `ДанныеQRКода` has `Данные`, `QR` and `Кода`.
pub fn split_words<'t>(text: &'t str, mut visit: impl FnMut(&'t str)) {
    let mut start = 0;
    // The offset and the shape of the character before the current one.
    let mut last_at = 0;
    let mut last = None;
    for (at, c) in text.char_indices() {
        let current = shape(c);
        let cut = match (last, current) {
            (None, _) => {
                start = at;
                None
            }
            (Some((before, _)), Some((script, _))) if before != script => Some(at),
            (Some(_), None) | (Some((_, false)), Some((_, true))) => Some(at),
            // The last capital of a run begins the next word.
            (Some((_, true)), Some((_, false))) if last_at > start => Some(last_at),
            _ => None,
        };
        if let Some(cut) = cut {
            visit(&text[start..cut]);
            start = cut;
        }
        last_at = at;
        last = current;
    }
    if last.is_some() {
        visit(&text[start..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_split_at_case_script_and_digits() {
        let mut words = Vec::new();
        split_words("ДанныеQRКода XMLReader ВСтроку base64_url «Ёж»", |word| words.push(word));
        assert_eq!(words, ["Данные", "QR", "Кода", "XML", "Reader", "В", "Строку", "base", "64", "url", "Ёж"]);
    }
}
