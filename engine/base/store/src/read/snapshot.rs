//! One generation of a file.

use std::any::Any;
use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_64;

use super::texts::FrameCache;
use super::view::{TableData, View};
use crate::declare::{Column, Source, Table};
use crate::error::{Error, ErrorKind, Result};
use crate::format::BLOCK;
use crate::header::{self, BuildId, Commit};
use crate::manifest::{Extent, Manifest, SegmentEntry, TableEntry};
use crate::region::{Attachment, Mapping, Region};

const MOST_TABLES: usize = 256;

/// An immutable view of an index. Opening reads the manifest and nothing else.
pub struct Snapshot {
    pub(super) mapping: Arc<Mapping>,
    pub(crate) manifest: Manifest,
    pub(crate) commit: Commit,
    pub(crate) pages_len: u64,
    stamp: Option<Stamp>,
    segments: Vec<Arc<Region>>,
    attachments: Vec<Vec<(String, Attachment)>>,
    /// By [`Table::slot`].
    tables: Vec<OnceLock<Box<TableData>>>,
    pub(super) frames: FrameCache,
    kept: Mutex<HashMap<String, Arc<dyn Any + Send + Sync>>>,
}

/// What changes when a file is written or replaced.
#[derive(PartialEq, Eq)]
pub(crate) struct Stamp(u64, Option<SystemTime>, Option<SystemTime>);

impl Stamp {
    fn of(file: &Metadata) -> Self {
        Self(file.len(), file.modified().ok(), file.created().ok())
    }
}

pub(super) fn read_manifest(mapping: &Mapping, extent: Extent, checksum: u64) -> Result<Manifest> {
    let bytes = Some(mapping.unchecked(extent)?).filter(|bytes| xxh3_64(bytes) == checksum);
    let manifest = bytes.and_then(|bytes| postcard::from_bytes(bytes).ok());
    manifest.ok_or_else(|| Error::damaged(&mapping.path, "its manifest fails its checksum"))
}

impl Snapshot {
    /// Maps the file and reads its latest commit. Later commits do not change what this snapshot shows.
    pub fn open(path: &Path) -> Result<Self> {
        if !fs::metadata(path).map_err(Error::reading(path))?.is_file() {
            return Err(ErrorKind::Foreign(path.to_owned()).into());
        }
        let mut file = File::open(path).map_err(Error::reading(path))?;
        let stamp = Stamp::of(&file.metadata().map_err(Error::reading(path))?);
        let (pages_len, commit) = header::read(&mut file, path)?;
        let mapping = Mapping::new(&file, path)?;
        if xxh3_64(mapping.unchecked(Extent { offset: 0, len: pages_len })?) != commit.pages_checksum {
            return Err(Error::damaged(path, "its table list fails its checksum"));
        }
        let manifest = read_manifest(&mapping, commit.manifest, commit.manifest_checksum)?;
        Self::new(mapping, manifest, commit, pages_len, Some(stamp))
    }

    pub(crate) fn new(
        mapping: Arc<Mapping>,
        manifest: Manifest,
        commit: Commit,
        pages_len: u64,
        stamp: Option<Stamp>,
    ) -> Result<Self> {
        let region = |entry| Region::new(mapping.clone(), entry, commit.build).map(Arc::new);
        let mut segments = Vec::new();
        let mut attachments = Vec::new();
        for segment in &manifest.segments {
            segments.push(region(segment.region)?);
            let named = segment.attachments.iter().map(|(name, entry)| Ok((name.clone(), Attachment(region(*entry)?))));
            attachments.push(named.collect::<Result<_>>()?);
        }
        let tables = (0..MOST_TABLES).map(|_| OnceLock::new()).collect();
        Ok(Self {
            mapping,
            manifest,
            commit,
            pages_len,
            stamp,
            segments,
            attachments,
            tables,
            frames: Default::default(),
            kept: Default::default(),
        })
    }

    /// The file that it was opened from.
    pub fn path(&self) -> &Path {
        &self.mapping.path
    }

    /// The full build that this generation descends from.
    pub fn build_id(&self) -> BuildId {
        self.commit.build
    }

    /// The version of the file's layout, from 1 to [`crate::FORMAT_VERSION`].
    pub fn format_version(&self) -> u32 {
        self.commit.format
    }

    /// 1 after a build, and one more after each update.
    pub fn generation(&self) -> u64 {
        self.commit.generation
    }

    /// The first id that the table has never used. After updates, not every id below it has a row.
    pub fn next_id(&self, table: &Table) -> u32 {
        self.manifest.next_ids.get(table.name).map_or(1, |&id| id as u32)
    }

    /// The number of segments: one after a build, and usually more after updates.
    pub fn segment_count(&self) -> usize {
        self.segments.len()
    }

    /// A segment's attachments, by name.
    pub fn attachments(&self, segment: usize) -> &[(String, Attachment)] {
        self.attachments.get(segment).map_or(&[], Vec::as_slice)
    }

    /// The attachment of a segment that has this name.
    pub fn attachment(&self, segment: usize, name: &str) -> Option<&Attachment> {
        self.attachments(segment).iter().find(|(each, _)| each == name).map(|(_, attachment)| attachment)
    }

    /// Whether the path still names this generation. If not, touching the mapping may not be safe any more.
    pub fn is_current(&self) -> bool {
        fs::metadata(self.path()).is_ok_and(|file| Some(Stamp::of(&file)) == self.stamp)
            && self.commit_records().ok().and_then(Commit::newest) == Some(self.commit)
    }

    /// Whether the mapping still shows this generation. An update or a rename leaves it so; writing over the file
    /// does not. Ask it only under an [`crate::OverwriteGuard`].
    pub fn is_intact(&self) -> bool {
        let has_checksum = |bytes: Result<&[u8]>, checksum| bytes.is_ok_and(|bytes| xxh3_64(bytes) == checksum);
        has_checksum(self.pages(), self.commit.pages_checksum)
            && has_checksum(self.mapping.unchecked(self.commit.manifest), self.commit.manifest_checksum)
    }

    /// The SQLite database that the file begins with.
    pub fn pages(&self) -> Result<&[u8]> {
        self.mapping.unchecked(Extent { offset: 0, len: self.pages_len })
    }

    pub(crate) fn commit_records(&self) -> Result<&[u8]> {
        self.mapping.unchecked(Extent { offset: self.pages_len, len: 2 * BLOCK })
    }

    /// Whether the file has a table. One written by an older release lacks those added since.
    pub fn has_table(&self, table: &'static Table) -> bool {
        self.table(table).is_ok()
    }

    /// Whether the file was written with exactly these tables and their stored columns.
    pub fn has_layout(&self, tables: &[&'static Table]) -> bool {
        let is_same = |(stored, table): (&TableEntry, &&Table)| {
            let declared = table.columns.iter().filter(|column| matches!(column.source, Source::Stored(..)));
            stored.name == table.name && stored.columns.iter().map(|c| c.name.as_str()).eq(declared.map(Column::name))
        };
        let first = self.manifest.segments.first();
        first.is_some_and(|first| first.tables.len() == tables.len() && first.tables.iter().zip(tables).all(is_same))
    }

    /// The bytes of the file up to the end of this generation.
    pub fn file_bytes(&self) -> u64 {
        self.commit.manifest.end()
    }

    /// About how many of them a compaction would free. A segment's bytes count as spread evenly over its rows.
    pub fn garbage_bytes(&self) -> u64 {
        let live = |segment: &SegmentEntry| {
            let rows: u64 = segment.tables.iter().map(|table| u64::from(table.rows)).sum();
            let bytes: u64 = segment.regions().map(|region| region.data.len + region.checksums.len).sum();
            (bytes as f64 * (segment.live_rows() + 1) as f64 / (rows + 1) as f64) as u64
        };
        let fixed = self.pages_len + 2 * BLOCK + self.commit.manifest.len;
        self.file_bytes().saturating_sub(fixed + self.manifest.segments.iter().map(live).sum::<u64>())
    }

    /// Something derived from this generation alone, made once and kept as long as it is. Keys must be few.
    pub fn kept<T: Any + Send + Sync>(&self, key: &str, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let lock = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().get(key).and_then(|known| known.clone().downcast().ok()) {
            return Ok(known);
        }
        let made = Arc::new(make()?);
        lock().insert(key.to_owned(), made.clone());
        Ok(made)
    }

    /// The rows of a table, or [`ErrorKind::MissingTable`] if the file is older than it.
    #[inline]
    pub fn table(&self, table: &'static Table) -> Result<View<'_>> {
        let open = || Box::new(TableData::new(table, &self.manifest, &self.segments));
        match self.tables.get(table.slot()).map(|slot| slot.get_or_init(open)) {
            Some(data) if data.is_stored => Ok(View { snapshot: self, data }),
            _ => Err(ErrorKind::MissingTable { path: self.path().to_owned(), table: table.name }.into()),
        }
    }
}
