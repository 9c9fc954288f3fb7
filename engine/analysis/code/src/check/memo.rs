//! A draft asks for the same declarations many times, and each search of an index costs.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use gyrfalcon_dump::Root;
use gyrfalcon_link::{DeclarationIndex, Entry, Key};

const USUAL_KEYS: usize = 400;

pub(super) struct Memo<'s> {
    declaration_index: &'s dyn DeclarationIndex,
    answers: Mutex<Answers<'s>>,
}

struct Answers<'s> {
    entries: Vec<Entry<'s>>,
    by_key: HashMap<Key, Range<usize>>,
}

impl<'s> Memo<'s> {
    pub fn new(declaration_index: &'s dyn DeclarationIndex) -> Self {
        let by_key = HashMap::with_capacity_and_hasher(USUAL_KEYS, Default::default());
        Self { declaration_index, answers: Mutex::new(Answers { entries: Vec::new(), by_key }) }
    }
}

impl DeclarationIndex for Memo<'_> {
    fn roots(&self) -> &[Root] {
        self.declaration_index.roots()
    }

    fn visit<'w>(&'w self, key: Key, visit: &mut dyn FnMut(Entry<'w>)) {
        let Answers { entries, by_key } = &mut *self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        let found = by_key.entry(key).or_insert_with(|| {
            let start = entries.len();
            self.declaration_index.visit(key, &mut |entry| entries.push(entry));
            start..entries.len()
        });
        entries[found.clone()].iter().for_each(|entry| visit(*entry));
    }
}
