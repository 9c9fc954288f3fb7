//! Mapped bytes that are checked, block by block, when first touched.

use std::fs::File;
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use memmap2::Mmap;
use rayon::prelude::*;
use stable_deref_trait::StableDeref;
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result};
use crate::format::BLOCK;
use crate::header::BuildId;
use crate::manifest::{Extent, RegionEntry};
use crate::overwrite::Registration;

/// SQLite locks bytes here, and on Windows a lock blocks reads and writes, so the block stays unused.
pub(crate) const LOCK_BLOCK: Range<u64> = 1 << 30..(1 << 30) + BLOCK;

/// The build and the offset go in too, so that a block from another file or another place does not pass.
pub(crate) fn checksum(block: &[u8], build: BuildId, offset: u64) -> [u8; 4] {
    let sum = xxh3_64(block) ^ build.0 ^ (offset / BLOCK);
    (sum as u32).to_le_bytes()
}

pub(crate) struct Mapping {
    pub path: PathBuf,
    /// Comes first, so that it is dropped before the bytes are unmapped.
    _registration: Registration,
    pub bytes: Mmap,
}

impl Mapping {
    #[allow(unsafe_code)]
    pub fn new(file: &File, path: &Path) -> Result<Arc<Self>> {
        // SAFETY: our writers never change a committed byte or shorten the file below one, and the commit
        // records, which they do rewrite, are checksummed. Another program could overwrite the file, which no
        // mapping can rule out: `Snapshot::is_current` notices that before each statement,
        // and `OverwriteGuard` during one.
        let bytes = unsafe { Mmap::map(file) }.map_err(Error::reading(path))?;
        Ok(Arc::new(Self { path: path.to_owned(), _registration: Registration::of(&bytes), bytes }))
    }

    /// Bytes that no checksum has vouched for yet.
    pub fn unchecked(&self, extent: Extent) -> Result<&[u8]> {
        let range =
            usize::try_from(extent.offset).ok().zip(usize::try_from(extent.offset.saturating_add(extent.len)).ok());
        range
            .and_then(|(start, end)| self.bytes.get(start..end))
            .ok_or_else(|| Error::damaged(&self.path, "it is cut short"))
    }
}

pub(crate) struct Region {
    mapping: Arc<Mapping>,
    entry: RegionEntry,
    build: BuildId,
    /// One bit for each block.
    verified: Box<[AtomicU64]>,
}

impl Region {
    pub fn new(mapping: Arc<Mapping>, entry: RegionEntry, build: BuildId) -> Result<Self> {
        mapping.unchecked(entry.data)?;
        let verified = (0..entry.data.len / BLOCK / 64 + 1).map(|_| AtomicU64::new(0)).collect();
        Ok(Self { mapping, entry, build, verified })
    }

    /// The bytes at an offset of the file.
    #[inline]
    pub fn bytes(&self, offset: u64, len: u64) -> Result<&[u8]> {
        let start = offset.wrapping_sub(self.entry.data.offset);
        if start > self.entry.data.len || len > self.entry.data.len - start {
            return Err(self.malformed());
        }
        let blocks = start / BLOCK..(start + len).div_ceil(BLOCK);
        if blocks.end != blocks.start + 1 || !self.is_verified(blocks.start) {
            self.verify_new(blocks)?;
        }
        Ok(&self.mapping.bytes[offset as usize..(offset + len) as usize])
    }

    #[inline(never)]
    fn verify_new(&self, blocks: Range<u64>) -> Result<()> {
        blocks.filter(|&block| !self.is_verified(block)).try_for_each(|block| self.verify_block(block))
    }

    #[inline(always)]
    fn is_verified(&self, block: u64) -> bool {
        self.verified
            .get((block / 64) as usize)
            .is_some_and(|bits| bits.load(Ordering::Relaxed) >> (block % 64) & 1 == 1)
    }

    /// A few bytes. Every cell is read through this, so the usual case, within one checked block, is kept short.
    #[inline(always)]
    pub fn array<const N: usize>(&self, offset: u64) -> Result<[u8; N]> {
        let start = offset.wrapping_sub(self.entry.data.offset);
        if start % BLOCK <= BLOCK - N as u64
            && self.is_verified(start / BLOCK)
            && start + N as u64 <= self.entry.data.len
            && let Some(bytes) = self.mapping.bytes.get(offset as usize..).and_then(<[u8]>::first_chunk)
        {
            return Ok(*bytes);
        }
        self.array_checking(offset)
    }

    #[cold]
    #[inline(never)]
    fn array_checking<const N: usize>(&self, offset: u64) -> Result<[u8; N]> {
        self.bytes(offset, N as u64)?.try_into().map_err(|_| self.malformed())
    }

    #[cold]
    fn verify_block(&self, block: u64) -> Result<()> {
        let RegionEntry { data, checksums } = self.entry;
        let offset = data.offset + block * BLOCK;
        let bytes = self.mapping.unchecked(Extent { offset, len: BLOCK.min(data.len - block * BLOCK) })?;
        let stored = self.mapping.unchecked(Extent { offset: checksums.offset.saturating_add(block * 4), len: 4 })?;
        if offset != LOCK_BLOCK.start && stored != checksum(bytes, self.build, offset) {
            return Err(Error::damaged(&self.mapping.path, format!("the block at byte {offset} fails its checksum")));
        }
        self.verified[(block / 64) as usize].fetch_or(1 << (block % 64), Ordering::Relaxed);
        Ok(())
    }

    /// Checks every block, even those that passed before.
    pub fn verify(&self) -> Result<()> {
        (0..self.entry.data.len.div_ceil(BLOCK)).into_par_iter().try_for_each(|block| self.verify_block(block))
    }

    #[cold]
    pub fn malformed(&self) -> Error {
        Error::damaged(&self.mapping.path, "a section does not match its description")
    }
}

/// Named bytes that belong to a segment and mean nothing to the store, such as a search index.
#[derive(Clone)]
pub struct Attachment(pub(crate) Arc<Region>);

impl Attachment {
    /// Its size in bytes.
    pub fn len(&self) -> usize {
        self.0.entry.data.len as usize
    }

    /// Whether it has no bytes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A range of the bytes; only the blocks it touches are checked.
    pub fn bytes(&self, range: Range<usize>) -> Result<&[u8]> {
        self.0.bytes(self.0.entry.data.offset.saturating_add(range.start as u64), range.len() as u64)
    }

    /// Like [`Self::bytes`], for a reader that cannot borrow. Nothing is copied.
    pub fn shared_bytes(&self, range: Range<usize>) -> Result<SharedBytes> {
        let len = self.bytes(range.clone())?.len();
        let start = self.0.entry.data.offset as usize + range.start;
        Ok(SharedBytes { mapping: self.0.mapping.clone(), range: start..start + len })
    }
}

/// Bytes that have passed their checksums. The file stays mapped for as long as they live.
pub struct SharedBytes {
    mapping: Arc<Mapping>,
    range: Range<usize>,
}

impl Deref for SharedBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.mapping.bytes[self.range.clone()]
    }
}

// SAFETY: the bytes lie in the mapping, which keeps its address until the last `Arc` is dropped, and `range` never changes.
#[allow(unsafe_code)]
unsafe impl StableDeref for SharedBytes {}
