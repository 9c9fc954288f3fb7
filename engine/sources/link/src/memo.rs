//! Answers that take several look-ups, kept while one file is linked.

use std::cell::RefCell;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Answers by the hash of the names as they were asked. The first asking records what an answer depends on.
pub(crate) struct Memo<T>(RefCell<HashMap<u64, T>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone> Memo<T> {
    pub fn of(&self, names: &[&str], find: impl FnOnce() -> T) -> T {
        let hash = names.iter().fold(0, |seed, name| xxh3_64_with_seed(name.as_bytes(), seed));
        if let Some(known) = self.0.borrow().get(&hash) {
            return known.clone();
        }
        let found = find();
        self.0.borrow_mut().insert(hash, found.clone());
        found
    }
}
