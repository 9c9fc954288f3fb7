//! The context in which one file is turned into rows.

use std::cell::RefCell;

use foldhash::HashSet;
use gyrfalcon_dump::{Gap, Root};
use gyrfalcon_schema::{Issue, RootKind, coverage};
use gyrfalcon_store::{Batch, Record, Table};

use crate::declaration_index::{DeclarationIndex, Entry};
use crate::declare::{Declaration, Declarations, Entity, Key};
use crate::member::Member;
use crate::memo::Memo;

/// A declaration that was looked up.
#[derive(Debug, Clone)]
pub struct Found<D> {
    /// What was declared.
    pub value: D,
    /// The id of the row that it stands for, or 0.
    pub id: u32,
    /// The file that declares it.
    pub file_id: u32,
    /// An index into [`Lookup::roots`].
    pub root: usize,
}

/// The declarations as one root sees them: its own, then its base's, then those of the base's other extensions.
pub struct Lookup<'w> {
    declaration_index: &'w dyn DeclarationIndex,
    root: usize,
    asked: RefCell<HashSet<u32>>,
    pub(crate) memos: Memos,
}

/// What the methods of [`Lookup`] with the same names have answered.
#[derive(Default)]
pub(crate) struct Memos {
    pub field: Memo<Option<Member>>,
    pub spelled: Memo<Option<String>>,
    pub rare_fields: Memo<Vec<String>>,
    pub usual_referent: Memo<Option<String>>,
}

impl<'w> Lookup<'w> {
    /// Looks from one root, given as an index into [`DeclarationIndex::roots`].
    pub fn new(declaration_index: &'w dyn DeclarationIndex, root: usize) -> Self {
        Self { declaration_index, root, asked: RefCell::default(), memos: Memos::default() }
    }

    /// All roots. A file that asks is linked again when any is added, removed or changed, other than in its
    /// version or vendor, which rows must not depend on.
    pub fn roots(&self) -> &'w [Root] {
        self.asked.borrow_mut().insert(Key::ROOTS.short());
        self.declaration_index.roots()
    }

    /// The root that is looking. Unlike [`Lookup::roots`], it does not tie the file to the others.
    pub fn own_root(&self) -> Option<&'w Root> {
        self.declaration_index.roots().get(self.root)
    }

    /// The index of the root that is looking.
    pub fn root(&self) -> usize {
        self.root
    }

    /// The nearest declaration under the names.
    pub fn first<D: Declaration>(&self, names: &[&str]) -> Option<Found<D>> {
        self.nearest(Key::of::<D>(names)).and_then(decode)
    }

    /// Every declaration under the names that this root sees, nearest first.
    pub fn all<D: Declaration>(&self, names: &[&str]) -> Vec<Found<D>> {
        self.ranked(Key::of::<D>(names), false).into_iter().filter_map(|(_, entry)| decode(entry)).collect()
    }

    /// Like [`Lookup::all`], but a configuration also gets what its extensions declare.
    pub fn all_in_family<D: Declaration>(&self, names: &[&str]) -> Vec<Found<D>> {
        self.ranked(Key::of::<D>(names), true).into_iter().filter_map(|(_, entry)| decode(entry)).collect()
    }

    /// The first few declarations under the names, in the order of their files, for a key that may have thousands.
    pub fn sample<D: Declaration>(&self, names: &[&str], most: usize) -> Vec<D> {
        let mut values = Vec::new();
        self.visit(Key::of::<D>(names), false, &mut |_, entry| {
            if values.len() < most {
                values.extend(decode(entry).map(|found| found.value));
            }
            values.len() < most
        });
        values
    }

    fn nearest(&self, key: Key) -> Option<Entry<'w>> {
        let mut best: Option<(u8, Entry)> = None;
        self.visit(key, false, &mut |distance, entry| {
            if best.is_none_or(|(least, _)| distance < least) {
                best = Some((distance, entry));
            }
            distance > 0
        });
        best.map(|(_, entry)| entry)
    }

    fn ranked(&self, key: Key, sees_extensions: bool) -> Vec<(u8, Entry<'w>)> {
        let mut found = Vec::new();
        self.visit(key, sees_extensions, &mut |distance, entry| {
            found.push((distance, entry));
            true
        });
        found.sort_by_key(|(distance, _)| *distance);
        found
    }

    /// Gives each declaration in sight with the distance of its root, for as long as `visit` gives true.
    fn visit(&self, key: Key, sees_extensions: bool, visit: &mut dyn FnMut(u8, Entry<'w>) -> bool) {
        self.asked.borrow_mut().insert(key.short());
        let roots = self.declaration_index.roots();
        let base = roots.get(self.root).and_then(|root| root.base);
        let family = base.or(sees_extensions.then_some(self.root));
        let is_sibling = |other: &Root| other.kind == RootKind::Extension && family.is_some() && other.base == family;
        self.declaration_index.visit_while(key, &mut |entry| match entry.root as usize {
            other if other == self.root => visit(0, entry),
            other if Some(other) == base => visit(1, entry),
            other if roots.get(other).is_some_and(is_sibling) => visit(2, entry),
            _ => true,
        });
    }

    /// The short keys that were looked up, sorted.
    pub fn into_dependencies(self) -> Vec<u32> {
        let mut keys: Vec<u32> = self.asked.into_inner().into_iter().collect();
        keys.sort_unstable();
        keys
    }
}

fn decode<D: Declaration>(entry: Entry) -> Option<Found<D>> {
    let value = postcard::from_bytes(entry.value).ok()?;
    Some(Found { value, id: entry.id, file_id: entry.file_id, root: entry.root as usize })
}

/// Collects one file's rows.
pub struct Linker<'l> {
    /// The only way to what other files declare.
    pub lookup: &'l Lookup<'l>,
    /// The id of the file that is linked.
    pub file_id: u32,
    declared: &'l Declarations,
    rows: Batch,
}

impl<'l> Linker<'l> {
    /// Starts on a file. Its declarations must already have their ids.
    pub fn new(lookup: &'l Lookup<'l>, file_id: u32, declared: &'l Declarations) -> Self {
        Self { lookup, file_id, declared, rows: Batch::new(file_id) }
    }

    /// The ids of the entities of a kind that the file declared, in that order.
    pub fn ids(&self, entity: Entity) -> Vec<u32> {
        self.declared.items.iter().filter(|item| item.entity == Some(entity)).map(|item| item.id).collect()
    }

    /// Adds a row, which belongs to this file and goes when the file does.
    pub fn push(&mut self, row: impl Record) {
        self.rows.push(row);
    }

    /// What a row of this file takes, in a `Column::sibling`, to refer to the next row that is pushed to a table.
    pub fn next_sibling(&self, table: &Table) -> u32 {
        self.rows.next_sibling(table)
    }

    /// Admits that something is not known.
    pub fn admit(&mut self, issue: Issue, line: Option<u32>, subject: Option<&str>, detail: &str) {
        self.push(coverage::Row { issue, line, subject, detail });
    }

    /// Admits a gap that was met while the file was read.
    pub fn admit_gap(&mut self, gap: &Gap, subject: Option<&str>) {
        self.admit(gap.issue, gap.line, subject, &gap.detail);
    }

    /// The rows so far.
    pub fn rows(&self) -> &Batch {
        &self.rows
    }

    /// The rows, ready to be written.
    pub fn into_rows(self) -> Batch {
        self.rows
    }
}
