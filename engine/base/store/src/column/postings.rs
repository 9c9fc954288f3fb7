//! A column's rows grouped by code: its index, its sort order, and for a reference its adjacency list.

use std::ops::Range;

use rayon::prelude::*;

use super::packed::Sealed;
use crate::error::Result;
use crate::manifest::{Packed, Postings};
use crate::region::Region;
use crate::write::Sink;

/// Codes are addressed directly while their range is at most this many times the number of rows.
const DENSITY: u64 = 8;
const MOST_FILTERED_KEYS: u32 = 1 << 15;

pub(crate) struct SealedPostings {
    keys: Sealed,
    starts: Sealed,
    rows: Sealed,
    distinct: u32,
}

impl SealedPostings {
    pub fn new(codes: &Sealed) -> Self {
        let present = codes.iter().filter(|&code| code != 0);
        let (least, most) = present.fold((u64::MAX, 0), |(least, most), code| (least.min(code), most.max(code)));
        let is_dense = most.saturating_sub(least) <= DENSITY * codes.len() as u64;
        if is_dense { Self::counted(codes, least, (least..=most).collect()) } else { Self::sorted(codes) }
    }

    /// A counting sort, which keeps the rows of one code in order. `keys` has every code from `least` on.
    fn counted(codes: &Sealed, least: u64, keys: Sealed) -> Self {
        let bucket = |code: u64| if code == 0 { 0 } else { (code - least) as usize + 1 };
        let mut next = vec![0u32; keys.len() + 2];
        codes.iter().for_each(|code| next[bucket(code) + 1] += 1);
        let distinct = next[2..].iter().filter(|&&count| count > 0).count() as u32;
        for at in 1..next.len() {
            next[at] += next[at - 1];
        }
        let starts = next[1..].iter().map(|&start| u64::from(start)).collect();
        let mut rows = vec![0u32; codes.len()];
        codes.iter().enumerate().for_each(|(row, code)| {
            let place = &mut next[bucket(code)];
            rows[*place as usize] = row as u32;
            *place += 1;
        });
        Self { keys, starts, rows: rows.into_iter().map(u64::from).collect(), distinct }
    }

    fn sorted(codes: &Sealed) -> Self {
        let mut pairs = Vec::with_capacity(codes.len());
        codes.iter().enumerate().for_each(|(row, code)| pairs.push((code, row as u64)));
        pairs.par_sort_unstable();
        let is_first = |&at: &usize| pairs[at].0 != at.checked_sub(1).map_or(0, |before| pairs[before].0);
        let firsts = (0..pairs.len()).filter(is_first);
        let keys: Sealed = firsts.clone().map(|at| pairs[at].0).collect();
        let starts = firsts.chain([pairs.len()]).map(|at| at as u64).collect();
        Self { distinct: keys.len() as u32, keys, starts, rows: pairs.iter().map(|&(_, row)| row).collect() }
    }

    pub fn write(&self, sink: &mut Sink) -> Result<Postings> {
        let Self { keys, starts, rows, distinct } = self;
        Ok(Postings {
            keys: keys.write(sink)?,
            starts: starts.write(sink)?,
            rows: rows.write(sink)?,
            distinct: *distinct,
        })
    }
}

impl Postings {
    /// Where in `rows` the rows with these codes lie.
    #[inline]
    pub fn positions(&self, region: &Region, codes: Range<u64>) -> Result<Range<u32>> {
        let start_of = |code| match code {
            0 => Ok(0),
            _ => self.starts.get(region, self.keys.rank(region, code)?).map(|start| start as u32),
        };
        Ok(start_of(codes.start)?..start_of(codes.end)?)
    }

    /// [`Postings::positions`] for one code that is not NULL's, with one search.
    #[inline]
    pub fn positions_of(&self, region: &Region, code: u64) -> Result<Range<u32>> {
        let at = self.keys.rank(region, code)?;
        if at == self.keys.len() || self.keys.get(region, at)? != code {
            return Ok(0..0);
        }
        self.starts.pair(region, at).map(|(start, end)| start as u32..end as u32)
    }

    /// A filter over the keys, where it saves a search and is quick to make.
    pub fn filter(&self, region: &Region) -> KeyFilter {
        if matches!(self.keys, Packed::Linear { step: 1, .. }) || self.keys.len() > MOST_FILTERED_KEYS {
            return KeyFilter::default();
        }
        let mut filter = KeyFilter(vec![0; (self.keys.len() as usize).next_power_of_two()]);
        for at in 0..self.keys.len() {
            // The search itself then meets the damage, and reports it.
            let Ok(code) = self.keys.get(region, at) else { return KeyFilter::default() };
            let word = filter.word(code);
            filter.0[word] |= 1 << (code % 64);
        }
        filter
    }
}

/// A bit for each key's remainder, so that most absent codes are known as such at once. Empty, it rules nothing out.
#[derive(Default)]
pub(crate) struct KeyFilter(Vec<u64>);

impl KeyFilter {
    #[inline]
    fn word(&self, code: u64) -> usize {
        (code / 64) as usize & self.0.len().wrapping_sub(1)
    }

    #[inline]
    pub fn may_hold(&self, code: u64) -> bool {
        self.0.get(self.word(code)).is_none_or(|bits| bits >> (code % 64) & 1 == 1)
    }
}
