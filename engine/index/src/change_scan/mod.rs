//! Finds what has changed in a dump since it was indexed. Size and time only nominate a file; its hash decides.

mod named;
mod walked;

use std::fmt;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use gyrfalcon_dump::{Classified, Gap, Root, SourceFile, classify};
use gyrfalcon_schema::{Issue, files};
use gyrfalcon_store::{Result, Row, Snapshot, View};
use rayon::prelude::*;

use crate::meta::About;
use crate::{Error, fingerprint};

/// Where to look for changes.
#[derive(Debug, Clone, Copy)]
pub enum Scope<'a> {
    /// The whole dump.
    Everything,
    /// Files and folders that a user named, from the current folder or from the dump's. They are hashed whatever
    /// their size and time. Anything but edits to indexed files makes the whole dump be looked at too.
    Named(&'a [PathBuf]),
    /// Like `Named`, for paths that the system reported: those that do not concern the index are passed over.
    Noticed(&'a [PathBuf]),
}

/// An indexed file that is there but cannot be read now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unreadable {
    pub rel_path: String,
    pub cause: String,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.rel_path, self.cause)
    }
}

impl Unreadable {
    /// Other gaps, such as a file that grew too large, are changes like any other.
    pub(crate) fn of(file: &SourceFile, gap: &Gap) -> Option<Self> {
        (gap.issue == Issue::Unreadable).then(|| Self { rel_path: file.rel_path.clone(), cause: gap.detail.clone() })
    }
}

/// How a dump differs from its index.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// The paths of the edited, added and removed files.
    pub files: Vec<String>,
    pub unreadable: Vec<Unreadable>,
    /// The paths that were looked at, each with all below it; `None` for the whole dump.
    pub examined: Option<Vec<String>>,
}

/// Compares an index with its dump, and writes nothing.
pub fn changes(db: &Path, scope: Scope) -> Result<Changes, Error> {
    let snapshot = Snapshot::open(db)?;
    let about = About::of(&snapshot)?;
    if !about.is_this_version {
        return Err(Error::OtherVersion(db.to_owned()));
    }
    let ChangeScan { changed, removed, unreadable, examined, .. } = ChangeScan::take(&snapshot, &about.source, scope)?;
    let paths = changed.into_iter().map(|(file, _)| file.rel_path).chain(removed.into_iter().map(|(path, _)| path));
    Ok(Changes { files: paths.collect(), unreadable, examined })
}

/// A file as the index has it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Known {
    pub row: Row,
    pub id: u32,
    size: u64,
    modified: u64,
    pub content_hash: Option<u64>,
    pub placement: u64,
}

impl Known {
    pub fn read(table: View, row: Row) -> Result<Self> {
        let number = |column| table.value(row, column).map(|value| value.as_integer().map(|number| number as u64));
        Ok(Self {
            row,
            id: table.number(row, files::id)?.unwrap_or_default(),
            size: number(files::size)?.unwrap_or_default(),
            modified: number(files::modified)?.unwrap_or_default(),
            content_hash: number(files::content_hash)?,
            placement: number(files::placement)?.unwrap_or_default(),
        })
    }

    /// `is_forced` hashes the file even if its size and time are the same.
    fn compare(&self, file: &SourceFile, roots: &[Root], is_forced: bool) -> Verdict {
        let is_placed = self.placement == fingerprint::placement(file, roots);
        let was_read = self.content_hash.is_some();
        if is_placed && was_read && !is_forced && (self.size, self.modified) == (file.size, fingerprint::time(file)) {
            return Verdict::Same;
        }
        let modified = fingerprint::time_as_of_now(file);
        match file.read().map(|bytes| fingerprint::content(&bytes)) {
            Err(gap) if was_read => Unreadable::of(file, &gap).map_or(Verdict::Changed, Verdict::Unreadable),
            content if !is_placed || content.as_ref().ok() != self.content_hash.as_ref() => Verdict::Changed,
            Err(_) if self.size != file.size => Verdict::Changed,
            Ok(_) if (self.size, self.modified) != (file.size, modified) => Verdict::Touched(modified),
            _ => Verdict::Same,
        }
    }
}

enum Verdict {
    Same,
    /// With the time to store.
    Touched(u64),
    Changed,
    Unreadable(Unreadable),
}

/// A file with the same content and another size or time than the index has.
pub(crate) struct Touched {
    pub known: Known,
    pub size: u64,
    pub modified: u64,
}

impl Touched {
    /// Whether its size or time differs from the stored one, leaving aside the mark of a time too recent to trust.
    pub fn has_moved(&self) -> bool {
        (self.known.size, fingerprint::unmarked(self.known.modified))
            != (self.size, fingerprint::unmarked(self.modified))
    }
}

/// The files that were edited, added or removed. Those that depend on them are found later.
#[derive(Default)]
pub(crate) struct ChangeScan {
    pub folder: PathBuf,
    pub roots: Vec<Root>,
    /// Edited and added files, in the order of their paths.
    pub changed: Vec<(SourceFile, Option<Known>)>,
    pub removed: Vec<(String, Known)>,
    pub touched: Vec<Touched>,
    pub unreadable: Vec<Unreadable>,
    /// See [`Changes::examined`].
    pub examined: Option<Vec<String>>,
    /// The files that were looked at.
    files: Vec<SourceFile>,
    /// The positions there of those that have not changed, by id.
    unchanged: HashMap<u32, usize>,
}

impl ChangeScan {
    pub fn take(snapshot: &Snapshot, folder: &Path, scope: Scope) -> Result<Self, Error> {
        match scope {
            Scope::Everything => walked::scan(snapshot, folder, &[]),
            Scope::Named(paths) => named::scan(snapshot, folder, paths, true),
            Scope::Noticed(paths) => named::scan(snapshot, folder, paths, false),
        }
    }

    /// Scans again, this time over the whole dump.
    pub fn widened(&self, snapshot: &Snapshot) -> Result<Self, Error> {
        walked::scan(snapshot, &self.folder, self.examined.as_deref().unwrap_or_default())
    }

    /// A file of the index that is not among the changes. `None` if it takes a walk to say what became of it.
    pub fn source_of(&self, table: View, known: &Known) -> Result<Option<SourceFile>> {
        if let Some(&at) = self.unchanged.get(&known.id) {
            return Ok(Some(self.files[at].clone()));
        }
        let rel_path = table.text(known.row, files::rel_path)?.unwrap_or_default();
        Ok(match classify(&self.folder, &self.roots, Path::new(&rel_path)) {
            Classified::File(file) if fingerprint::placement(&file, &self.roots) == known.placement => Some(file),
            _ => None,
        })
    }

    /// Sorts files into the changed and the rest, on all cores. `known` has what the index knows of each.
    fn compare(&mut self, files: Vec<SourceFile>, known: &[Option<Known>], is_forced: impl Fn(&str) -> bool + Sync) {
        let judge = |(file, known): (&SourceFile, &Option<Known>)| {
            known.map_or(Verdict::Changed, |known| known.compare(file, &self.roots, is_forced(&file.rel_path)))
        };
        let verdicts: Vec<_> = files.par_iter().zip(known).with_max_len(256).map(judge).collect();
        self.unchanged.reserve(files.len());
        for (at, (file, verdict)) in files.iter().zip(verdicts).enumerate() {
            match (verdict, known[at]) {
                (Verdict::Changed, _) | (_, None) => self.changed.push((file.clone(), known[at])),
                (Verdict::Unreadable(unreadable), _) => self.unreadable.push(unreadable),
                (verdict, Some(known)) => {
                    if let Verdict::Touched(modified) = verdict {
                        self.touched.push(Touched { known, size: file.size, modified });
                    }
                    self.unchanged.insert(known.id, at);
                }
            }
        }
        self.files = files;
    }
}
