//! Text typed with the wrong keyboard layout.

const QWERTY: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>~/";
const JCUKEN: &str = "йцукенгшщзхъфывапролджэячсмитьбюёЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ.";

/// What the same keys give in the other layout.
pub(crate) fn other_layout(text: &str) -> String {
    let (from, to) = if text.is_ascii() { (QWERTY, JCUKEN) } else { (JCUKEN, QWERTY) };
    let swap = |c| from.chars().zip(to.chars()).find(|&(key, _)| key == c).map_or(c, |(_, other)| other);
    text.chars().map(swap).collect()
}
