//! Appends bytes to the file, summing each block on the way.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use crate::error::{Error, Result};
use crate::format::BLOCK;
use crate::header::BuildId;
use crate::manifest::{Extent, RegionEntry};
use crate::region::{LOCK_BLOCK, checksum};

const BUFFER: usize = 1 << 20;
/// The disk is set to work after this many bytes, so that little is left to wait for on commit.
const EARLY_SYNC: u64 = 4 << 20;

pub(crate) struct Sink {
    pub file: File,
    /// What errors call the file.
    path: PathBuf,
    build: BuildId,
    /// The offset of `buffer`, always at the start of a block.
    flushed: u64,
    buffer: Vec<u8>,
    region_start: u64,
    checksums: Vec<u8>,
    /// Where `flushed` was when the last early sync began.
    synced: u64,
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl Sink {
    /// Starts a region at the first block from `offset` on.
    pub fn new(file: File, path: &Path, build: BuildId, offset: u64) -> Self {
        let start = offset.next_multiple_of(BLOCK);
        Self {
            file,
            path: path.to_owned(),
            build,
            flushed: start,
            buffer: Vec::new(),
            region_start: start,
            checksums: Vec::new(),
            synced: start,
            syncing: None,
        }
    }

    /// Adds contiguous bytes to the open region.
    pub fn put(&mut self, bytes: &[u8]) -> Result<Extent> {
        let position = self.flushed + self.buffer.len() as u64;
        let extent = place(position, bytes);
        self.buffer.resize(self.buffer.len() + (extent.offset - position) as usize, 0);
        for part in bytes.chunks(BUFFER) {
            self.buffer.extend_from_slice(part);
            if self.buffer.len() >= BUFFER {
                self.flush(self.buffer.len() - self.buffer.len() % BLOCK as usize)?;
            }
        }
        Ok(extent)
    }

    fn flush(&mut self, len: usize) -> Result<()> {
        let bytes = &self.buffer[..len];
        for (block, offset) in bytes.chunks(BLOCK as usize).zip((self.flushed..).step_by(BLOCK as usize)) {
            self.checksums.extend(checksum(block, self.build, offset));
        }
        let cut = |offset: u64| offset.saturating_sub(self.flushed).min(len as u64) as usize;
        let before = cut(LOCK_BLOCK.start);
        let after = cut(LOCK_BLOCK.end);
        self.write_at(self.flushed, &bytes[..before])?;
        self.write_at(self.flushed + after as u64, &bytes[after..])?;
        self.buffer.drain(..len);
        self.flushed += len as u64;
        self.sync_early()
    }

    /// Not on Windows, where a flush would hold up the writes to the same handle.
    fn sync_early(&mut self) -> Result<()> {
        let is_idle = self.syncing.as_ref().is_none_or(JoinHandle::is_finished);
        if cfg!(unix) && is_idle && self.flushed - self.synced >= EARLY_SYNC {
            self.end_early_sync()?;
            self.synced = self.flushed;
            let start = |file: File| std::thread::Builder::new().spawn(move || file.sync_data());
            self.syncing = self.file.try_clone().and_then(start).ok();
        }
        Ok(())
    }

    /// The system reports a failed write to one sync only, so no result may be lost.
    fn end_early_sync(&mut self) -> Result<()> {
        let result = self.syncing.take().and_then(|thread| thread.join().ok());
        result.unwrap_or(Ok(())).map_err(Error::writing(&self.path))
    }

    /// Ends the open region with its checksums, and starts another.
    pub fn close_region(&mut self) -> Result<RegionEntry> {
        self.flush(self.buffer.len())?;
        let data = Extent { offset: self.region_start, len: self.flushed - self.region_start };
        let checksums = std::mem::take(&mut self.checksums);
        let checksums = self.put_between_regions(&checksums)?;
        // `verify` expects zeros here, and a killed writer may have left something else.
        self.write_at(checksums.end(), &vec![0; (self.flushed - checksums.end()) as usize])?;
        Ok(RegionEntry { data, checksums })
    }

    /// Writes bytes that belong to no region. The open one must be empty.
    pub fn put_between_regions(&mut self, bytes: &[u8]) -> Result<Extent> {
        let extent = place(self.flushed, bytes);
        self.write_at(extent.offset, bytes)?;
        self.flushed = (extent.offset + extent.len).next_multiple_of(BLOCK);
        self.region_start = self.flushed;
        Ok(extent)
    }

    /// Makes bytes a region of their own. The open one must be empty.
    pub fn put_region(&mut self, bytes: &[u8]) -> Result<RegionEntry> {
        self.flushed = place(self.flushed, bytes).offset;
        self.region_start = self.flushed;
        self.put(bytes)?;
        self.close_region()
    }

    pub fn write_at(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        let write = |mut file: &File| -> io::Result<()> {
            file.seek(SeekFrom::Start(offset))?;
            file.write_all(bytes)
        };
        write(&self.file).map_err(Error::writing(&self.path))
    }

    /// Makes the file reach the open region, so that even an empty section lies within it.
    pub fn pad(&self) -> Result<()> {
        let is_short = self.file.metadata().is_ok_and(|file| file.len() < self.flushed);
        if is_short { self.write_at(self.flushed - 1, &[0]) } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<()> {
        self.end_early_sync()?;
        self.file.sync_data().map_err(Error::writing(&self.path))
    }
}

/// Where bytes go if the first free offset is `position`: there, unless they would cover the lock block.
fn place(position: u64, bytes: &[u8]) -> Extent {
    let len = bytes.len() as u64;
    let collides = position < LOCK_BLOCK.end && position + len > LOCK_BLOCK.start;
    Extent { offset: if collides { LOCK_BLOCK.end } else { position }, len }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::region::{Mapping, Region};

    #[test]
    fn sections_step_over_the_lock_block() {
        let file = tempfile::tempfile().unwrap();
        let path = Path::new("test");
        let build = BuildId::random();
        let mut sink = Sink::new(file, path, build, LOCK_BLOCK.start - BLOCK);
        let (first, second) = (sink.put(&[1; 4000]).unwrap(), sink.put(&[2; 100]).unwrap());
        assert_eq!((first.offset, second.offset), (LOCK_BLOCK.start - BLOCK, LOCK_BLOCK.end));
        let entry = sink.close_region().unwrap();
        let region = Region::new(Mapping::new(&sink.file, path).unwrap(), entry, build).unwrap();
        region.verify().unwrap();
        assert_eq!(region.bytes(second.offset, second.len).unwrap(), [2; 100]);
    }
}
