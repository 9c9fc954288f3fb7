//! Why git gave no answer.

use std::io;
use std::path::PathBuf;

pub type Result<T> = std::result::Result<T, Error>;

/// Why git gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("git is not installed, or not on the PATH. Install it to look for changes")]
    NotInstalled,
    #[error("cannot run git: {0}")]
    Io(#[from] io::Error),
    #[error("git {command} failed: {message}")]
    Failed { command: String, message: String },
    #[error("the indexed folder {0} cannot be reached. Index the dump where it is now")]
    NoFolder(PathBuf),
    #[error("cannot look for changes in {folder}: {cause}")]
    NoRepository { folder: PathBuf, cause: Box<Error> },
    #[error("git ignores everything in {0}, so it cannot tell what changed. Commit the dump")]
    AllIgnored(PathBuf),
    #[error("`{parameter}` must not start with `-`. Pass a branch, a tag or a commit")]
    OptionAsRef { parameter: String },
    #[error("git knows no ref `{reference}`. Pass a branch, a tag or a commit as `{parameter}`. Branches: {branches}")]
    UnknownRef { reference: String, parameter: String, branches: String },
    #[error("HEAD shares no commit with `{0}`. In a shallow clone, run `git fetch --unshallow`")]
    NoMergeBase(String),
    #[error("git lacks its old version")]
    MissingBlob,
    #[error("its old version is over {} MiB", .most_bytes >> 20)]
    LargeBlob { most_bytes: u64 },
}
