//! A general vocabulary of 1C, business and programming, in Russian and English.
//!
//! Each line of `vocabulary/` is one meaning. The words before `|` are those that code uses, the most usual first; the
//! words after it are those that only people use. Any of them leads to those before `|`. `+` joins a word pair.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::words::{root, stem};

const SOURCES: [&str; 4] = [
    include_str!("../vocabulary/actions.txt"),
    include_str!("../vocabulary/programming.txt"),
    include_str!("../vocabulary/platform.txt"),
    include_str!("../vocabulary/business.txt"),
];

/// The stems of a word or word pair.
pub(crate) type Wording = Vec<String>;

#[derive(Default)]
pub(super) struct Thesaurus {
    meanings: Vec<Vec<Wording>>,
    by_stems: HashMap<String, Vec<usize>>,
    by_roots: HashMap<String, Vec<usize>>,
}

pub(super) static THESAURUS: LazyLock<Thesaurus> = LazyLock::new(|| {
    let mut thesaurus = Thesaurus::default();
    let lines = SOURCES.iter().flat_map(|source| source.lines());
    lines.filter(|line| !line.starts_with('#')).for_each(|line| thesaurus.add(line));
    thesaurus
});

fn roots(stems: &[String]) -> String {
    stems.iter().map(|stem| root(stem)).collect::<Vec<_>>().join("+")
}

impl Thesaurus {
    fn add(&mut self, line: &str) {
        let wordings = |side: &str| -> Vec<Wording> {
            side.split_whitespace().map(|wording| wording.split('+').map(stem).collect()).collect()
        };
        let (formal, informal) = line.split_once('|').unwrap_or((line, ""));
        let formal = wordings(formal);
        let meaning = self.meanings.len();
        for wording in formal.iter().chain(&wordings(informal)) {
            self.by_stems.entry(wording.join("+")).or_default().push(meaning);
            self.by_roots.entry(roots(wording)).or_default().push(meaning);
        }
        self.meanings.push(formal);
    }

    /// The meanings of a word or word pair, each as the wordings that code uses for it.
    pub fn meanings(&self, stems: &[String]) -> Vec<&[Wording]> {
        let found = self.by_stems.get(&stems.join("+")).or_else(|| self.by_roots.get(&roots(stems)));
        let mut found = found.cloned().unwrap_or_default();
        found.dedup();
        found.into_iter().map(|meaning| self.meanings[meaning].as_slice()).collect()
    }
}
