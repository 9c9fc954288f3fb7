//! The start of the file: SQLite's pages, then the two commit records.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::str::FromStr;
use std::{fmt, io};

use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, ErrorKind, Result};
use crate::format::{BLOCK, FORMAT_VERSION};
use crate::manifest::Extent;

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
const SQLITE_HEADER: usize = 100;
/// SQLite's `application_id`.
const APPLICATION: &[u8] = b"gyrf";
/// A write version that SQLite does not know makes the database read-only.
const UNKNOWN_WRITE_VERSION: u8 = 3;
const RECORD_MAGIC: &[u8] = b"gyrfalcn";
const RECORD: usize = 72;

/// Tells one full build from another. Ids in tables mean something only within one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BuildId(pub(crate) u64);

impl BuildId {
    /// A new id, for a new build.
    pub fn random() -> Self {
        Self(RandomState::new().hash_one(std::time::SystemTime::now()))
    }
}

impl fmt::Display for BuildId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "b{:016x}", self.0)
    }
}

impl FromStr for BuildId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text.strip_prefix('b').unwrap_or_default(), 16).map(Self)
    }
}

/// Names the manifest of a generation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Commit {
    /// The [`FORMAT_VERSION`] of the release that wrote it.
    pub format: u32,
    pub build: BuildId,
    pub generation: u64,
    pub manifest: Extent,
    pub manifest_checksum: u64,
    pub pages_checksum: u64,
}

impl Commit {
    /// The record, padded to a block so that writing one cannot tear the other.
    pub fn encode(&self) -> Vec<u8> {
        let Self { format, build, generation, manifest, manifest_checksum, pages_checksum } = *self;
        let fields =
            [format.into(), build.0, generation, manifest.offset, manifest.len, manifest_checksum, pages_checksum];
        let mut bytes = RECORD_MAGIC.to_vec();
        bytes.extend(fields.into_iter().flat_map(u64::to_le_bytes));
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes.resize(BLOCK as usize, 0);
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (words, _) = bytes.get(..RECORD)?.as_chunks::<8>();
        let [_, format, build, generation, offset, len, manifest_checksum, pages_checksum, checksum] =
            std::array::from_fn(|at| u64::from_le_bytes(words[at]));
        let commit = Self {
            format: format as u32,
            build: BuildId(build),
            generation,
            manifest: Extent { offset, len },
            manifest_checksum,
            pages_checksum,
        };
        (bytes.starts_with(RECORD_MAGIC) && checksum == xxh3_64(&bytes[..RECORD - 8])).then_some(commit)
    }

    /// The newest whole record of the two at the start of `records`.
    pub fn newest(records: &[u8]) -> Option<Self> {
        records.chunks(BLOCK as usize).take(2).filter_map(Self::decode).max_by_key(|commit| commit.generation)
    }
}

/// Marks a serialised SQLite database as ours and as read-only.
pub(crate) fn stamp(pages: &mut [u8]) {
    if let Some(header) = pages.get_mut(..SQLITE_HEADER) {
        header[18] = UNKNOWN_WRITE_VERSION;
        header[68..72].copy_from_slice(APPLICATION);
    }
}

/// Whether the file begins as an index does, whole or not.
pub fn is_index(path: &Path) -> bool {
    path.is_file() && File::open(path).and_then(|mut file| pages_len(&mut file)).is_ok_and(|len| len.is_some())
}

fn pages_len(file: &mut File) -> io::Result<Option<u64>> {
    let mut header = Vec::with_capacity(SQLITE_HEADER);
    file.take(SQLITE_HEADER as u64).read_to_end(&mut header)?;
    if !header.starts_with(SQLITE_MAGIC) || header.get(68..72) != Some(APPLICATION) {
        return Ok(None);
    }
    let page_size = u16::from_be_bytes([header[16], header[17]]);
    let pages = u32::from_be_bytes([header[28], header[29], header[30], header[31]]);
    Ok(Some(u64::from(page_size) * u64::from(pages)))
}

/// The length of SQLite's pages, and the newest commit.
pub(crate) fn read(file: &mut File, path: &Path) -> Result<(u64, Commit)> {
    let pages = pages_len(file).map_err(Error::reading(path))?.ok_or_else(|| ErrorKind::Foreign(path.to_owned()))?;
    let mut records = Vec::with_capacity(2 * BLOCK as usize);
    file.seek(SeekFrom::Start(pages))
        .and_then(|_| file.take(2 * BLOCK).read_to_end(&mut records))
        .map_err(Error::reading(path))?;
    if records.is_empty() {
        return Err(ErrorKind::PagesOnly(path.to_owned()).into());
    }
    // Every format keeps the magic and the version first. One record alone saying so is damage.
    let version_of = |record: &[u8]| Some(u32::from_le_bytes(*record.strip_prefix(RECORD_MAGIC)?.first_chunk()?));
    if let Some(version) = records.chunks(BLOCK as usize).filter_map(version_of).min().filter(|&v| v > FORMAT_VERSION) {
        return Err(ErrorKind::Newer { path: path.to_owned(), version }.into());
    }
    let commit = Commit::newest(&records).ok_or_else(|| Error::damaged(path, "it has no whole commit record"))?;
    Ok((pages, commit))
}
