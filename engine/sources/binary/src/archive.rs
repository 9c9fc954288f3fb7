//! The entries of a binary on disk. Each is read and inflated alone, so the file is never in memory.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::bufread::DeflateDecoder;
use foldhash::HashMap;

use crate::blocks::{Blocks, ContainerError, Storage, Width};
use crate::container::MAGIC;
use crate::error::{Error, Result};

/// The most that one entry may inflate to.
pub const MAX_ENTRY_BYTES: usize = 64 << 20;
const LFS_POINTER: &[u8] = b"version https://git-lfs";
const WIDE_MAGIC: [u8; 8] = [0xff; 8];

struct Entry {
    start: usize,
    stored_bytes: usize,
}

/// It keeps no file open: a tree may hold more processors than a process may have open files.
pub(crate) struct Archive {
    path: PathBuf,
    size: usize,
    width: Width,
    entries: HashMap<String, Entry>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
        let storage = Storage::File { file: &file, size };
        let has = |at: usize, mark: &[u8]| storage.get(at, mark.len()).is_some_and(|found| *found == *mark);
        if has(0, LFS_POINTER) {
            return Err(Error::LfsPointer);
        }
        let width = if has(Width::WIDE.start, &WIDE_MAGIC) { Width::WIDE } else { Width::NARROW };
        let blocks = Blocks { storage, width };
        let listed = blocks.entries().map_err(|cause| match cause {
            ContainerError::NotContainer if has(0, MAGIC) => ContainerError::Damaged(width.start),
            cause => cause,
        })?;
        let mut entries = HashMap::default();
        let mut total = 0;
        for (name, start) in listed {
            let Some(start) = start else { continue };
            let stored_bytes = blocks.document_size(start)?;
            // Entries that shared their bytes could make a small file take any time to read.
            total += stored_bytes;
            if total > size {
                return Err(ContainerError::Damaged(start).into());
            }
            entries.insert(name, Entry { start, stored_bytes });
        }
        Ok(Self { path: path.to_owned(), size, width, entries })
    }

    /// An entry's size before it is inflated; `None` if there is no such entry or it is empty.
    pub fn stored_bytes(&self, name: &str) -> Option<usize> {
        self.entries.get(name).map(|entry| entry.stored_bytes).filter(|size| *size > 0)
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        let entry = self.entries.get(name).ok_or_else(|| Error::Damaged(format!("the entry {name} is missing")))?;
        let too_large =
            || Error::TooLarge(format!("the entry {name} inflates past the limit of {} MiB", MAX_ENTRY_BYTES >> 20));
        if entry.stored_bytes > MAX_ENTRY_BYTES {
            return Err(too_large());
        }
        let file = File::open(&self.path)?;
        let blocks = Blocks { storage: Storage::File { file: &file, size: self.size }, width: self.width };
        let stored = blocks.document(entry.start)?;
        let mut bytes = Vec::new();
        let inflated = DeflateDecoder::new(&*stored).take(MAX_ENTRY_BYTES as u64 + 1).read_to_end(&mut bytes);
        inflated.map_err(|cause| Error::Damaged(format!("the entry {name} cannot be inflated ({cause})")))?;
        if bytes.len() > MAX_ENTRY_BYTES { Err(too_large()) } else { Ok(bytes) }
    }

    pub fn text(&self, name: &str) -> Result<String> {
        String::from_utf8(self.bytes(name)?).map_err(|_| Error::Damaged(format!("the entry {name} is not UTF-8 text")))
    }
}
