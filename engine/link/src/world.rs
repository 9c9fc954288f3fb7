//! All the declarations of a dump, and how a build holds them.

use foldhash::{HashMap, HashMapExt};
use gyrfalcon_dump::Root;
use rayon::prelude::*;

use crate::declare::{Declarations, Key};

/// A declaration as a world keeps it.
#[derive(Debug, Clone, Copy)]
pub struct Entry<'w> {
    pub file_id: u32,
    /// An index into [`World::roots`].
    pub root: u32,
    /// The entity's id, or 0.
    pub id: u32,
    pub value: &'w [u8],
}

pub trait World: Sync {
    fn roots(&self) -> &[Root];

    /// Visits the declarations under a key, in the order of their files' paths and then as declared.
    fn visit<'w>(&'w self, key: Key, visit: &mut dyn FnMut(Entry<'w>));
}

pub struct MemoryWorld<'d> {
    roots: &'d [Root],
    entries: Vec<(Key, Entry<'d>)>,
    first: HashMap<Key, u32>,
}

impl<'d> MemoryWorld<'d> {
    /// Takes each file's id, root and declarations, in the order of the files' paths.
    pub fn new(roots: &'d [Root], files: impl Iterator<Item = (u32, usize, &'d Declarations)>) -> Self {
        let mut entries = Vec::new();
        for (file_id, root, declared) in files {
            let entry = |item| Entry { file_id, root: root as u32, id: 0, value: declared.value(item) };
            entries.extend(declared.items.iter().map(|item| (item.key, Entry { id: item.id, ..entry(item) })));
        }
        entries.par_sort_by_key(|(key, _)| *key);
        let mut first = HashMap::with_capacity(entries.len());
        first.extend(entries.iter().enumerate().rev().map(|(at, (key, _))| (*key, at as u32)));
        Self { roots, entries, first }
    }
}

impl World for MemoryWorld<'_> {
    fn roots(&self) -> &[Root] {
        self.roots
    }

    fn visit<'w>(&'w self, key: Key, visit: &mut dyn FnMut(Entry<'w>)) {
        let Some(&first) = self.first.get(&key) else { return };
        self.entries[first as usize..].iter().take_while(|(each, _)| *each == key).for_each(|(_, entry)| visit(*entry));
    }
}
