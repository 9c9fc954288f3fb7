//! A draft asks for the same declarations many times, and each search of an index costs.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use gyrfalcon_dump::Root;
use gyrfalcon_link::{Entry, Key, World};

pub(super) struct Memo<'s> {
    world: &'s dyn World,
    answers: Mutex<HashMap<Key, Vec<Entry<'s>>>>,
}

impl<'s> Memo<'s> {
    pub fn new(world: &'s dyn World) -> Self {
        Self { world, answers: Mutex::default() }
    }
}

impl World for Memo<'_> {
    fn roots(&self) -> &[Root] {
        self.world.roots()
    }

    fn visit<'w>(&'w self, key: Key, visit: &mut dyn FnMut(Entry<'w>)) {
        let search = || {
            let mut entries = Vec::new();
            self.world.visit(key, &mut |entry| entries.push(entry));
            entries
        };
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        answers.entry(key).or_insert_with(search).iter().for_each(|entry| visit(*entry));
    }
}
