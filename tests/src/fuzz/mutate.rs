//! Random changes to an input.

use fastrand::Rng;

/// What tends to end, open or escape something in one of our formats.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\"", "\"\"", "'", "(", ")", "[", "]", "{", "}", ",", ";", ".", "..", "\n", "\r", "\n|", "//", "&", "~", "#", "?", "=", "*", "%1",
    "<", ">", "</", "/>", "&amp;", "&#0;", "<![CDATA[", "<!--", "\u{feff}", "\u{a0}", "İ", "ё", "字", "😀", "0", "-1", "4294967295",
    "99999999999999999999", "7fffffff", "ffffffff", "\n#Если Сервер Тогда\n", "\n#Иначе\n", "\n#КонецЕсли\n", "\n#Удаление\n",
    "\n#КонецУдаления\n", "\n#КонецОбласти\n", "\nПроцедура А(", "\nКонецФункции\n", " Если ", " Новый ", " Возврат ", "ЭтотОбъект.",
    " ВЫБРАТЬ ", " ИЗ ", " КАК ", " ОБЪЕДИНИТЬ ", " ПОМЕСТИТЬ ", "ЗНАЧЕНИЕ(", "\n@@ -", "\n+++ ", "\n--- ", "\\",
];

/// A few changes. `other` is spliced from. Text mostly stays UTF-8, so that it gets past the decoder.
pub fn mutate(rng: &mut Rng, input: &[u8], other: &[u8]) -> Vec<u8> {
    let mut bytes = input.to_vec();
    let keeps_text = std::str::from_utf8(input).is_ok() && rng.u8(..10) > 0;
    for _ in 0..1 << rng.u8(..4) {
        let span = random_span(rng, &bytes, keeps_text);
        let replacement = match rng.u8(..8) {
            0 => Vec::new(),
            1 | 2 => FRAGMENTS[rng.usize(..FRAGMENTS.len())].into(),
            3 => other[random_span(rng, other, true)].to_vec(),
            4 => bytes[random_span(rng, &bytes, true)].to_vec(),
            5 => bytes[span.clone()].repeat(rng.usize(2..if span.len() < 16 { 400 } else { 4 })),
            6 if rng.u8(..4) == 0 => {
                bytes.truncate(span.start);
                continue;
            }
            _ if keeps_text => [FRAGMENTS[rng.usize(..FRAGMENTS.len())].as_bytes(), &bytes[span.clone()]].concat(),
            _ => span.clone().map(|_| rng.u8(..)).collect(),
        };
        bytes.splice(span, replacement);
    }
    bytes
}

/// A short stretch, or one that runs between the marks that end lines, strings and elements.
fn random_span(rng: &mut Rng, bytes: &[u8], is_text: bool) -> std::ops::Range<usize> {
    let start = rng.usize(..=bytes.len());
    if rng.bool() {
        let mark = b"\n\"<>."[rng.usize(..5)];
        let after =
            |from: usize| bytes[from..].iter().position(|&byte| byte == mark).map_or(bytes.len(), |at| from + at + 1);
        return after(start)..after(after(start));
    }
    let aligned = |at: usize| (at..bytes.len()).find(|&at| !is_text || bytes[at] & 0xc0 != 0x80).unwrap_or(bytes.len());
    let longest = 1 << rng.u8(..7);
    aligned(start)..aligned(start + rng.usize(..=longest))
}
