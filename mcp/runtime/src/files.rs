//! Reading a file that is not in the index.

use std::path::Path;

use anyhow::Result;
use gyrfalcon_dump::read_file;
use gyrfalcon_text::decode;

/// The text of a file, however it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read_file(path)?)?)
}
