//! Why a binary, or one member of it, cannot be read.

use crate::container::ContainerError;

/// The messages leave the file's name to the caller.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the file cannot be read: {0}")]
    Io(String),
    #[error("the file is a Git LFS pointer, not the content; run `git lfs pull` and index again")]
    LfsPointer,
    #[error("{0}; copy the file again, or save it again in Designer")]
    Container(#[from] ContainerError),
    #[error("{0}; copy the file again, or save it again in Designer")]
    Damaged(String),
    #[error(
        "it is a 1C container with no configuration, extension or processor in it, as a vendor's update (.cfu) is; \
         pass a full .cf"
    )]
    NoRoot,
    #[error("{0}, and is not read")]
    TooLarge(String),
    #[error(
        "{what} has layout version {version}, which this version of gyrfalcon does not know and does not guess at; \
         dump the file in Designer and index the dump"
    )]
    UnknownLayout { what: String, version: String },
}

impl Error {
    pub(crate) fn unknown_layout(what: impl ToString, version: &str) -> Self {
        let version = if version.is_empty() { "(none)".to_owned() } else { version.chars().take(20).collect() };
        Self::UnknownLayout { what: what.to_string(), version }
    }
}

impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::Io(cause.to_string())
    }
}

pub(crate) type Result<T> = std::result::Result<T, Error>;
