//! Brings an index up to date, so that it answers as a rebuilt one would.

mod affected;
mod compact;

use std::path::{Path, PathBuf};
use std::time::Duration;

use foldhash::HashSet;
use gyrfalcon_git::GitState;
use gyrfalcon_link::UpdatedDeclarations;
use gyrfalcon_schema::{all_tables, files};
use gyrfalcon_store::{Batch, Interrupt, Result, Snapshot, WriteLock, Writer};

use self::affected::Affected;
pub use self::compact::{Compacted, Compaction};
use crate::change_scan::{ChangeScan, Scope, Touched};
use crate::meta::{self, About};
use crate::progress::{Progress, Silent, Stage};
use crate::run::{Run, on_threads};
use crate::{Error, attachments};

/// Attachments whose names have this prefix hold no row numbers, so they are copied as they are when segments merge.
const KEPT: &str = "kept/";

pub struct UpdateOptions<'a> {
    pub db: &'a Path,
    pub scope: Scope<'a>,
    /// Where the dump is now, if not where it was.
    pub source: Option<&'a Path>,
    pub compaction: Compaction,
    pub progress: &'a dyn Progress,
    pub interrupt: Interrupt,
}

impl<'a> UpdateOptions<'a> {
    pub fn new(db: &'a Path, scope: Scope<'a>) -> Self {
        let compaction = Compaction::WhenDue;
        let interrupt = Interrupt::default();
        Self { db, scope, source: None, compaction, progress: &Silent, interrupt }
    }
}

/// What an update did. The first five fields count files.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Updated {
    pub edited: usize,
    pub added: usize,
    pub removed: usize,
    /// Unchanged, and linked again because of what they looked up.
    pub relinked: usize,
    /// Unchanged but for their time.
    pub touched: usize,
    /// The paths that were looked at; `None` for the whole dump.
    pub examined: Option<Vec<String>>,
    /// The folder that was read.
    pub source: PathBuf,
    /// The generation that holds the result.
    pub generation: u64,
    pub compacted: Compacted,
    pub stages: Vec<(Stage, Duration)>,
}

/// Applies the changes in one commit, or none of them.
pub fn update(options: UpdateOptions) -> Result<Updated, Error> {
    // Open it first, so that a wrong path is reported before a lock file is made beside it.
    Snapshot::open(options.db)?;
    on_threads(None, || {
        let lock = WriteLock::acquire(options.db, "update")?;
        let mut run = Run::new(options.db, options.progress, options.interrupt.clone());
        let mut updated = apply(&lock.open()?, &options, &mut run)?;
        updated.compacted = compact::compact(&lock, options.compaction, &mut run)?;
        updated.generation += u64::from(matches!(updated.compacted, Compacted::Done { .. }));
        Ok(Updated { stages: run.stages, ..updated })
    })
}

fn apply(snapshot: &Snapshot, options: &UpdateOptions, run: &mut Run) -> Result<Updated, Error> {
    let about = About::of(snapshot)?;
    if !about.is_this_version {
        return Err(Error::OtherVersion(options.db.to_owned()));
    }
    let folder = options.source.map(|source| std::path::absolute(source).unwrap_or_else(|_| source.to_owned()));
    let folder = folder.unwrap_or_else(|| about.source.clone());
    let mut scan = run.stage(Stage::Discover, None, |_| ChangeScan::take(snapshot, &folder, options.scope))?;
    let has_moved = meta::has_moved(snapshot, &folder)?;
    if has_moved && scan.examined.is_some() {
        scan = scan.widened(snapshot)?;
    }
    let mut affected = run.stage(Stage::Read, None, |run| Affected::find(snapshot, &mut scan, run))?;
    let mut updated = Updated {
        edited: affected.edited,
        added: affected.added,
        removed: scan.removed.len(),
        relinked: affected.units.len() - affected.edited - affected.added,
        touched: scan.touched.iter().filter(|touched| touched.has_moved()).count(),
        examined: scan.examined.take(),
        source: folder.clone(),
        generation: snapshot.generation(),
        ..Updated::default()
    };
    let has_same_facts = !has_moved && GitState::of(&folder) == about.git && affected.has_same_roots;
    if has_same_facts && affected.units.len() + updated.removed + updated.touched == 0 {
        return Ok(updated);
    }

    let mut writer = Writer::extend(snapshot, &all_tables())?;
    let bytes = affected.units.iter().map(|unit| unit.file.size).sum();
    run.stage(Stage::Link, Some(bytes), |run| replace_rows(&mut writer, snapshot, &scan, &mut affected, run))?;
    drop(affected);
    run.stage(Stage::Write, None, |run| {
        meta::rewrite(&mut writer, snapshot, &folder, &scan.roots)?;
        let first_merged = writer.merge_small_segments()?;
        attach(&mut writer, snapshot, first_merged)?;
        run.interrupt.check()?;
        writer.commit()
    })?;
    updated.generation += 1;
    Ok(updated)
}

fn replace_rows(
    writer: &mut Writer,
    snapshot: &Snapshot,
    scan: &ChangeScan,
    affected: &mut Affected,
    run: &Run,
) -> Result<()> {
    let facts = std::mem::take(&mut affected.facts);
    let units = &affected.units;
    let removed = scan.removed.iter().map(|(_, known)| known.id);
    let replaced: HashSet<u32> = units.iter().map(|unit| unit.id).chain(removed.clone()).collect();
    for table in all_tables() {
        let Some(owner) = table.owner().or(std::ptr::eq(table, &files::TABLE).then_some(files::id)) else { continue };
        let view = snapshot.table(table)?;
        let rows = replaced.iter().flat_map(|&id| view.referring(owner, id));
        writer.remove(table, &rows.collect::<Result<Vec<_>>>()?);
    }
    let read = units.iter().map(|unit| (unit.id, &*unit.file, &unit.declared));
    let declaration_index = UpdatedDeclarations::new(snapshot, &scan.roots, read, removed)?;
    run.link(units, facts, &declaration_index, writer)?;
    declaration_index.finish()?;
    retime(writer, snapshot, scan.touched.iter().filter(|touched| !replaced.contains(&touched.known.id)))
}

/// Stores the new times of files that have not changed, so that they are not hashed again.
fn retime<'t>(writer: &mut Writer, snapshot: &Snapshot, touched: impl Iterator<Item = &'t Touched>) -> Result<()> {
    let table = snapshot.table(&files::TABLE)?;
    let mut old = Vec::new();
    let mut new = Batch::new(0);
    for &Touched { known, size, modified } in touched {
        old.push(known.row);
        new.push(files::Row {
            id: known.id,
            root: &table.text(known.row, files::root)?.unwrap_or_default(),
            rel_path: &table.text(known.row, files::rel_path)?.unwrap_or_default(),
            size,
            modified,
            content_hash: known.content_hash,
            placement: known.placement,
            dependencies: table.bytes(known.row, files::dependencies)?.unwrap_or_default(),
        });
    }
    writer.remove(&files::TABLE, &old);
    writer.append(&[new])
}

/// Makes the attachments of the open segment, which has taken in the snapshot's segments from `first` on.
fn attach(writer: &mut Writer, snapshot: &Snapshot, first: usize) -> Result<()> {
    let taken = (first..snapshot.segment_count()).flat_map(|segment| snapshot.attachments(segment));
    for (name, attachment) in taken.filter(|(name, _)| name.starts_with(KEPT)) {
        writer.attach(name, attachment.bytes(0..attachment.len())?)?;
    }
    attachments::attach(writer, None)
}
