//! Pretrained word vectors, from `build --dict`.
//!
//! The bytes are the number of dimensions and the FST's length as little-endian `u64`s, an FST from a stem to its row,
//! and the rows: vectors of unit length, one signed byte a dimension.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use gyrfalcon_store::{Attachment, Error, Interrupt, Result};

use crate::collection::Collection;
use crate::words::{is_indexed, plain, stem};

/// The attachment's name. Compaction keeps it.
pub const VECTORS: &str = "kept/vectors";
/// These files list common words first, so the rest of a larger one is left unread.
const MOST_STEMS: usize = 200_000;
const MOST_DIMENSIONS: usize = 2048;
const LONGEST_LINE: u64 = 64 << 10;
const CHECKED_LINES: usize = 1000;
const SCALE: f32 = 127.0;
const LEAST_COSINE: f32 = 0.5;
const NEIGHBOURS: usize = 5;

/// Fails if the start of a dictionary is malformed, so that a build need not run to its end to say so.
pub fn check_dictionary(path: &Path) -> Result<()> {
    parse(path, CHECKED_LINES).map(drop)
}

/// The bytes of the [`VECTORS`] attachment for a file in the word2vec or fastText text format.
pub fn read_dictionary(path: &Path) -> Result<Vec<u8>> {
    let Parsed { dimensions, stems, rows } = parse(path, usize::MAX)?;
    if stems.is_empty() {
        return Err(malformed(path, "none of its entries is a word"));
    }
    let stems = fst::Map::from_iter(stems).map_err(|cause| malformed(path, cause))?.into_fst().into_inner();
    let header = [dimensions, stems.len()].map(|number| (number as u64).to_le_bytes());
    Ok([header.as_flattened(), &stems, &rows].concat())
}

#[derive(Default)]
struct Parsed {
    dimensions: usize,
    stems: BTreeMap<String, u64>,
    rows: Vec<u8>,
}

fn malformed(path: &Path, cause: impl std::fmt::Display) -> Error {
    let path = path.display();
    Error::refused(format!(
        "cannot use the dictionary {path}: {cause}. Pass UTF-8 text with a word and its numbers on each line, \
         as word2vec and fastText write it"
    ))
}

fn parse(path: &Path, most_lines: usize) -> Result<Parsed> {
    if !std::fs::metadata(path).map_err(|cause| malformed(path, cause))?.is_file() {
        return Err(malformed(path, "it is not a file"));
    }
    let mut file = BufReader::new(File::open(path).map_err(|cause| malformed(path, cause))?);
    let mut parsed = Parsed::default();
    let mut bytes = Vec::new();
    let interrupt = Interrupt::current();
    let mut declared = None;
    let mut entries = 0;
    for number in 1..=most_lines {
        interrupt.check()?;
        bytes.clear();
        let len = file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(|e| malformed(path, e))?;
        let at_line = |cause: &str| malformed(path, format!("line {number} {cause}"));
        let line = std::str::from_utf8(&bytes).map_err(|_| at_line("is not UTF-8 text"))?;
        let line = line.trim_start_matches('\u{feff}');
        match header(line).filter(|_| number == 1) {
            _ if len == 0 && entries == 0 => return Err(malformed(path, "it has no vectors")),
            _ if len == 0 && declared.is_some_and(|declared| declared > entries) => {
                return Err(malformed(path, format!("it is cut short: it has {entries} words, and its header more")));
            }
            _ if len == 0 || parsed.stems.len() == MOST_STEMS => break,
            _ if len as u64 == LONGEST_LINE => return Err(at_line("is over 64 KB long")),
            Some((words, dimensions)) => (declared, parsed.dimensions) = (Some(words), dimensions),
            None if line.trim().is_empty() => {}
            None => {
                parsed.add(line).map_err(|cause| at_line(&cause))?;
                entries += 1;
            }
        }
    }
    Ok(parsed)
}

/// The numbers of words and of dimensions. GloVe's files have no such line.
fn header(line: &str) -> Option<(usize, usize)> {
    let (words, dimensions) = line.trim().split_once([' ', '\t'])?;
    words.parse().ok().zip(dimensions.parse().ok())
}

impl Parsed {
    fn add(&mut self, line: &str) -> Result<(), String> {
        let mut fields = line.split_ascii_whitespace();
        let word = fields.next().unwrap_or_default();
        let number = |field: &str| field.parse().ok().filter(|number: &f32| number.is_finite());
        let vector: Vec<f32> = fields.map(number).collect::<Option<_>>().ok_or("has a value that is not a number")?;
        if !(1..=MOST_DIMENSIONS).contains(&vector.len()) {
            return Err(format!("has {} numbers, and a vector has 1 to {MOST_DIMENSIONS}", vector.len()));
        }
        if self.dimensions == 0 {
            self.dimensions = vector.len();
        }
        if vector.len() != self.dimensions {
            return Err(format!("has {} numbers instead of {}", vector.len(), self.dimensions));
        }
        // RusVectores adds the part of speech: `курс_NOUN`.
        let tagged = word.rsplit_once('_').filter(|(_, tag)| tag.bytes().all(|byte| byte.is_ascii_uppercase()));
        let word = plain(tagged.map_or(word, |(word, _)| word));
        let norm = vector.iter().map(|x| x * x).sum::<f32>().sqrt();
        if norm > 0.0 && is_indexed(&word) && word.chars().all(char::is_alphanumeric) {
            let row = self.stems.len() as u64;
            self.stems.entry(stem(&word)).or_insert_with(|| {
                self.rows.extend(vector.iter().map(|x| (x / norm * SCALE).round() as i8 as u8));
                row
            });
        }
        Ok(())
    }
}

/// The stored vectors, and those of a collection's stems.
pub(crate) struct Vectors<'s> {
    attachment: &'s Attachment,
    dimensions: usize,
    stems: fst::Map<&'s [u8]>,
    rows_at: usize,
    in_collection: Vec<(String, &'s [u8])>,
}

impl<'s> Vectors<'s> {
    /// `None` if the index was built without a dictionary.
    pub fn open(collection: &Collection<'s>) -> Result<Option<Self>> {
        let snapshot = collection.snapshot;
        let attached = (0..snapshot.segment_count()).find_map(|at| snapshot.attachment(at, VECTORS));
        let Some(attachment) = attached else { return Ok(None) };
        let (header, _) = attachment.bytes(0..16)?.as_chunks::<8>();
        let [dimensions, len] = [0, 1].map(|at| u64::from_le_bytes(header[at]) as u32 as usize);
        let stems = fst::Map::new(attachment.bytes(16..16 + len)?);
        let stems = stems.map_err(|_| Error::damaged(snapshot.path(), "its word vectors are malformed"))?;
        let mut vectors = Self { attachment, dimensions, stems, rows_at: 16 + len, in_collection: Vec::new() };
        for stem in collection.stems("", usize::MAX, |stem| Ok(vectors.stems.contains_key(stem)))? {
            let vector = vectors.of(stem.as_bytes())?;
            vectors.in_collection.extend(vector.map(|vector| (stem, vector)));
        }
        Ok(Some(vectors))
    }

    fn of(&self, stem: &[u8]) -> Result<Option<&'s [u8]>> {
        let start = self.stems.get(stem).map(|row| self.rows_at + row as u32 as usize * self.dimensions);
        start.map(|start| self.attachment.bytes(start..start + self.dimensions)).transpose()
    }

    /// The collection's stems that are nearest to one, with their cosines.
    pub fn neighbours(&self, stem: &str, collection: &Collection) -> Result<Vec<(&str, f32)>> {
        let Some(vector) = self.of(stem.as_bytes())? else { return Ok(Vec::new()) };
        let cosine = |other: &[u8]| {
            let product: i32 = vector.iter().zip(other).map(|(&a, &b)| i32::from(a as i8) * i32::from(b as i8)).sum();
            (product as f32 / (SCALE * SCALE)).min(1.0)
        };
        let scored = self.in_collection.iter().map(|(other, vector)| (other.as_str(), cosine(vector)));
        let mut near: Vec<_> = scored.filter(|&(other, cosine)| cosine >= LEAST_COSINE && other != stem).collect();
        near.sort_by(|a, b| b.1.total_cmp(&a.1));
        let live =
            near.into_iter().filter_map(|near| collection.has(near.0).map(|has| has.then_some(near)).transpose());
        live.take(NEIGHBOURS).collect()
    }
}
