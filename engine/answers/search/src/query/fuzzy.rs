//! Keys of an FST that are a few edits from a word, or begin with it.

use fst::raw::{Fst, Node};
use fst::{IntoStreamer, Streamer};

use crate::words::plain_char;

/// The keys within `most` edits of a plain word, with their edits. Swapped neighbours are one edit; `ё` is `е`.
pub(crate) fn within(fst: &Fst<&[u8]>, word: &str, most: u8) -> Vec<(String, u8)> {
    let wanted: Vec<char> = word.chars().collect();
    let rows = (0..=wanted.len()).map(|edits| edits.min(usize::from(most) + 1) as u8).collect();
    let mut walk = Walk { fst, wanted, most, key: Vec::new(), chars: Vec::new(), rows, found: Vec::new() };
    walk.visit(fst.root(), 0);
    walk.found
}

/// The first `most` keys that begin with a text and pass a test.
pub(crate) fn beginning_with<E>(
    fst: &Fst<&[u8]>,
    prefix: &str,
    most: usize,
    mut passes: impl FnMut(&str) -> Result<bool, E>,
) -> Result<Vec<String>, E> {
    let (mut keys, mut found) = (fst.range().ge(prefix).into_stream(), Vec::new());
    while found.len() < most
        && let Some((key, _)) = keys.next().filter(|(key, _)| key.starts_with(prefix.as_bytes()))
    {
        let key = String::from_utf8_lossy(key);
        if passes(&key)? {
            found.push(key.into_owned());
        }
    }
    Ok(found)
}

struct Walk<'f> {
    fst: &'f Fst<&'f [u8]>,
    wanted: Vec<char>,
    most: u8,
    key: Vec<u8>,
    chars: Vec<char>,
    /// A row of the edit table for the empty key, and one for each of `chars`.
    rows: Vec<u8>,
    found: Vec<(String, u8)>,
}

impl Walk<'_> {
    /// The bytes of the key from `whole` on are not yet a character.
    fn visit(&mut self, node: Node, whole: usize) {
        if let Some(&edits) = self.rows.last().filter(|&&edits| node.is_final() && edits <= self.most) {
            self.found.push((String::from_utf8_lossy(&self.key).into_owned(), edits));
        }
        for transition in node.transitions() {
            self.key.push(transition.inp);
            match std::str::from_utf8(&self.key[whole..]).ok().and_then(|text| text.chars().next()) {
                Some(c) => {
                    if self.push(plain_char(c)) {
                        self.visit(self.fst.node(transition.addr), self.key.len());
                    }
                    self.chars.pop();
                    self.rows.truncate(self.rows.len() - self.wanted.len() - 1);
                }
                None if self.key.len() - whole < 4 => self.visit(self.fst.node(transition.addr), whole),
                None => {}
            }
            self.key.pop();
        }
    }

    /// Adds a character's row, and says whether a key that goes on from here can still be near enough.
    fn push(&mut self, c: char) -> bool {
        let (width, most, row) = (self.wanted.len() + 1, usize::from(self.most), self.rows.len());
        let before = self.chars.last().copied();
        self.chars.push(c);
        self.rows.resize(row + width, self.most + 1);
        let (depth, above) = (self.chars.len(), row - width);
        self.rows[row] = depth.min(most + 1) as u8;
        let mut least = self.rows[row];
        for at in depth.saturating_sub(most).max(1)..width.min(depth + most + 1) {
            let replaced = self.rows[above + at - 1] + u8::from(self.wanted[at - 1] != c);
            let mut edits = replaced.min(self.rows[above + at] + 1).min(self.rows[row + at - 1] + 1);
            if at > 1 && before == Some(self.wanted[at - 1]) && c == self.wanted[at - 2] {
                edits = edits.min(self.rows[above - width + at - 2] + 1);
            }
            self.rows[row + at] = edits.min(self.most + 1);
            least = least.min(edits);
        }
        least <= self.most
    }
}
