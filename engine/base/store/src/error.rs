//! What can go wrong, in words that say what to do next.

use std::io;
use std::path::{Path, PathBuf};

use crate::header::FORMAT_VERSION;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An [`ErrorKind`] behind a pointer, which keeps a `Result` small on the paths that read cells.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<ErrorKind>);

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    #[error("cannot read {path}: {cause}. Check the path and its permissions; `gyrfalcon build` makes an index")]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {path}: {cause}. Check the folder, its permissions and the free disk space")]
    Write { path: PathBuf, cause: io::Error },
    #[error("{0} is not a gyrfalcon index. Make one with `gyrfalcon build SRC --out FILE`")]
    Foreign(PathBuf),
    #[error("{0} exists and is not a gyrfalcon index, so it is left as it is. Choose another path")]
    Occupied(PathBuf),
    #[error(
        "{0} holds the table list of an index but none of its data, as after `.backup` or a cut copy. \
         Copy the original file whole, or run `gyrfalcon build` again"
    )]
    PagesOnly(PathBuf),
    #[error("{path} is damaged: {detail}. Run `gyrfalcon build` again")]
    Damaged { path: PathBuf, detail: String },
    #[error(
        "{path} has format {version}, and this gyrfalcon reads up to {FORMAT_VERSION}. Upgrade gyrfalcon, or run `gyrfalcon build` again"
    )]
    Newer { path: PathBuf, version: u32 },
    #[error("{path} was built before the table `{table}` existed. Run `gyrfalcon build` again to add it")]
    MissingTable { path: PathBuf, table: &'static str },
    #[error("another gyrfalcon is writing {path} ({holder}). Wait for it to finish")]
    Busy { path: PathBuf, holder: String },
    #[error("{0} was changed by another program while gyrfalcon was about to write it. Run the command again")]
    Superseded(PathBuf),
    #[error(
        "cannot replace {path}: {cause}. The new index is kept as {kept}. Close whatever has the old one open \
         (sqlite3, DBeaver, `gyrfalcon serve` or `ui`), and rename the new one over it"
    )]
    NotReplaced { path: PathBuf, kept: PathBuf, cause: io::Error },
    #[error("the work was cancelled")]
    Cancelled,
    #[error("the time limit was reached. Narrow the query")]
    TimedOut,
    /// A function was given something it cannot work with. The text names the cause and the next step.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    pub fn kind(&self) -> &ErrorKind {
        &self.0
    }

    /// See [`ErrorKind::Refused`].
    pub fn refused(message: impl Into<String>) -> Self {
        ErrorKind::Refused(message.into()).into()
    }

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
