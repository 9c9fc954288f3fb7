//! tantivy's files inside one attachment, and the read-only `Directory` that gives them back.
//!
//! The attachment holds a little-endian `u32` with the length of a [`Contents`], that in postcard's encoding, the
//! statistics of each document, and then the files, one after another.
//!
//! Every byte that tantivy gets has passed its block's checksum, so damage reaches it as an I/O error.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use gyrfalcon_store::{Attachment, ErrorKind};
use serde::{Deserialize, Serialize};
use tantivy::directory::error::{DeleteError, OpenReadError, OpenWriteError};
use tantivy::directory::{FileHandle, OwnedBytes, WatchCallback, WatchHandle, WritePtr};
use tantivy::{Directory, HasLen};

use super::definition::MOST_TABLES;
use super::document::{DocumentStats, STATS_BYTES};

const LENGTH_BYTES: usize = size_of::<u32>();

#[derive(Serialize, Deserialize)]
struct Contents {
    /// The number of rows of each table.
    rows: [u32; MOST_TABLES],
    /// The name and length of each file.
    files: Vec<(String, usize)>,
}

/// The bytes of an attachment.
pub(super) fn pack(
    rows: [u32; MOST_TABLES],
    stats: &[DocumentStats],
    files: &[(PathBuf, OwnedBytes)],
) -> io::Result<Vec<u8>> {
    let listed = files.iter().map(|(path, bytes)| (path.to_string_lossy().into_owned(), bytes.len())).collect();
    let contents = postcard::to_stdvec(&Contents { rows, files: listed }).map_err(io::Error::other)?;
    let length = (contents.len() as u32).to_le_bytes();
    let stats: Vec<_> = stats.iter().map(|stats| stats.encode()).collect();
    let mut sections = vec![length.as_slice(), &contents, stats.as_flattened()];
    sections.extend(files.iter().map(|(_, bytes)| bytes.as_slice()));
    Ok(sections.concat())
}

#[derive(Debug, Clone)]
pub(super) struct AttachedDirectory {
    /// The number of rows of each table.
    pub rows: [u32; MOST_TABLES],
    /// Where the documents' statistics start in the attachment.
    pub stats_at: usize,
    files: Arc<HashMap<PathBuf, Arc<AttachedFile>>>,
}

impl AttachedDirectory {
    pub fn open(attachment: &Attachment) -> io::Result<Self> {
        let (length, _) = attachment.bytes(0..LENGTH_BYTES).map_err(io_error)?.as_chunks();
        let stats_at = LENGTH_BYTES + u32::from_le_bytes(length[0]) as usize;
        let contents = attachment.bytes(LENGTH_BYTES..stats_at).map_err(io_error)?;
        let contents: Contents = postcard::from_bytes(contents).map_err(io::Error::other)?;
        let documents: usize = contents.rows.iter().map(|&rows| rows as usize).sum();
        let mut start = stats_at + documents * STATS_BYTES;
        let mut files = HashMap::new();
        for (name, len) in contents.files {
            files.insert(name.into(), Arc::new(AttachedFile { attachment: attachment.clone(), start, len }));
            start = start.saturating_add(len);
        }
        Ok(Self { rows: contents.rows, stats_at, files: Arc::new(files) })
    }

    fn file(&self, path: &Path) -> Result<&Arc<AttachedFile>, OpenReadError> {
        self.files.get(path).ok_or_else(|| OpenReadError::FileDoesNotExist(path.to_owned()))
    }
}

impl Directory for AttachedDirectory {
    fn get_file_handle(&self, path: &Path) -> Result<Arc<dyn FileHandle>, OpenReadError> {
        Ok(self.file(path)?.clone())
    }

    fn exists(&self, path: &Path) -> Result<bool, OpenReadError> {
        Ok(self.files.contains_key(path))
    }

    fn atomic_read(&self, path: &Path) -> Result<Vec<u8>, OpenReadError> {
        let file = self.file(path)?;
        let bytes = file.read_bytes(0..file.len);
        bytes.map(|bytes| bytes.to_vec()).map_err(|cause| OpenReadError::wrap_io_error(cause, path.to_owned()))
    }

    fn open_write(&self, path: &Path) -> Result<WritePtr, OpenWriteError> {
        Err(OpenWriteError::wrap_io_error(read_only(), path.to_owned()))
    }

    fn atomic_write(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        Err(read_only())
    }

    fn delete(&self, path: &Path) -> Result<(), DeleteError> {
        Err(DeleteError::IoError { io_error: Arc::new(read_only()), filepath: path.to_owned() })
    }

    fn sync_directory(&self) -> io::Result<()> {
        Ok(())
    }

    fn watch(&self, _: WatchCallback) -> tantivy::Result<WatchHandle> {
        Ok(WatchHandle::empty())
    }
}

struct AttachedFile {
    attachment: Attachment,
    start: usize,
    len: usize,
}

impl FileHandle for AttachedFile {
    fn read_bytes(&self, range: Range<usize>) -> io::Result<OwnedBytes> {
        let range = self.start.saturating_add(range.start)..self.start.saturating_add(range.end);
        self.attachment.shared_bytes(range).map(OwnedBytes::new).map_err(io_error)
    }
}

impl HasLen for AttachedFile {
    fn len(&self) -> usize {
        self.len
    }
}

impl fmt::Debug for AttachedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes at {}", self.len, self.start)
    }
}

fn read_only() -> io::Error {
    io::ErrorKind::ReadOnlyFilesystem.into()
}

/// Keeps the cause alone: the file's name and the advice are added again when the error comes back from tantivy.
fn io_error(error: gyrfalcon_store::Error) -> io::Error {
    match error.kind() {
        ErrorKind::Damaged { detail, .. } => io::Error::other(detail.clone()),
        _ => io::Error::other(error),
    }
}
