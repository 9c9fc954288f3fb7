//! The user's cache folder: what is read from this machine once, and belongs to no index.

use std::env::var_os;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Seeds the checksum, so a file of another layout reads as damaged. Raise it when a cached type changes.
const LAYOUT: u64 = 1;

/// Where the file of a name is kept.
pub fn path(name: &str) -> io::Result<PathBuf> {
    let set = |variable| var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from);
    let shared = || set("LOCALAPPDATA").or_else(|| set("XDG_CACHE_HOME")).or_else(|| Some(set("HOME")?.join(".cache")));
    let folder = set("GYRFALCON_CACHE_DIR").or_else(|| Some(shared()?.join("gyrfalcon")));
    let missing = || io::Error::new(ErrorKind::NotFound, "there is no cache folder; set GYRFALCON_CACHE_DIR");
    Ok(folder.ok_or_else(missing)?.join(name))
}

/// The value that was written under a name, if any was.
pub fn read<T: DeserializeOwned>(name: &str) -> io::Result<Option<T>> {
    let bytes = match path(name).and_then(fs::read) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        other => other?,
    };
    let whole = bytes.split_first_chunk().filter(|(sum, body)| **sum == checksum(body));
    let value = whole.and_then(|(_, body)| postcard::from_bytes(body).ok());
    value.map(Some).ok_or_else(|| io::Error::new(ErrorKind::InvalidData, "it is damaged, or of another version"))
}

/// Replaces the value under a name at once, and returns its file.
pub fn write(name: &str, value: &impl Serialize) -> io::Result<PathBuf> {
    let path = path(name)?;
    let body = postcard::to_stdvec(value).map_err(io::Error::other)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&checksum(&body))?;
    file.write_all(&body)?;
    file.persist(&path)?;
    Ok(path)
}

fn checksum(body: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(body, LAYOUT).to_le_bytes()
}
