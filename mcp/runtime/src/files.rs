//! Reading a file that is not in the index.

use std::path::Path;

use anyhow::{Result, ensure};
use gyrfalcon_dump::MAX_FILE_BYTES;
use gyrfalcon_text::decode;

/// The text of a file, however it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read_bytes(path)?)?)
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let file = std::fs::metadata(path)?;
    ensure!(file.is_file(), "it is not a regular file");
    ensure!(file.len() <= MAX_FILE_BYTES, "it is over {} MiB", MAX_FILE_BYTES >> 20);
    Ok(std::fs::read(path)?)
}
