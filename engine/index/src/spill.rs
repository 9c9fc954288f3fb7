//! Where files' facts wait between reading and linking: in memory, and past a budget in a temporary file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use gyrfalcon_store::{ErrorKind, Result};

/// A file's facts. All are kept until the last file is read, so they are serialised, which takes a tenth of the memory.
pub(crate) enum PackedFacts {
    Held(Box<[u8]>),
    Spilled { offset: u64, len: usize },
}

pub(crate) struct Spill {
    /// The file lies beside the index, since the system's temporary folder may be in memory.
    folder: PathBuf,
    budget: usize,
    offered: AtomicUsize,
    /// A temporary file, opened on first use. The system removes it when the process ends.
    file: Mutex<Option<File>>,
}

impl Spill {
    pub fn beside(index: &Path, budget: usize) -> Self {
        let folder = index.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        Self { folder: folder.to_owned(), budget, offered: AtomicUsize::new(0), file: Mutex::new(None) }
    }

    /// If the file cannot be written, the facts stay in memory.
    pub fn put(&self, bytes: Vec<u8>) -> PackedFacts {
        let is_over = self.offered.fetch_add(bytes.len(), Ordering::Relaxed) >= self.budget;
        let append = |file: &mut File| file.seek(SeekFrom::End(0)).and_then(|end| file.write_all(&bytes).map(|()| end));
        match is_over.then(|| self.with_file(append)) {
            Some(Ok(offset)) => PackedFacts::Spilled { offset, len: bytes.len() },
            _ => PackedFacts::Held(bytes.into()),
        }
    }

    pub fn take(&self, facts: PackedFacts) -> Result<Box<[u8]>> {
        match facts {
            PackedFacts::Held(bytes) => Ok(bytes),
            PackedFacts::Spilled { offset, len } => {
                let mut bytes = vec![0; len];
                self.with_file(|file| file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut bytes)))
                    .map_err(|cause| ErrorKind::Read { path: self.folder.clone(), cause })?;
                Ok(bytes.into())
            }
        }
    }

    /// Frees the disk space, once everything has been taken.
    pub fn clear(&self) {
        *self.file.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    fn with_file<T>(&self, work: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        match &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(file) => work(file),
            unopened => work(unopened.insert(tempfile::tempfile_in(&self.folder)?)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn facts_past_the_budget_go_to_disk_if_they_can_and_come_back() {
        let folder = tempfile::tempdir().unwrap();
        for (index, on_disk) in [("a.db", 2), ("missing/a.db", 0)] {
            let spill = Spill::beside(&folder.path().join(index), 4);
            let packed = [1, 2, 3].map(|byte| spill.put(vec![byte; 5]));
            assert_eq!(packed.iter().filter(|facts| matches!(facts, PackedFacts::Spilled { .. })).count(), on_disk);
            for (facts, byte) in packed.into_iter().zip(1..4).rev() {
                assert_eq!(*spill.take(facts).unwrap(), [byte; 5]);
            }
        }
    }
}
