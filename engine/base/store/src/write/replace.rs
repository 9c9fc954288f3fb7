//! A new file beside an index, and putting it in the index's place.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::error::{Error, ErrorKind, Result};
use crate::header::is_index;

pub(super) const UNFINISHED: &str = ".building";
const KEPT: &str = ".rebuilt";
/// Longer than a server keeps an idle index open.
const PATIENCE: Duration = Duration::from_secs(15);
const PAUSE: Duration = Duration::from_millis(100);

/// The file that writing to a path concerns. A link stays a link: the file that it names is replaced.
pub(super) fn target(path: &Path) -> Result<PathBuf> {
    if path.is_symlink() { fs::canonicalize(path).map_err(Error::writing(path)) } else { Ok(path.to_owned()) }
}

pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Gives a new, still empty file the mode, group and owner of the one that it will replace, as far as the system lets
/// us. On Windows a new file takes its rights from its folder.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn inherit_permissions(replaced: &Path, new: &File) {
    #[cfg(unix)]
    if let Ok(old) = fs::metadata(replaced) {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
        const GROUP_RIGHTS: u32 = 0o070;
        let _ = fchown(new, Some(old.uid()), None);
        // What one group was allowed must not pass to another.
        let withheld = if fchown(new, None, Some(old.gid())).is_ok() { 0 } else { GROUP_RIGHTS };
        let _ = new.set_permissions(fs::Permissions::from_mode(old.mode() & !withheld));
    }
}

/// An unfinished file, which is removed unless it is moved into place.
pub(super) struct Temporary(PathBuf);

impl Temporary {
    pub fn create(index: &Path) -> Result<(Self, File)> {
        let path = beside(index, UNFINISHED);
        let file = File::options().read(true).write(true).create(true).truncate(true).open(&path);
        let (temporary, file) = (Self(path), file.map_err(Error::writing(index))?);
        inherit_permissions(index, &file);
        Ok((temporary, file))
    }

    /// Replaces the index. If that cannot be done, the new file is kept under a name that the error gives.
    pub fn move_to(self, index: &Path) -> Result<()> {
        let kept = beside(index, KEPT);
        match retry(PATIENCE, is_in_use, || fs::rename(&self.0, index)) {
            Ok(()) => {
                if is_index(&kept) {
                    // It is older than the index now, and only takes space.
                    let _ = fs::remove_file(&kept);
                }
                Ok(())
            }
            Err(cause) if (!kept.exists() || is_index(&kept)) && fs::rename(&self.0, &kept).is_ok() => {
                Err(ErrorKind::NotReplaced { path: index.to_owned(), kept, cause }.into())
            }
            Err(cause) => Err(Error::writing(index)(cause)),
        }
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        // After a rename there is nothing here; after a failure the next writer removes what is left.
        let _ = fs::remove_file(&self.0);
    }
}

/// Whether Windows refused because the file is open, mapped or being deleted.
pub(super) fn is_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    const USER_MAPPED_FILE: i32 = 1224;
    cfg!(windows)
        && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION | USER_MAPPED_FILE))
}

pub(super) fn retry<T>(
    patience: Duration,
    may_pass: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    let started = Instant::now();
    loop {
        match attempt() {
            Err(cause) if may_pass(&cause) && started.elapsed() < patience => std::thread::sleep(PAUSE),
            result => return result,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_passing_failure_is_tried_again_and_a_lasting_one_is_not() {
        let is_busy = |error: &io::Error| error.kind() == io::ErrorKind::ResourceBusy;
        let mut results = [Err(io::ErrorKind::ResourceBusy), Ok(1), Err(io::ErrorKind::NotFound), Ok(2)].into_iter();
        let mut attempt = || results.next().unwrap().map_err(io::Error::from);
        assert_eq!(retry(Duration::MAX, is_busy, &mut attempt).unwrap(), 1);
        assert!(retry(Duration::MAX, is_busy, &mut attempt).is_err());
    }

    #[test]
    fn a_file_that_cannot_be_moved_into_place_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let index = folder.path().join("a.db");
        let (temporary, _) = Temporary::create(&index).unwrap();
        fs::create_dir_all(index.join("in the way")).unwrap();
        let message = temporary.move_to(&index).unwrap_err().to_string();
        assert!(message.contains("a.db.rebuilt") && message.contains("Close"), "{message}");
        assert!(beside(&index, KEPT).exists() && !beside(&index, UNFINISHED).exists());
    }
}
