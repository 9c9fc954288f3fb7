//! The distinct strings of a column, sorted, so that a code's order is its text's order.
//!
//! Buckets of 16 are front-coded: each entry is the length it shares with the one before, the length
//! of the rest, and the rest, narrowed. Name maps are cut into shards, so that a look-up verifies one small FST.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use gyrfalcon_text::{compare, equal, fold, fold_into};
use hashbrown::HashTable;
use rayon::prelude::*;

use super::narrow::{Wide, narrow};
use super::packed::{Sealed, partition_point};
use crate::error::Result;
use crate::manifest::Dictionary;
use crate::region::Region;
use crate::write::Sink;

const PER_BUCKET: u32 = 16;
const PER_NAME_MAP: usize = 8192;

#[derive(Default)]
pub(crate) struct DictionaryBuilder {
    text: String,
    ends: Vec<usize>,
    /// Each string's number, with its hash so that growing the table reads no text.
    numbers: HashTable<(u32, u32)>,
}

impl DictionaryBuilder {
    /// The string's number, in order of first appearance.
    pub fn intern(&mut self, text: &str) -> u32 {
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let hash = FixedState::default().hash_one(text) as u32;
        if let Some(&(number, _)) =
            self.numbers.find(spread(hash), |&(n, h)| h == hash && self.bytes(n) == text.as_bytes())
        {
            return number;
        }
        let number = self.ends.len() as u32;
        self.text.push_str(text);
        self.ends.push(self.text.len());
        self.numbers.insert_unique(spread(hash), (number, hash), |&(_, hash)| spread(hash));
        number
    }

    fn get(&self, number: u32) -> &str {
        &self.text[span(&self.ends, number)]
    }

    fn bytes(&self, number: u32) -> &[u8] {
        &self.text.as_bytes()[span(&self.ends, number)]
    }

    /// Sorts the strings. Also returns the sorted position of each number.
    pub fn seal(mut self, is_caseless: bool, has_name_map: bool) -> (SealedDictionary, Vec<u32>) {
        self.numbers = HashTable::new();
        let len = self.ends.len() as u32;
        let (mut folded, mut folded_ends) = (Vec::new(), Vec::new());
        if is_caseless {
            folded.reserve(self.text.len());
            for number in 0..len {
                fold_into(self.get(number), &mut folded);
                folded_ends.push(folded.len());
            }
        }
        let key = |n: u32| if is_caseless { &folded[span(&folded_ends, n)] } else { self.bytes(n) };
        let mut order: Vec<u32> = (0..len).collect();
        order.par_sort_by(|&a, &b| key(a).cmp(key(b)).then_with(|| self.get(a).cmp(self.get(b))));

        let mut positions = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&number, position)| positions[number as usize] = position);
        let (bytes, buckets) = front_code(order.iter().map(|&number| self.get(number)));
        let mut name_maps = Vec::new();
        if has_name_map {
            let mut names: Vec<(&[u8], u64)> = order.iter().map(|&number| key(number)).zip(0..).collect();
            names.dedup_by_key(|(name, _)| *name);
            name_maps = names.par_chunks(PER_NAME_MAP).filter_map(name_map).collect();
        }
        (SealedDictionary { len, is_caseless, bytes, buckets, name_maps }, positions)
    }
}

fn span(ends: &[usize], number: u32) -> Range<usize> {
    number.checked_sub(1).map_or(0, |before| ends[before as usize])..ends[number as usize]
}

fn name_map(names: &[(&[u8], u64)]) -> Option<(u32, Vec<u8>)> {
    // Building fails only on keys out of order, and these are sorted and distinct.
    let map = fst::Map::from_iter(names.iter().copied()).ok()?;
    Some((names.first()?.1 as u32, map.into_fst().into_inner()))
}

fn front_code<'a>(sorted: impl Iterator<Item = &'a str>) -> (Vec<u8>, Sealed) {
    let (mut bytes, mut starts, mut previous, mut rest) = (Vec::new(), Vec::new(), "", Vec::new());
    for (text, position) in sorted.zip(0u32..) {
        if position % PER_BUCKET == 0 {
            starts.push(bytes.len() as u64);
            previous = "";
        }
        let shared = text.floor_char_boundary(text.bytes().zip(previous.bytes()).take_while(|(a, b)| a == b).count());
        rest.clear();
        narrow(&text.as_bytes()[shared..], &mut rest);
        for mut length in [shared, rest.len()] {
            while length >= 0x80 {
                bytes.push(length as u8 | 0x80);
                length >>= 7;
            }
            bytes.push(length as u8);
        }
        bytes.extend_from_slice(&rest);
        previous = text;
    }
    starts.push(bytes.len() as u64);
    (bytes, starts.into_iter().collect())
}

pub(crate) struct SealedDictionary {
    len: u32,
    is_caseless: bool,
    bytes: Vec<u8>,
    buckets: Sealed,
    name_maps: Vec<(u32, Vec<u8>)>,
}

impl SealedDictionary {
    pub fn write(&self, sink: &mut Sink) -> Result<Dictionary> {
        Ok(Dictionary {
            len: self.len,
            is_caseless: self.is_caseless,
            bytes: sink.put(&self.bytes)?.offset,
            buckets: self.buckets.write(sink)?,
            name_maps: self.name_maps.iter().map(|(first, map)| Ok((*first, sink.put(map)?))).collect::<Result<_>>()?,
        })
    }
}

/// An entry of a bucket: the bytes of UTF-8 that it shares with the one before, and the narrow rest.
#[derive(Clone, Copy, Default)]
struct Piece<'r> {
    shared: usize,
    rest: &'r [u8],
}

impl<'r> Piece<'r> {
    #[inline]
    fn take(bucket: &mut &'r [u8]) -> Option<Self> {
        let mut length = || {
            let (mut length, mut shift) = (0usize, 0);
            loop {
                let byte = *bucket.split_off_first()?;
                length |= usize::from(byte & 0x7f).checked_shl(shift)?;
                if byte < 0x80 {
                    return Some(length);
                }
                shift += 7;
            }
        };
        let (shared, rest) = (length()?, length()?);
        Some(Self { shared, rest: bucket.split_off(..rest)? })
    }
}

/// One entry of a bucket. Of the entries before it, only the parts that it keeps are decoded.
#[inline]
fn decode(mut bucket: &[u8], place: u32, mut text: Wide) -> Option<String> {
    let (mut kept, mut count) = ([Piece::default(); PER_BUCKET as usize], 0);
    for _ in 0..=place {
        let piece = Piece::take(&mut bucket)?;
        while count > 0 && kept[count - 1].shared >= piece.shared {
            count -= 1;
        }
        kept[count] = piece;
        count += 1;
    }
    for (at, piece) in kept[..count].iter().enumerate() {
        text.splice(piece.shared, piece.rest, kept[..count].get(at + 1).map_or(usize::MAX, |next| next.shared))?;
    }
    Some(text.into_string())
}

impl Dictionary {
    fn bucket<'r>(&self, region: &'r Region, bucket: u32) -> Result<&'r [u8]> {
        let (start, end) = (self.buckets.get(region, bucket)?, self.buckets.get(region, bucket + 1)?);
        region.bytes(self.bytes.wrapping_add(start), end.wrapping_sub(start))
    }

    /// The string at a position. `spare` gives its memory to it.
    pub fn get(&self, region: &Region, position: u32, spare: String) -> Result<String> {
        let bucket = self.bucket(region, position / PER_BUCKET)?;
        decode(bucket, position % PER_BUCKET, Wide::reusing(spare)).ok_or_else(|| region.malformed())
    }

    /// Visits a range of the strings, in order.
    pub fn scan(&self, region: &Region, range: Range<u32>, mut visit: impl FnMut(u32, &str)) -> Result<()> {
        let mut text = Wide::default();
        for number in range.start / PER_BUCKET..range.end.div_ceil(PER_BUCKET) {
            let mut bucket = self.bucket(region, number)?;
            for position in number * PER_BUCKET..range.end.min((number + 1) * PER_BUCKET) {
                let next = Piece::take(&mut bucket).and_then(|piece| text.splice(piece.shared, piece.rest, usize::MAX));
                next.ok_or_else(|| region.malformed())?;
                if position >= range.start {
                    visit(position, text.as_str());
                }
            }
        }
        Ok(())
    }

    /// The number of leading strings that are "before".
    pub fn count_before(&self, region: &Region, is_before: impl Fn(&str) -> bool) -> Result<u32> {
        let mut spare = String::new();
        let buckets = partition_point(self.len.div_ceil(PER_BUCKET), |bucket| {
            spare = self.get(region, bucket * PER_BUCKET, std::mem::take(&mut spare))?;
            Ok(is_before(&spare))
        })?;
        let mut count = buckets.saturating_sub(1) * PER_BUCKET;
        self.scan(region, count..self.len.min(buckets * PER_BUCKET), |_, text| count += u32::from(is_before(text)))?;
        Ok(count)
    }

    pub fn order(&self, a: &str, b: &str) -> Ordering {
        if self.is_caseless { compare(a, b) } else { a.cmp(b) }
    }

    /// The positions of the strings that equal the text.
    pub fn find(&self, region: &Region, text: &str) -> Result<Range<u32>> {
        let start = if self.name_maps.is_empty() {
            self.count_before(region, |entry| self.order(entry, text).is_lt())?
        } else {
            let begins_by = |shard: u32| {
                Ok(compare(&self.get(region, self.name_maps[shard as usize].0, String::new())?, text).is_le())
            };
            let shard = partition_point(self.name_maps.len() as u32, begins_by)?.saturating_sub(1);
            self.name_map(region, shard as usize)?.get(fold(text)).map_or(self.len, |position| position as u32)
        };
        let is_same = |entry: String| entry == text || self.is_caseless && equal(&entry, text);
        let mut end = start;
        while end < self.len && is_same(self.get(region, end, String::new())?) {
            end += 1;
        }
        Ok(start..end)
    }

    pub fn name_map<'r>(&self, region: &'r Region, shard: usize) -> Result<fst::Map<&'r [u8]>> {
        let (_, extent) = self.name_maps[shard];
        fst::Map::new(region.bytes(extent.offset, extent.len)?).map_err(|_| region.malformed())
    }
}
