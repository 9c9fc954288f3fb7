//! The distinct strings of a column, sorted, so that a code's order is its text's order.
//!
//! Buckets of 16 are front-coded: each entry is the length it shares with the one before, the length
//! of the rest, and the rest, narrowed. Name maps are cut into shards, which are built side by side.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use gyrfalcon_text::{compare, fold_into, varint};
use hashbrown::HashTable;
use rayon::prelude::*;

use super::narrow::{Wide, narrow, order, plainly_narrow};
use super::needle::Needle;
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
        let mut folded = Vec::new();
        let mut folded_ends = Vec::new();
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
    let mut bytes = Vec::new();
    let mut starts = Vec::new();
    let mut previous = "";
    let mut rest = Vec::new();
    for (text, position) in sorted.zip(0u32..) {
        if position % PER_BUCKET == 0 {
            starts.push(bytes.len() as u64);
            previous = "";
        }
        let shared = text.floor_char_boundary(text.bytes().zip(previous.bytes()).take_while(|(a, b)| a == b).count());
        rest.clear();
        narrow(&text.as_bytes()[shared..], &mut rest);
        for length in [shared, rest.len()] {
            varint::put(&mut bytes, length as u64);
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
    #[inline(always)]
    fn take(bucket: &mut &'r [u8]) -> Option<Self> {
        let shared = varint::take(bucket)? as usize;
        let rest = varint::take(bucket)? as usize;
        Some(Self { shared, rest: bucket.split_off(..rest)? })
    }
}

/// Skips some entries of a bucket and decodes the next, given the one before them. Of those skipped, only the parts
/// that it keeps are decoded.
#[inline]
fn decode(bucket: &mut &[u8], skipped: u32, mut text: Wide) -> Option<String> {
    if skipped == 0 {
        let piece = Piece::take(bucket)?;
        text.splice(piece.shared, piece.rest, usize::MAX)?;
        return Some(text.into_string());
    }
    let (mut kept, mut count) = ([Piece::default(); PER_BUCKET as usize], 0);
    for _ in 0..=skipped {
        let piece = Piece::take(bucket)?;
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

/// Where the last string that was read ends, so that a later one of its bucket is read from there.
#[derive(Default)]
pub(crate) struct Bookmark<'r> {
    next: u32,
    rest: &'r [u8],
}

impl Dictionary {
    fn bucket<'r>(&self, region: &'r Region, bucket: u32) -> Result<&'r [u8]> {
        let (start, end) = self.buckets.pair(region, bucket)?;
        region.bytes(self.bytes.wrapping_add(start), end.wrapping_sub(start))
    }

    /// The string at a position. `last` is the one that was read with the bookmark before, or with a new bookmark, any.
    #[inline]
    pub fn get<'r>(&self, region: &'r Region, position: u32, mark: &mut Bookmark<'r>, last: String) -> Result<String> {
        let (Bookmark { mut next, mut rest }, first) = (std::mem::take(mark), position - position % PER_BUCKET);
        if next <= first || next > position {
            (next, rest) = (first, self.bucket(region, position / PER_BUCKET)?);
        }
        let text = decode(&mut rest, position - next, Wide::reusing(last)).ok_or_else(|| region.malformed())?;
        *mark = Bookmark { next: position.saturating_add(1), rest };
        Ok(text)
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

    /// Like [`Dictionary::scan`], but it may pass over the strings that lack a piece of text, in any case.
    pub fn scan_for(
        &self,
        region: &Region,
        range: Range<u32>,
        piece: &str,
        mut visit: impl FnMut(u32, &str),
    ) -> Result<()> {
        let Some(mut needle) = Needle::new(piece) else { return self.scan(region, range, visit) };
        let mut mark = Bookmark::default();
        let mut text = String::new();
        for number in range.start / PER_BUCKET..range.end.div_ceil(PER_BUCKET) {
            let mut bucket = self.bucket(region, number)?;
            for position in number * PER_BUCKET..range.end.min((number + 1) * PER_BUCKET) {
                let may_hold = Piece::take(&mut bucket).and_then(|entry| needle.may_be_in(entry.shared, entry.rest));
                if may_hold.ok_or_else(|| region.malformed())? && position >= range.start {
                    text = self.get(region, position, &mut mark, text)?;
                    visit(position, &text);
                }
            }
        }
        Ok(())
    }

    /// The number of leading strings that are "before".
    pub fn count_before(&self, region: &Region, is_before: impl Fn(&str) -> bool) -> Result<u32> {
        let mut spare = String::new();
        let buckets = partition_point(self.len.div_ceil(PER_BUCKET), |bucket| {
            spare = self.get(region, bucket * PER_BUCKET, &mut Bookmark::default(), std::mem::take(&mut spare))?;
            Ok(is_before(&spare))
        })?;
        let mut count = buckets.saturating_sub(1) * PER_BUCKET;
        self.scan(region, count..self.len.min(buckets * PER_BUCKET), |_, text| count += u32::from(is_before(text)))?;
        Ok(count)
    }

    /// The positions of the strings that equal the text. If there are none, it is empty where they would be.
    pub fn find(&self, region: &Region, text: &str) -> Result<Range<u32>> {
        if let Some(found) = self.find_narrow(region, text)? {
            return Ok(found);
        }
        let order = |entry: &str| if self.is_caseless { compare(entry, text) } else { entry.cmp(text) };
        let start = self.count_before(region, |entry| order(entry).is_lt())?;
        Ok(start..self.count_before(region, |entry| order(entry).is_le())?)
    }

    /// [`Dictionary::find`] without decoding anything. `None` if an escape is in the way.
    fn find_narrow(&self, region: &Region, text: &str) -> Result<Option<Range<u32>>> {
        let Some(plain) = plainly_narrow(text) else { return Ok(None) };
        let (take, mut is_clear) = (|bucket: &mut _| Piece::take(bucket).ok_or_else(|| region.malformed()), true);
        let buckets = partition_point(self.len.div_ceil(PER_BUCKET), |bucket| {
            let order = order(take(&mut self.bucket(region, bucket)?)?.rest, &plain, self.is_caseless);
            is_clear &= order.is_some();
            Ok(order.is_some_and(|(order, _)| order.is_lt()))
        })?;
        let first = buckets.saturating_sub(1) * PER_BUCKET;
        let mut found = first..first;
        let mut bucket = &[][..];
        let mut last = (Ordering::Less, 0);
        while is_clear && found.end < self.len {
            if found.end % PER_BUCKET == 0 {
                bucket = self.bucket(region, found.end / PER_BUCKET)?;
            }
            let piece = take(&mut bucket)?;
            // An entry that keeps the character in which the last one differs from the text has its order too.
            let shared = text.get(..piece.shared).map(|start| start.chars().count());
            if let Some(shared) = shared.filter(|&shared| shared <= last.1) {
                let Some((order, same)) = order(piece.rest, &plain[shared..], self.is_caseless) else {
                    return Ok(None);
                };
                last = (order, shared + same);
            }
            match last.0 {
                Ordering::Less => found = found.end + 1..found.end + 1,
                Ordering::Equal => found.end += 1,
                Ordering::Greater => break,
            }
        }
        Ok(is_clear.then_some(found))
    }

    pub fn name_map<'r>(&self, region: &'r Region, shard: usize) -> Result<fst::Map<&'r [u8]>> {
        let (_, extent) = self.name_maps[shard];
        fst::Map::new(region.bytes(extent.offset, extent.len)?).map_err(|_| region.malformed())
    }
}
