//! Makes a new file, or a new generation of one. Until `commit` returns, readers see the old one.

use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::batch::Batch;
use super::replace::{self, Temporary};
use super::segment::SegmentBuilder;
use super::sink::Sink;
use crate::declare::Table;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{BLOCK, FORMAT_VERSION};
use crate::header::{self, BuildId, Commit};
use crate::manifest::{Extent, Manifest, SegmentEntry};
use crate::read::{Row, Snapshot};
use crate::region::Mapping;

/// Writes one generation of an index. Readers see none of it until [`Writer::commit`].
pub struct Writer {
    path: PathBuf,
    sink: Sink,
    /// Set while a new file has not been renamed into place.
    temporary: Option<Temporary>,
    tables: Vec<&'static Table>,
    segment: Option<SegmentBuilder>,
    manifest: Manifest,
    pages_len: u64,
    commit: Commit,
}

/// A segment of up to this many rows is always merged into the next one.
const SMALL_SEGMENT_ROWS: u64 = 4000;
/// A larger one is merged once it is no more than this many times all that follows it.
const MERGE_RATIO: u64 = 2;

impl Writer {
    /// Starts a new file, which replaces the index at `path`, if any, on commit.
    ///
    /// `pages` is the serialised SQLite database that the file begins with. The caller holds the [`crate::WriteLock`].
    pub fn create(path: &Path, build: BuildId, mut pages: Vec<u8>, tables: &[&'static Table]) -> Result<Self> {
        let path = &replace::target(path)?;
        if fs::metadata(path).is_ok_and(|file| !file.is_file() || file.len() > 0) && !header::is_index(path) {
            return Err(ErrorKind::Occupied(path.clone()).into());
        }
        let (temporary, file) = Temporary::create(path)?;
        header::stamp(&mut pages);
        let pages_len = pages.len() as u64;
        let sink = Sink::new(file, path, build, pages_len + 2 * BLOCK);
        sink.write_at(0, &pages)?;
        let pages_checksum = xxh3_64(&pages);
        let commit = Commit {
            format: FORMAT_VERSION,
            build,
            generation: 1,
            manifest: Extent::default(),
            manifest_checksum: 0,
            pages_checksum,
        };
        let (tables, manifest, temporary) = (tables.to_vec(), Manifest::default(), Some(temporary));
        Ok(Self { path: path.clone(), sink, temporary, tables, segment: None, manifest, pages_len, commit })
    }

    /// Starts a new file with a snapshot's live rows in its open segment, and none of its attachments.
    ///
    /// It has the same ids, pages and build id, so to a reader it is one more generation.
    pub fn compacting(snapshot: &Snapshot, tables: &[&'static Table]) -> Result<Self> {
        let mut writer = Self::create(snapshot.path(), snapshot.build_id(), snapshot.pages()?.to_vec(), tables)?;
        writer.commit.generation = snapshot.generation() + 1;
        writer.manifest.next_ids = snapshot.manifest.next_ids.clone();
        let segment = writer.segment.insert(SegmentBuilder::new(tables, &writer.manifest.next_ids));
        segment.copy(snapshot, 0, &mut writer.sink)?;
        Ok(writer)
    }

    /// Starts the generation after a snapshot's. The caller holds the [`crate::WriteLock`].
    pub fn extend(snapshot: &Snapshot, tables: &[&'static Table]) -> Result<Self> {
        let (path, commit) = (snapshot.path(), snapshot.commit);
        let file = File::options().read(true).write(true).open(path).map_err(Error::writing(path))?;
        if !snapshot.is_current() {
            return Err(ErrorKind::Superseded(path.to_owned()).into());
        }
        Ok(Self {
            path: path.to_owned(),
            // Whatever a killed writer left after the manifest is written over.
            sink: Sink::new(file, path, commit.build, commit.manifest.end()),
            temporary: None,
            tables: tables.to_vec(),
            segment: None,
            manifest: Manifest {
                previous: Some((commit.manifest, commit.manifest_checksum)),
                ..snapshot.manifest.clone()
            },
            pages_len: snapshot.pages_len,
            commit: Commit { format: FORMAT_VERSION, generation: commit.generation + 1, ..commit },
        })
    }

    /// The first id that the table has never used.
    pub fn next_id(&self, table: &Table) -> u32 {
        self.manifest.next_ids.get(table.name).map_or(1, |&id| id as u32)
    }

    /// Adds rows to the open segment, opening one if need be.
    pub fn append(&mut self, batches: &[Batch]) -> Result<()> {
        let segment = self.segment.get_or_insert_with(|| SegmentBuilder::new(&self.tables, &self.manifest.next_ids));
        segment.append(batches, &mut self.sink)
    }

    /// The rows that a table has in the open segment.
    pub fn appended(&self, table: &Table) -> u64 {
        self.segment.as_ref().map_or(0, |segment| segment.rows(table).into())
    }

    /// The rows that a table would have on commit.
    pub fn live_rows(&self, table: &Table) -> u64 {
        let entries = self.manifest.segments.iter().flat_map(|segment| &segment.tables);
        let closed = entries.filter(|entry| entry.name == table.name).map(|entry| u64::from(entry.live_rows()));
        closed.sum::<u64>() + self.appended(table)
    }

    /// Moves the live rows of the last segments into the open one, for as long as they are not much larger than it.
    ///
    /// So sizes fall geometrically, and segments stay few. The first is never moved: that takes a compaction.
    /// Returns the number that the open segment will have. The attachments of those from there on are dropped.
    pub fn merge_small_segments(&mut self) -> Result<usize> {
        let (mut first, mut rows) =
            (self.manifest.segments.len(), self.segment.as_ref().map_or(0, SegmentBuilder::total_rows));
        while first > 1 && self.manifest.segments[first - 1].live_rows() <= SMALL_SEGMENT_ROWS.max(MERGE_RATIO * rows) {
            first -= 1;
            rows += self.manifest.segments[first].live_rows();
        }
        if first < self.manifest.segments.len() {
            let closed = self.closed_segments()?;
            let segment =
                self.segment.get_or_insert_with(|| SegmentBuilder::new(&self.tables, &self.manifest.next_ids));
            segment.copy(&closed, first, &mut self.sink)?;
            self.manifest.segments.truncate(first);
        }
        Ok(first)
    }

    /// Leaves tombstones on rows of the snapshot that this writer extends.
    pub fn remove(&mut self, table: &Table, rows: &[Row]) {
        for (number, segment) in self.manifest.segments.iter_mut().enumerate() {
            let Some(entry) = segment.tables.iter_mut().find(|entry| entry.name == table.name) else { continue };
            entry
                .dead
                .extend(rows.iter().filter(|row| row.segment as usize == number).map(|row| row.index..row.index + 1));
            entry.dead.sort_by_key(|range| range.start);
            entry.dead.dedup_by(|next: &mut Range<u32>, kept| {
                let touches = next.start <= kept.end;
                if touches {
                    kept.end = kept.end.max(next.end);
                }
                touches
            });
        }
    }

    /// Writes the open segment out, if there is one.
    pub fn close_segment(&mut self) -> Result<()> {
        if let Some(mut segment) = self.segment.take() {
            // The first segment says which tables the file has.
            if !self.manifest.segments.is_empty() {
                segment.drop_empty_tables();
            }
            let tables = segment.finish(&mut self.sink, &mut self.manifest.next_ids)?;
            let region = self.sink.close_region()?;
            self.manifest.segments.push(SegmentEntry { region, tables, attachments: Default::default() });
        }
        Ok(())
    }

    /// Closes the segment, and shows the generation as it would be committed now.
    pub fn preview(&mut self) -> Result<Snapshot> {
        self.close_segment()?;
        self.sink.pad()?;
        self.closed_segments()
    }

    fn closed_segments(&self) -> Result<Snapshot> {
        let mapping = Mapping::new(&self.sink.file, &self.path)?;
        Snapshot::new(mapping, self.manifest.clone(), self.commit, self.pages_len, None)
    }

    /// Closes the segment, and gives it named bytes.
    pub fn attach(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.close_segment()?;
        if let Some(segment) = self.manifest.segments.last_mut() {
            segment.attachments.insert(name.to_owned(), self.sink.put_region(bytes)?);
        }
        Ok(())
    }

    /// Makes the generation durable and visible. Returns the bytes of the file that are in use.
    pub fn commit(mut self) -> Result<u64> {
        self.close_segment()?;
        let manifest =
            postcard::to_stdvec(&self.manifest).map_err(std::io::Error::other).map_err(Error::writing(&self.path))?;
        self.commit.manifest = self.sink.put_between_regions(&manifest)?;
        self.commit.manifest_checksum = xxh3_64(&manifest);
        // Both records end up the same, so damage to one cannot bring an old generation back. They are
        // written in turn, after the data is durable, so a crash leaves at least one whole.
        let record = self.commit.encode();
        for offset in [self.pages_len, self.pages_len + BLOCK] {
            if self.temporary.is_none() {
                self.sink.sync()?;
            }
            self.sink.write_at(offset, &record)?;
        }
        self.sink.sync()?;
        drop(self.sink);
        if let Some(temporary) = self.temporary {
            temporary.move_to(&self.path)?;
        }
        Ok(self.commit.manifest.end())
    }
}
