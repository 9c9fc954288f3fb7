//! An index in memory, on the columns that a repeated search compares for equality.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use foldhash::quality::RandomState;
use gyrfalcon_text::fold_into;

use super::cells::Cells;
use super::condition::Condition;
use crate::error::Result;
use crate::interrupt::Interrupt;
use crate::memory::Held;
use crate::read::estimate::Shape;
use crate::read::select::{ROWS_PER_CHECK, Test};
use crate::read::view::{Row, View};
use crate::value::Value;

/// The cost of putting a row in its place, apart from reading its values.
const PLACING_COST: f64 = 0.7;
/// A row's entry and flag, its hash while the index is built, and its share of the buckets.
const BYTES_PER_ROW: usize = size_of::<Entry>() + 1 + 4 + 4;

#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    row: Row,
}

/// It holds hashes and no values, so its size does not depend on the columns. Rows are compared when they are found.
pub(super) struct TransientIndex {
    hasher: KeyHasher,
    /// By bucket, then by hash, then in the table's order.
    entries: Vec<Entry>,
    /// Where each bucket starts in `entries`, and where the last one ends.
    starts: Vec<u32>,
    /// At the first entry with a hash: whether all rows with that hash are known to have the same key.
    is_uniform: Vec<bool>,
    _held: Held,
}

/// The rows that may have a key.
pub(super) struct Candidates {
    pub positions: Range<usize>,
    /// Whether they all do. If not, which takes a collision of hashes, each must be compared.
    pub all_match: bool,
}

/// The conditions that make up the key.
pub(super) fn keys<'c, 's>(conditions: &'c [Condition<'s>]) -> impl Iterator<Item = &'c Condition<'s>> {
    conditions.iter().filter(|condition| condition.term.shape == Shape::Equal)
}

/// Whether a row has the key that the conditions ask for.
pub(super) fn has_key(conditions: &[Condition], cells: &mut Cells, row: Row) -> Result<bool> {
    for key in keys(conditions) {
        if !key.test.passes(cells.reader(key.term.column)?.get(row)?, key.is_caseless) {
            return Ok(false);
        }
    }
    Ok(true)
}

impl TransientIndex {
    pub fn building_cost(view: View, conditions: &[Condition]) -> f64 {
        let reading: f64 = keys(conditions).map(|key| view.reading_cost(key.term.column)).sum();
        view.len() as f64 * (PLACING_COST + reading)
    }

    /// `None` if the memory limit leaves no room for it.
    pub fn build(view: View, conditions: &[Condition], cells: &mut Cells) -> Result<Option<Self>> {
        let len = view.len() as usize;
        let Some(held) = Held::if_spare(len * BYTES_PER_ROW) else { return Ok(None) };
        let interrupt = Interrupt::current();
        let mut hasher = KeyHasher::default();
        let mut hashes = Vec::with_capacity(len);
        for (row, number) in view.scan().zip(0u32..) {
            if number.is_multiple_of(ROWS_PER_CHECK) {
                interrupt.check()?;
            }
            let row = row?;
            let mut state = hasher.seed.build_hasher();
            for key in keys(conditions) {
                hasher.add(&mut state, cells.reader(key.term.column)?.get(row)?, key.is_caseless);
            }
            hashes.push(state.finish() as u32);
        }

        let buckets = hashes.len() / 2 + 1;
        // A bucket's count goes two places on. Summed, that place has its end, and filling moves each start there.
        let mut starts = vec![0u32; buckets + 2];
        hashes.iter().for_each(|&hash| starts[bucket_of(hash, buckets) + 2] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut entries = vec![Entry { hash: 0, row: Row { segment: 0, index: 0 } }; hashes.len()];
        for (row, &hash) in view.scan().zip(&hashes) {
            let next = &mut starts[bucket_of(hash, buckets) + 1];
            entries[*next as usize] = Entry { hash, row: row? };
            *next += 1;
        }
        starts.pop();
        for bucket in starts.windows(2) {
            entries[bucket[0] as usize..bucket[1] as usize].sort_by_key(|entry| entry.hash);
        }
        Ok(Some(Self { hasher, is_uniform: vec![false; entries.len()], entries, starts, _held: held }))
    }

    /// `None` if one of the tests is not for a single value.
    pub fn find(&mut self, conditions: &[Condition], cells: &mut Cells) -> Result<Option<Candidates>> {
        let mut state = self.hasher.seed.build_hasher();
        for key in keys(conditions) {
            match &key.test {
                Test::Equal(value) => self.hasher.add(&mut state, value, key.is_caseless),
                Test::Null => self.hasher.add(&mut state, &Value::Null, false),
                _ => return Ok(None),
            }
        }
        let positions = self.positions_of(state.finish() as u32);
        if positions.is_empty() {
            return Ok(Some(Candidates { positions, all_match: true }));
        }
        let is_uniform = &mut self.is_uniform[positions.start];
        let compared = if *is_uniform { 1 } else { positions.len() };
        for entry in &self.entries[positions.start..][..compared] {
            if !has_key(conditions, cells, entry.row)? {
                return Ok(Some(Candidates { positions, all_match: false }));
            }
        }
        *is_uniform = true;
        Ok(Some(Candidates { positions, all_match: true }))
    }

    fn positions_of(&self, hash: u32) -> Range<usize> {
        let number = bucket_of(hash, self.starts.len() - 1);
        let start = self.starts[number] as usize;
        let bucket = &self.entries[start..self.starts[number + 1] as usize];
        let below = bucket.partition_point(|entry| entry.hash < hash);
        start + below..start + bucket.partition_point(|entry| entry.hash <= hash)
    }

    #[inline]
    pub fn rows(&self, positions: Range<usize>) -> impl Iterator<Item = Row> {
        self.entries[positions].iter().map(|entry| entry.row)
    }
}

fn bucket_of(hash: u32, buckets: usize) -> usize {
    ((u64::from(hash) * buckets as u64) >> 32) as usize
}

/// Gives values that compare as equal the same hash.
#[derive(Default)]
struct KeyHasher {
    seed: RandomState,
    folded: Vec<u8>,
}

impl KeyHasher {
    #[inline]
    fn add(&mut self, state: &mut impl Hasher, value: &Value, is_caseless: bool) {
        match value {
            Value::Null => state.write_u8(0),
            Value::Integer(number) => state.write_u64((*number as f64).to_bits()),
            Value::Real(number) => state.write_u64(number.to_bits()),
            Value::Text(text) if is_caseless => {
                self.folded.clear();
                fold_into(text, &mut self.folded);
                state.write(&self.folded);
            }
            Value::Text(text) => state.write(text.as_bytes()),
        }
    }
}
