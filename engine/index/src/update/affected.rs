//! Reads the changed files, and those that looked up a declaration that has changed.

use std::borrow::Cow;
use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use gyrfalcon_dump::SourceFile;
use gyrfalcon_link::{Entity, Key, stored_roots};
use gyrfalcon_schema::{declarations, files};
use gyrfalcon_store::{Result, Snapshot, View};
use rayon::prelude::*;

use crate::change_scan::{ChangeScan, Known, Unreadable};
use crate::run::Run;
use crate::spill::PackedFacts;
use crate::unit::Unit;
use crate::{Error, fingerprint};

/// The files whose rows are made again, in the order of their paths. Their entities have ids.
#[derive(Default)]
pub(super) struct Affected {
    pub units: Vec<Unit<'static>>,
    pub facts: Vec<PackedFacts>,
    pub edited: usize,
    pub added: usize,
    pub has_same_roots: bool,
}

/// A declaration as a look-up sees it.
#[derive(PartialEq, Eq)]
struct Seen<'a> {
    key: Key,
    entity: Option<u32>,
    id: u32,
    value: &'a [u8],
}

struct Search<'s> {
    files: View<'s>,
    declarations: View<'s>,
    next_file_id: u32,
    next_entity_ids: [u32; Entity::ALL.len()],
    /// The files that are read or removed.
    taken: HashSet<u32>,
    /// The short keys that have changed, and whose dependents are yet to be found.
    keys: HashSet<u32>,
    read: Vec<(Unit<'static>, PackedFacts)>,
    affected: Affected,
}

impl Affected {
    /// Widens the scan to the whole dump if a dependent is no longer where it was.
    pub fn find(snapshot: &Snapshot, scan: &mut ChangeScan, run: &Run) -> Result<Self, Error> {
        loop {
            if let Some(unreadable) = scan.unreadable.first() {
                return Err(Error::Unreadable(unreadable.clone()));
            }
            match Search::new(snapshot)?.run(scan, run)? {
                Some(affected) => return Ok(affected),
                None => *scan = scan.widened(snapshot)?,
            }
        }
    }
}

impl<'s> Search<'s> {
    fn new(snapshot: &'s Snapshot) -> Result<Self> {
        Ok(Self {
            files: snapshot.table(&files::TABLE)?,
            declarations: snapshot.table(&declarations::TABLE)?,
            next_file_id: snapshot.next_id(&files::TABLE),
            next_entity_ids: Entity::ALL.map(|entity| snapshot.next_id(entity.table())),
            taken: HashSet::default(),
            keys: HashSet::default(),
            read: Vec::new(),
            affected: Affected::default(),
        })
    }

    /// A dependent may itself have changed on disk, so this goes on until no declaration changes.
    fn run(mut self, scan: &mut ChangeScan, run: &Run) -> Result<Option<Affected>, Error> {
        let old_roots = stored_roots(self.files.snapshot())?;
        self.affected.has_same_roots = old_roots == scan.roots;
        if fingerprint::arrangement(&old_roots) != fingerprint::arrangement(&scan.roots) {
            self.keys.insert(Key::ROOTS.short());
        }
        for (_, known) in &scan.removed {
            self.taken.insert(known.id);
            self.keys.extend(self.declared_before(known.id)?.iter().map(|seen| seen.key.short()));
        }
        let mut waiting = std::mem::take(&mut scan.changed);
        while !waiting.is_empty() || !self.keys.is_empty() {
            self.read(waiting, scan, run)?;
            let locate = |known: Known| Ok(scan.source_of(self.files, &known)?.map(|file| (file, Some(known))));
            let located = self.dependents()?.into_par_iter().map(locate).collect::<Result<Option<Vec<_>>>>()?;
            let Some(located) = located else { return Ok(None) };
            waiting = located;
            self.keys.clear();
        }
        self.read.sort_by(|(a, _), (b, _)| (&a.file.rel_path, &a.file.path).cmp(&(&b.file.rel_path, &b.file.path)));
        (self.affected.units, self.affected.facts) = self.read.into_iter().unzip();
        Ok(Some(self.affected))
    }

    fn read(&mut self, files: Vec<(SourceFile, Option<Known>)>, scan: &ChangeScan, run: &Run) -> Result<(), Error> {
        let mut numbered = Vec::new();
        let mut before = Vec::new();
        for (file, known) in files {
            let id = known.map_or(self.next_file_id, |known| known.id);
            self.next_file_id += u32::from(known.is_none());
            self.taken.insert(id);
            numbered.push((Cow::Owned(file), id));
            before.push(known);
        }
        for ((mut unit, facts), known) in run.read(numbered)?.into_iter().zip(before) {
            if let (Err(gap), Some(Known { content_hash: Some(_), .. })) = (&unit.content, known) {
                Unreadable::of(&unit.file, gap).map_or(Ok(()), |unreadable| Err(Error::Unreadable(unreadable)))?;
            }
            let is_placed =
                known.is_some_and(|known| known.placement == fingerprint::placement(&unit.file, &scan.roots));
            match known {
                None => self.affected.added += 1,
                Some(known) if is_placed && known.content_hash == unit.content.as_ref().ok().copied() => {}
                Some(_) => self.affected.edited += 1,
            }
            let old = self.declared_before(unit.id)?;
            self.give_ids(&mut unit, &old);
            self.note_differences(&unit, old, is_placed);
            self.read.push((unit, facts));
        }
        Ok(())
    }

    fn declared_before(&self, file_id: u32) -> Result<Vec<Seen<'s>>> {
        let table = self.declarations;
        let read = |row| {
            Ok(Seen {
                key: Key(table.value(row, declarations::key)?.as_integer().unwrap_or_default() as u64),
                entity: table.number(row, declarations::entity)?,
                id: table.number(row, declarations::entity_id)?.unwrap_or_default(),
                value: table.bytes(row, declarations::value)?.unwrap_or_default(),
            })
        };
        table.referring(declarations::file_id, file_id).map(|row| read(row?)).collect()
    }

    /// Ids survive an edit: the second method named `A` in the file gets the id that the second `A` had before.
    fn give_ids(&mut self, unit: &mut Unit, old: &[Seen]) {
        let mut ids = HashMap::<(Key, u32), VecDeque<u32>>::default();
        for (seen, entity) in old.iter().filter_map(|seen| Some((seen, seen.entity?))) {
            ids.entry((seen.key, entity)).or_default().push_back(seen.id);
        }
        for item in &mut unit.declared.items {
            let Some(entity) = item.entity else { continue };
            let next = &mut self.next_entity_ids[entity as usize];
            let kept = ids.get_mut(&(item.key, entity as u32)).and_then(VecDeque::pop_front);
            item.id = kept.unwrap_or_else(|| std::mem::replace(next, *next + 1));
        }
    }

    /// Notes each key under which the file now declares something else. If it has moved to another root, or its root
    /// among the others, then other files see all its declarations differently.
    fn note_differences(&mut self, unit: &Unit, mut old: Vec<Seen>, is_placed: bool) {
        let declared = &unit.declared;
        let seen = |item: &gyrfalcon_link::Declared| {
            let entity = item.entity.map(|entity| entity as u32);
            Seen { key: item.key, entity, id: item.id, value: declared.value(item) }
        };
        let mut new: Vec<Seen> = declared.items.iter().map(seen).collect();
        if is_placed && old == new {
            return;
        }
        old.sort_by_key(|seen| seen.key);
        new.sort_by_key(|seen| seen.key);
        for (one, other) in [(&old, &new), (&new, &old)] {
            for run in one.chunk_by(|a, b| a.key == b.key) {
                let key = run[0].key;
                let there = other.partition_point(|seen| seen.key < key)..other.partition_point(|seen| seen.key <= key);
                if !is_placed || *run != other[there] {
                    self.keys.insert(key.short());
                }
            }
        }
    }

    /// The files not yet taken that looked up one of the changed keys.
    fn dependents(&self) -> Result<Vec<Known>> {
        if self.keys.is_empty() {
            return Ok(Vec::new());
        }
        let check = |row| {
            let (asked, _) = self.files.bytes(row, files::dependencies)?.unwrap_or_default().as_chunks::<4>();
            let depends = asked.iter().any(|key| self.keys.contains(&u32::from_le_bytes(*key)));
            let known = depends.then(|| Known::read(self.files, row)).transpose()?;
            Ok(known.filter(|known| !self.taken.contains(&known.id)))
        };
        self.files
            .scan()
            .collect::<Result<Vec<_>>>()?
            .into_par_iter()
            .filter_map(|row| check(row).transpose())
            .collect()
    }
}
