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
    #[error("HEAD shares no commit with `{0}`. Pass a branch or a commit of the same history")]
    NoMergeBase(String),
    #[error(
        "the clone is too shallow: it lacks `{reference}`, or the commit that HEAD shares with it. Run \
         `git fetch --unshallow` and fetch that branch, or in CI clone with a depth of 0. Branches: {branches}"
    )]
    TooShallow { reference: String, branches: String },
    #[error("the submodule lacks its commit {0}, or is too shallow. Run `git fetch --unshallow` in it")]
    SubmoduleCommit(String),
    #[error("it is a submodule that is not checked out, so its files are not compared")]
    NoSubmodule,
    #[error("it is a repository of its own that this one does not track, so its files are not compared")]
    NestedRepository,
    #[error("git lacks its old version")]
    MissingBlob,
    #[error("its old version is over {} MiB", .most_bytes >> 20)]
    LargeBlob { most_bytes: u64 },
}
