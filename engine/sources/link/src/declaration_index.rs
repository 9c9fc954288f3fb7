//! All the declarations of a dump, and how a build holds them.

use gyrfalcon_dump::Root;
use rayon::prelude::*;

use crate::declare::{Declarations, Declared, Key};

const KEYS_IN_FILTER_WORD: usize = 8;

/// A declaration as a [`DeclarationIndex`] keeps it.
#[derive(Debug, Clone, Copy)]
pub struct Entry<'w> {
    /// The file that declares it.
    pub file_id: u32,
    /// An index into [`DeclarationIndex::roots`].
    pub root: u32,
    /// The entity's id, or 0.
    pub id: u32,
    /// The declaration, encoded with postcard.
    pub value: &'w [u8],
}

/// The declarations of every file of a dump, by key: in memory during a build, and in the index file afterwards.
pub trait DeclarationIndex: Sync {
    /// The dump's configurations, extensions and external processors.
    fn roots(&self) -> &[Root];

    /// Visits the declarations under a key, in the order of their files' paths and then as declared.
    fn visit<'w>(&'w self, key: Key, visit: &mut dyn FnMut(Entry<'w>));

    /// Like [`DeclarationIndex::visit`], up to the first declaration for which `visit` gives false.
    fn visit_while<'w>(&'w self, key: Key, visit: &mut dyn FnMut(Entry<'w>) -> bool) {
        let mut goes_on = true;
        self.visit(key, &mut |entry| goes_on = goes_on && visit(entry));
    }
}

/// Keys are hashes, so their top bits lead straight to a few slots of one sorted array.
pub struct MemoryDeclarations<'d> {
    roots: &'d [Root],
    /// Each file's id, root and encoded values.
    files: Vec<(u32, u32, &'d [u8])>,
    slots: Vec<Slot>,
    /// For each value of a key's top bits, its first slot.
    starts: Vec<u32>,
    shift: u32,
    /// Two bits for each key. Most look-ups find nothing, and this says so without leaving the processor's cache.
    filter: Vec<u64>,
}

/// Its order is that of keys, then of files, then of declaration.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    key: Key,
    file: u32,
    value: (u32, u32),
    id: u32,
}

impl<'d> MemoryDeclarations<'d> {
    /// Takes each file's id, root and declarations, in the order of the files' paths.
    pub fn new(roots: &'d [Root], files: impl Iterator<Item = (u32, usize, &'d Declarations)>) -> Self {
        let all: Vec<_> = files.collect();
        let mut slots = Vec::with_capacity(all.iter().map(|(.., declared)| declared.items.len()).sum());
        for ((.., declared), file) in all.iter().zip(0..) {
            let slot =
                |item: &Declared| Slot { key: item.key, file, value: (item.value.start, item.value.end), id: item.id };
            slots.extend(declared.items.iter().map(slot));
        }
        slots.par_sort_unstable();
        let bits = slots.len().max(1).ilog2();
        let (mut starts, shift) = (vec![0; (1 << bits) + 1], Key::BITS - bits);
        slots.iter().for_each(|slot| starts[(slot.key.0 >> shift) as usize + 1] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let files = all.iter().map(|&(id, root, declared)| (id, root as u32, declared.values.as_slice())).collect();
        let mut filter = vec![0; slots.len().div_ceil(KEYS_IN_FILTER_WORD).max(1)];
        for slot in &slots {
            let (word, mask) = filter_bits(slot.key, filter.len());
            filter[word] |= mask;
        }
        Self { roots, files, slots, starts, shift, filter }
    }
}

#[inline]
fn filter_bits(Key(key): Key, words: usize) -> (usize, u64) {
    ((((key >> 31) * words as u64) >> 32) as usize, 1 << (key % 64) | 1 << (key / 64 % 64))
}

impl DeclarationIndex for MemoryDeclarations<'_> {
    fn roots(&self) -> &[Root] {
        self.roots
    }

    fn visit<'w>(&'w self, key: Key, visit: &mut dyn FnMut(Entry<'w>)) {
        self.visit_while(key, &mut |entry| {
            visit(entry);
            true
        });
    }

    fn visit_while<'w>(&'w self, key: Key, visit: &mut dyn FnMut(Entry<'w>) -> bool) {
        let (word, mask) = filter_bits(key, self.filter.len());
        if self.filter.get(word).is_none_or(|bits| bits & mask != mask) {
            return;
        }
        let Some(&[start, end, ..]) = self.starts.get((key.0 >> self.shift) as usize..) else { return };
        let near = &self.slots[start as usize..end as usize];
        for slot in near[near.partition_point(|slot| slot.key < key)..].iter().take_while(|slot| slot.key == key) {
            let (file_id, root, values) = self.files[slot.file as usize];
            let value = &values[slot.value.0 as usize..slot.value.1 as usize];
            if !visit(Entry { file_id, root, id: slot.id, value }) {
                return;
            }
        }
    }
}
