//! One writer at a time.
//!
//! The system holds the lock, on `FILE.lock`, so it ends with its process. Who holds it is written in `FILE.writer`,
//! because on Windows a locked file cannot be read.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use super::replace::{self, UNFINISHED, beside, is_in_use, retry};
use crate::error::{Error, ErrorKind, Result};
use crate::read::Snapshot;

const LOCK: &str = ".lock";
const HOLDER: &str = ".writer";
/// How long another writer may take to get into or out of the lock.
const HANDOVER: Duration = Duration::from_millis(300);

/// The right to write an index. Readers never look at it.
pub struct WriteLock {
    index: PathBuf,
    _file: File,
}

impl WriteLock {
    /// Takes the lock or fails at once, naming the holder. `operation` is what a refused writer is told.
    pub fn acquire(index: &Path, operation: &str) -> Result<Self> {
        let index = replace::target(index)?;
        let Some(file) = try_lock(&beside(&index, LOCK)).map_err(Error::writing(&index))? else {
            return Err(ErrorKind::Busy { holder: holder(&index), path: index }.into());
        };
        let lock = Self { index, _file: file };
        let holder = format!("pid {}, {operation}, started at {:.0}", std::process::id(), jiff::Timestamp::now());
        fs::write(beside(&lock.index, HOLDER), holder).map_err(Error::writing(&lock.index))?;
        // A killed build leaves this. Usually it is not there.
        let _ = fs::remove_file(beside(&lock.index, UNFINISHED));
        Ok(lock)
    }

    /// Whether a new file could take the index's place now. On Windows it cannot while any program has it open.
    pub fn can_replace(&self) -> bool {
        let mut options = File::options();
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0);
        options.read(true).open(&self.index).is_ok()
    }

    /// Opens the index, after clearing away what a killed update left in it.
    pub fn open(&self) -> Result<Snapshot> {
        let snapshot = Snapshot::open(&self.index)?;
        let end = snapshot.file_bytes();
        let records = snapshot.commit.encode().repeat(2);
        let at = snapshot.pages_len;
        let is_long = fs::metadata(&self.index).is_ok_and(|file| file.len() > end);
        let is_uneven = snapshot.commit_records()? != records;
        if !is_long && !is_uneven {
            return Ok(snapshot);
        }
        drop(snapshot);
        let tidy = || -> io::Result<()> {
            let mut file = File::options().write(true).open(&self.index)?;
            if is_uneven {
                file.seek(SeekFrom::Start(at))?;
                file.write_all(&records)?;
                file.sync_data()?;
            }
            file.set_len(end)
        };
        // Windows does not shorten a file that a reader has mapped. The next update writes over the rest anyway.
        let _ = tidy();
        Snapshot::open(&self.index)
    }
}

impl Drop for WriteLock {
    fn drop(&mut self) {
        // What is left behind stops nobody.
        let _ = fs::remove_file(beside(&self.index, HOLDER));
        let _ = fs::remove_file(beside(&self.index, LOCK));
    }
}

/// `None` if another holds it.
fn try_lock(path: &Path) -> io::Result<Option<File>> {
    loop {
        let file = retry(HANDOVER, is_in_use, || {
            File::options().read(true).write(true).create(true).truncate(false).open(path)
        })?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(cause)) if cause.kind() != io::ErrorKind::Unsupported => return Err(cause),
            _ => {}
        }
        // The last holder may have removed the file after we opened it, and then this lock keeps nobody out.
        match Handle::from_path(path) {
            Ok(named) if named == Handle::from_file(file.try_clone()?)? => return Ok(Some(file)),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound && !is_in_use(&cause) => return Err(cause),
            _ => {}
        }
    }
}

fn holder(index: &Path) -> String {
    let read = || match fs::read_to_string(beside(index, HOLDER))? {
        text if text.is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
        text => Ok(text),
    };
    retry(HANDOVER, |_| true, read).unwrap_or_else(|_| "it has not said which".to_owned())
}
