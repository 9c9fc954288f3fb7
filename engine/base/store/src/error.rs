//! What can go wrong, in words that say what to do next.

use std::io;
use std::path::{Path, PathBuf};

use crate::format::FORMAT_VERSION;

/// A result whose error is the store's, unless another is named.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An [`ErrorKind`] behind a pointer, which keeps a `Result` small on the paths that read cells.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<ErrorKind>);

/// What went wrong. Each message names the cause and the next step.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system refused a read.
    #[error("cannot read {path}: {cause}. Check the path and its permissions; `gyrfalcon build` makes an index")]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The system refused a write.
    #[error("cannot write {path}: {cause}. Check the folder, its permissions and the free disk space")]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file to read is not an index.
    #[error("{0} is not a gyrfalcon index. Make one with `gyrfalcon build SRC --out FILE`")]
    Foreign(PathBuf),
    /// The path to write holds something other than an index.
    #[error("{0} exists and is not a gyrfalcon index, so it is left as it is. Choose another path")]
    Occupied(PathBuf),
    /// The file is the SQLite pages of an index without its segments.
    #[error(
        "{0} holds the table list of an index but none of its data, as after `.backup` or a cut copy. \
         Copy the original file whole, or run `gyrfalcon build` again"
    )]
    PagesOnly(PathBuf),
    /// A checksum or a length in the file is wrong.
    #[error("{path} is damaged: {detail}. Run `gyrfalcon build` again")]
    Damaged {
        /// The file.
        path: PathBuf,
        /// Which part is wrong.
        detail: String,
    },
    /// The file has a later format than this release reads.
    #[error(
        "{path} has format {version}, and this gyrfalcon reads up to {FORMAT_VERSION}. Upgrade gyrfalcon, or run `gyrfalcon build` again"
    )]
    Newer {
        /// The file.
        path: PathBuf,
        /// The format that it has.
        version: u32,
    },
    /// The file is older than a table that was asked for.
    #[error("{path} was built before the table `{table}` existed. Run `gyrfalcon build` again to add it")]
    MissingTable {
        /// The file.
        path: PathBuf,
        /// The table's name.
        table: &'static str,
    },
    /// Another process holds the write lock.
    #[error("another gyrfalcon is writing {path} ({holder}). Wait for it to finish")]
    Busy {
        /// The file.
        path: PathBuf,
        /// What the lock says about its holder.
        holder: String,
    },
    /// The file changed between opening a snapshot and extending it.
    #[error("{0} was changed by another program while gyrfalcon was about to write it. Run the command again")]
    Superseded(PathBuf),
    /// The new index is complete, but could not be renamed over the old one.
    #[error(
        "cannot replace {path}: {cause}. The new index is kept as {kept}. Close whatever has the old one open \
         (sqlite3, DBeaver, `gyrfalcon serve` or `ui`), and rename the new one over it"
    )]
    NotReplaced {
        /// The file.
        path: PathBuf,
        /// Where the new index lies now.
        kept: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// [`crate::Interrupt::cancel`] was called.
    #[error("the work was cancelled")]
    Cancelled,
    /// The deadline of an [`crate::Interrupt`] passed.
    #[error("the time limit was reached. Narrow the query")]
    TimedOut,
    /// A function was given something it cannot work with. The text names the cause and the next step.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    /// What went wrong, to match on.
    pub fn kind(&self) -> &ErrorKind {
        &self.0
    }

    /// See [`ErrorKind::Refused`].
    pub fn refused(message: impl Into<String>) -> Self {
        ErrorKind::Refused(message.into()).into()
    }

    /// See [`ErrorKind::Damaged`].
    #[cold]
    pub fn damaged(path: &Path, detail: impl Into<String>) -> Self {
        ErrorKind::Damaged { path: path.to_owned(), detail: detail.into() }.into()
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| ErrorKind::Read { path: path.to_owned(), cause }.into()
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| ErrorKind::Write { path: path.to_owned(), cause }.into()
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self(Box::new(kind))
    }
}
