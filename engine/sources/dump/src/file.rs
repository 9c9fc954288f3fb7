//! Reading one file that no scan has listed.

use std::path::Path;
use std::{fs, io};

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// The bytes of a regular file of up to [`MAX_FILE_BYTES`]. A pipe or a device is never opened.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = fs::metadata(path)?;
    if !file.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if file.len() > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it is over {} MiB", MAX_FILE_BYTES >> 20)));
    }
    fs::read(path)
}
