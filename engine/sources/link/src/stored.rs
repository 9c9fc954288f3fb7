//! The declarations in an index, alone or under those of files that were read again.

use std::borrow::Cow;
use std::sync::OnceLock;

use foldhash::HashMap;
use gyrfalcon_dump::{Root, SourceFile};
use gyrfalcon_schema::{Format, RootKind, declarations, files, roots};
use gyrfalcon_store::{Error, Result, Snapshot, View};

use crate::declaration_index::{DeclarationIndex, Entry, MemoryDeclarations};
use crate::declare::{Declarations, Key};

/// The declarations in an index, read on demand.
pub struct StoredDeclarations<'s> {
    declarations: View<'s>,
    files: View<'s>,
    roots: Vec<Root>,
    failure: OnceLock<Error>,
}

impl<'s> StoredDeclarations<'s> {
    /// Reads the declarations that an index has stored.
    pub fn new(snapshot: &'s Snapshot) -> Result<Self> {
        Self::with_roots(snapshot, stored_roots(snapshot)?)
    }

    fn with_roots(snapshot: &'s Snapshot, roots: Vec<Root>) -> Result<Self> {
        let declarations = snapshot.table(&declarations::TABLE)?;
        let files = snapshot.table(&files::TABLE)?;
        Ok(Self { declarations, files, roots, failure: OnceLock::new() })
    }

    /// Fails if any look-up met damage, and so found less than it should. Call it before trusting the results.
    pub fn finish(self) -> Result<()> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }

    /// The declarations under a key, each with its file's path, in no particular order of files.
    pub fn entries(&self, key: Key) -> Result<Vec<(String, Entry<'s>)>> {
        self.found(key, |_| true)?.into_iter().map(|entry| Ok((self.path(entry.file_id)?, entry))).collect()
    }

    fn found(&self, key: Key, is_wanted: impl Fn(u32) -> bool) -> Result<Vec<Entry<'s>>> {
        let table = self.declarations;
        let mut found = Vec::new();
        for row in table.holding(declarations::key, key.0) {
            let row = row?;
            let file_id = table.number(row, declarations::file_id)?.unwrap_or_default();
            if is_wanted(file_id) {
                found.push(Entry {
                    file_id,
                    root: self.root(file_id)?,
                    id: table.number(row, declarations::entity_id)?.unwrap_or_default(),
                    value: table.bytes(row, declarations::value)?.unwrap_or_default(),
                });
            }
        }
        Ok(found)
    }

    fn root(&self, file_id: u32) -> Result<u32> {
        if self.roots.len() == 1 {
            return Ok(0);
        }
        let name = self.files.row(file_id)?.map(|row| self.files.text(row, files::root)).transpose()?.flatten();
        Ok(self.roots.iter().position(|root| Some(&root.name) == name.as_ref()).unwrap_or_default() as u32)
    }

    fn path(&self, file_id: u32) -> Result<String> {
        let path = self.files.row(file_id)?.map(|row| self.files.text(row, files::rel_path)).transpose()?;
        Ok(path.flatten().unwrap_or_default())
    }

    /// Visits entries in the order of their files' paths, or keeps the failure for [`StoredDeclarations::finish`].
    fn visit_in_order<'w>(
        &self,
        found: Result<Vec<Entry<'w>>>,
        path: impl Fn(u32) -> Result<Cow<'w, str>>,
        visit: &mut dyn FnMut(Entry<'w>),
    ) {
        let sorted = found.and_then(|found| {
            if found.windows(2).all(|pair| pair[0].file_id == pair[1].file_id) {
                return Ok(found);
            }
            let runs = found.chunk_by(|a, b| a.file_id == b.file_id).map(|run| Ok((path(run[0].file_id)?, run)));
            let mut runs = runs.collect::<Result<Vec<_>>>()?;
            runs.sort_by(|(a, _), (b, _)| a.cmp(b));
            Ok(runs.into_iter().flat_map(|(_, run)| run).copied().collect())
        });
        match sorted {
            Ok(sorted) => sorted.into_iter().for_each(visit),
            Err(error) => drop(self.failure.set(error)),
        }
    }
}

impl DeclarationIndex for StoredDeclarations<'_> {
    fn roots(&self) -> &[Root] {
        &self.roots
    }

    fn visit<'w>(&'w self, key: Key, visit: &mut dyn FnMut(Entry<'w>)) {
        self.visit_in_order(self.found(key, |_| true), |file_id| self.path(file_id).map(Cow::Owned), visit);
    }
}

/// The world as it will be after an update.
pub struct UpdatedDeclarations<'a> {
    stored: StoredDeclarations<'a>,
    fresh: MemoryDeclarations<'a>,
    /// The files whose stored declarations no longer count, with the path of each that is still there.
    replaced: HashMap<u32, &'a str>,
}

impl<'a> UpdatedDeclarations<'a> {
    /// Takes the new roots, the id and declarations of each file that was read again, and the ids of those that are gone.
    pub fn new(
        snapshot: &'a Snapshot,
        roots: &'a [Root],
        read: impl Iterator<Item = (u32, &'a SourceFile, &'a Declarations)> + Clone,
        removed: impl Iterator<Item = u32>,
    ) -> Result<Self> {
        let replaced = removed.map(|id| (id, "")).chain(read.clone().map(|(id, file, _)| (id, file.rel_path.as_str())));
        Ok(Self {
            stored: StoredDeclarations::with_roots(snapshot, roots.to_vec())?,
            replaced: replaced.collect(),
            fresh: MemoryDeclarations::new(roots, read.map(|(id, file, declared)| (id, file.root, declared))),
        })
    }

    /// See [`StoredDeclarations::finish`].
    pub fn finish(self) -> Result<()> {
        self.stored.finish()
    }
}

impl DeclarationIndex for UpdatedDeclarations<'_> {
    fn roots(&self) -> &[Root] {
        self.fresh.roots()
    }

    fn visit<'w>(&'w self, key: Key, visit: &mut dyn FnMut(Entry<'w>)) {
        let mut found: Result<Vec<Entry<'w>>> = self.stored.found(key, |file_id| !self.replaced.contains_key(&file_id));
        if let Ok(found) = &mut found {
            self.fresh.visit(key, &mut |entry| found.push(entry));
        }
        let path = |file_id| match self.replaced.get(&file_id) {
            Some(path) => Ok(Cow::Borrowed(*path)),
            None => self.stored.path(file_id).map(Cow::Owned),
        };
        self.stored.visit_in_order(found, path, visit);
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
