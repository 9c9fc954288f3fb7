//! All the declarations of a dump: in memory during a build, or read from an index.

use std::sync::Mutex;

use foldhash::{HashMap, HashMapExt};
use gyrfalcon_dump::Root;
use gyrfalcon_schema::{Format, RootKind, declarations, files, roots};
use gyrfalcon_store::{Error, Result, Snapshot};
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

/// The declarations in an index, read on demand.
pub struct StoredWorld<'s> {
    snapshot: &'s Snapshot,
    roots: Vec<Root>,
    failure: Mutex<Option<Error>>,
}

impl<'s> StoredWorld<'s> {
    pub fn new(snapshot: &'s Snapshot) -> Result<Self> {
        Ok(Self { snapshot, roots: stored_roots(snapshot)?, failure: Mutex::new(None) })
    }

    /// Fails if any look-up met damage, and so found less than it should. Call it before trusting the results.
    pub fn finish(self) -> Result<()> {
        self.failure.into_inner().ok().flatten().map_or(Ok(()), Err)
    }

    /// The declarations under a key, each with its file's path, in no particular order of files.
    pub fn entries(&self, key: Key) -> Result<Vec<(String, Entry<'s>)>> {
        let table = self.snapshot.table(&declarations::TABLE)?;
        let mut found = Vec::new();
        for row in table.find(declarations::key, key.0 as i64)? {
            let row = row?;
            let Some((files, file)) = table.follow(row, declarations::file_id)? else { continue };
            let root = files.text(file, files::root)?;
            let entry = Entry {
                file_id: files.number(file, files::id)?.unwrap_or_default(),
                root: self.roots.iter().position(|each| Some(&each.name) == root.as_ref()).unwrap_or_default() as u32,
                id: table.number(row, declarations::entity_id)?.unwrap_or_default(),
                value: table.bytes(row, declarations::value)?.unwrap_or_default(),
            };
            found.push((files.text(file, files::rel_path)?.unwrap_or_default(), entry));
        }
        Ok(found)
    }
}

impl World for StoredWorld<'_> {
    fn roots(&self) -> &[Root] {
        &self.roots
    }

    fn visit<'w>(&'w self, key: Key, visit: &mut dyn FnMut(Entry<'w>)) {
        match self.entries(key) {
            Ok(mut found) => {
                found.sort_by(|(a, _), (b, _)| a.cmp(b));
                found.into_iter().for_each(|(_, entry)| visit(entry));
            }
            Err(error) => {
                self.failure.lock().into_iter().zip([error]).for_each(|(mut slot, error)| *slot = Some(error))
            }
        }
    }
}

/// The roots of an index, as discovery gave them.
pub fn stored_roots(snapshot: &Snapshot) -> Result<Vec<Root>> {
    let table = snapshot.table(&roots::TABLE)?;
    let rows = table.scan().collect::<Result<Vec<_>>>()?;
    let names = rows.iter().map(|&row| table.text(row, roots::name)).collect::<Result<Vec<_>>>()?;
    let root = |&row| {
        let text = |column| table.text(row, column);
        let base = text(roots::base)?;
        Ok(Root {
            name: text(roots::name)?.unwrap_or_default(),
            kind: text(roots::kind)?.and_then(|word| RootKind::parse(&word)).unwrap_or(RootKind::External),
            format: text(roots::format)?.and_then(|word| Format::parse(&word)).unwrap_or(Format::Loose),
            rel_path: text(roots::rel_path)?.unwrap_or_default(),
            version: text(roots::version)?,
            vendor: text(roots::vendor)?,
            purpose: text(roots::purpose)?,
            name_prefix: text(roots::name_prefix)?,
            base: names.iter().position(|name| base.is_some() && *name == base),
        })
    };
    rows.iter().map(root).collect()
}
