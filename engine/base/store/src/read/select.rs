//! Finds the rows whose value in one column passes a test.

use std::iter;
use std::ops::{Bound, Range};
use std::sync::Arc;

use gyrfalcon_text::{Like, compare, starts_with};

use super::adjacent::Posted;
use super::order;
use super::view::{Part, Row, View};
use crate::declare::{ColumnId, Encoding, Source};
use crate::error::Result;
use crate::interrupt::Interrupt;
use crate::manifest::{Dictionary, Postings};
use crate::value::{Direction, Value};

/// Rows, found one at a time. Finding one fails if the file is damaged.
pub type Rows<'s> = Box<dyn Iterator<Item = Result<Row>> + 's>;

/// How many rows a pass may go over between two looks at the time limit.
pub(super) const ROWS_PER_CHECK: u32 = 256;

/// A condition on a column. Text is compared as the column compares it, and values are not converted.
#[derive(Clone)]
pub enum Test {
    /// Passes every value, NULL too.
    Any,
    /// Passes only NULL.
    Null,
    /// Passes the values that equal this one. Never passes NULL.
    Equal(Value),
    /// Never passes NULL.
    Range(Bound<Value>, Bound<Value>),
    /// Passes the text that matches a `LIKE` pattern.
    Like(Arc<Like>),
}

/// How [`View::select`] reaches a column's rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// It makes the value of every row.
    Evaluate,
    /// It compares the code of every row.
    Scan,
    /// It makes the values of the rows that another column's index finds.
    Narrow,
    /// It reads only the rows that pass, and can give them in order.
    Index,
}

impl Test {
    /// Passes every value but NULL.
    pub const NOT_NULL: Self = Self::Range(Bound::Unbounded, Bound::Unbounded);

    /// Whether a value meets the condition.
    pub fn passes(&self, value: &Value, is_caseless: bool) -> bool {
        let is_within = |bound: &Bound<Value>, side: Direction| match bound {
            Bound::Unbounded => true,
            Bound::Included(limit) => side.apply(value.compare(limit, is_caseless)).is_ge(),
            Bound::Excluded(limit) => side.apply(value.compare(limit, is_caseless)).is_gt(),
        };
        match (self, value) {
            (Self::Any, _) | (Self::Null, Value::Null) => true,
            (Self::Null, _) | (_, Value::Null) => false,
            (Self::Equal(wanted), _) => value.compare(wanted, is_caseless).is_eq(),
            (Self::Range(low, high), _) => {
                is_within(low, Direction::Ascending) && is_within(high, Direction::Descending)
            }
            (Self::Like(pattern), _) => value.as_text().is_some_and(|text| pattern.matches(text, &mut Vec::new())),
        }
    }
}

impl<'s> View<'s> {
    /// Every live row.
    pub fn scan(self) -> Rows<'s> {
        let mut parts = self.parts();
        let mut part = None::<&Part>;
        let mut indexes = 0..0;
        Box::new(iter::from_fn(move || {
            loop {
                if let Some(row) = part.and_then(|part| indexes.find_map(|index| part.live(index))) {
                    return Some(Ok(row));
                }
                indexes = 0..part.insert(parts.next()?).rows;
            }
        }))
    }

    /// The live rows of one segment.
    pub fn scan_segment(self, segment: usize) -> Rows<'s> {
        let part = self.data.parts.get(segment).into_iter();
        Box::new(part.flat_map(|part| (0..part.rows).filter_map(|index| part.live(index)).map(Ok)))
    }

    /// The rows in which a column equals a value.
    pub fn find(self, column: ColumnId, value: impl Into<Value>) -> Result<Rows<'s>> {
        self.select(column, &Test::Equal(value.into()), None)
    }

    /// How a test of the column would reach its rows, for a planner to weigh.
    pub fn access(self, column: ColumnId) -> Access {
        let declared = self.table().column(column);
        match (declared.source, self.table().via(column)) {
            (_, Some((key, table, there))) if self.access(key) == Access::Index => {
                self.snapshot.table(table).map_or(Access::Evaluate, |target| target.access(there))
            }
            (Source::Stored(Encoding::Integer | Encoding::Dictionary, _), _) => {
                let has_postings = |part: &Part| part.column(column).is_some_and(|entry| entry.postings.is_some());
                if declared.is_indexed && self.parts().all(has_postings) { Access::Index } else { Access::Scan }
            }
            _ if declared.narrow.is_some() => Access::Narrow,
            _ => Access::Evaluate,
        }
    }

    /// About how many distinct values a column has, if that is known.
    pub fn distinct(self, column: ColumnId) -> Option<u64> {
        if let Some((key, table, there)) = self.table().via(column) {
            let keys = self.distinct(key)?;
            return Some(self.snapshot.table(table).ok()?.distinct(there).map_or(keys, |values| values.min(keys)));
        }
        let entries = self.parts().filter_map(|part| part.column(column));
        let counts =
            entries.filter_map(|entry| entry.postings.map(|p| p.distinct).or(entry.dictionary.as_ref().map(|d| d.len)));
        counts.max().map(u64::from)
    }

    /// For a looked-up column, the rows of other tables that a pass over all its values goes through, and about how
    /// many values they have.
    pub fn detour(self, column: ColumnId) -> Option<(u64, Option<u64>)> {
        let (_, table, there) = self.table().via(column)?;
        let target = self.snapshot.table(table).ok()?;
        Some((target.len() + target.detour(there).map_or(0, |(rows, _)| rows), target.distinct(there)))
    }

    /// The rows that pass a test. `order` is honoured only for a column with [`Access::Index`].
    pub fn select(self, column: ColumnId, test: &Test, order: Option<Direction>) -> Result<Rows<'s>> {
        if let Some(mut joined) = self.join(column, test, order)? {
            return Ok(Box::new(iter::from_fn(move || joined.advance().transpose())));
        }
        let access = self.access(column);
        let order = order.filter(|_| access == Access::Index && !matches!(test, Test::Null | Test::Equal(_)));
        match (access, test, self.table().column(column).source) {
            (Access::Evaluate, ..) => self.keep_passing(self.scan(), column, test),
            (Access::Narrow, ..) => {
                let wider = self.table().column(column).narrow.and_then(|narrow| narrow(test));
                let rows = wider.map_or_else(|| Ok(self.scan()), |(other, test)| self.select(other, &test, None))?;
                self.keep_passing(rows, column, test)
            }
            (Access::Index, Test::Equal(Value::Integer(number @ 0..)), Source::Stored(Encoding::Integer, _)) => {
                Ok(Box::new(self.holding(column, *number as u64)))
            }
            _ => {
                let mut streams =
                    self.parts().map(|part| part.select(column, test, order)).collect::<Result<Vec<_>>>()?;
                match order {
                    _ if streams.len() == 1 => Ok(streams.remove(0)),
                    Some(direction) => order::merge(self, column, direction, streams),
                    None => Ok(Box::new(streams.into_iter().flatten())),
                }
            }
        }
    }

    /// [`View::select`] in ascending order, if one stretch of one segment's postings has all the rows.
    pub(super) fn posted(self, column: ColumnId, test: &Test) -> Result<Option<Posted<'s>>> {
        let (Some(part), false) = (self.only_part(), matches!(test, Test::Like(_))) else { return Ok(None) };
        let Some(postings) = part.column(column).and_then(|entry| entry.postings.as_ref()) else { return Ok(None) };
        let codes = part.code_range(column, test)?;
        let positions = if codes.is_empty() { 0..0 } else { postings.positions(&part.region, codes)? };
        Ok(Some(Posted::new(part, postings, positions)))
    }

    fn keep_passing(self, rows: Rows<'s>, column: ColumnId, test: &Test) -> Result<Rows<'s>> {
        let mut reader = self.reader(column)?;
        let test = test.clone();
        let is_caseless = self.table().is_caseless(column);
        let mut scratch = Vec::new();
        let mut seen = 0_u32;
        let go_on = || Interrupt::current().check();
        let mut keep = move |row| {
            // SQLite looks at the time only when it gets a row, and here none may pass.
            seen = seen.wrapping_add(1);
            if seen.is_multiple_of(ROWS_PER_CHECK) {
                go_on()?;
            }
            let passes = match (&test, reader.get(row)?) {
                (Test::Like(pattern), Value::Text(text)) => pattern.matches_while(text, &mut scratch, go_on)?,
                (_, value) => test.passes(value, is_caseless),
            };
            Ok(passes.then_some(row))
        };
        Ok(Box::new(rows.filter_map(move |row| row.and_then(&mut keep).transpose())))
    }
}

/// The live rows with a range of codes, in the order of their codes.
#[inline]
fn posted<'s>(
    part: &'s Part,
    postings: &'s Postings,
    codes: Range<u64>,
) -> impl DoubleEndedIterator<Item = Result<Row>> + 's {
    let (positions, error) =
        postings.positions(&part.region, codes).map_or_else(|error| (0..0, Some(Err(error))), |found| (found, None));
    let row_at = move |at| postings.rows.get(&part.region, at).map(|index| part.live(index as u32)).transpose();
    positions.filter_map(row_at).chain(error)
}

impl Part {
    fn select<'s>(&'s self, column: ColumnId, test: &Test, order: Option<Direction>) -> Result<Rows<'s>> {
        let entry = self.column(column);
        let ranges = match (test, entry.and_then(|entry| entry.dictionary.as_ref())) {
            (Test::Like(pattern), Some(dictionary)) => self.codes_like(dictionary, pattern)?,
            _ => vec![self.code_range(column, test)?],
        };
        if ranges.iter().all(Range::is_empty) {
            return Ok(Box::new(iter::empty()));
        }
        if let Some(postings) = entry.and_then(|entry| entry.postings.as_ref()) {
            if let ([codes], None | Some(Direction::Ascending)) = (ranges.as_slice(), order) {
                let mut rows = Posted::new(self, postings, postings.positions(&self.region, codes.clone())?);
                return Ok(Box::new(iter::from_fn(move || rows.advance().transpose())));
            }
            let rows = ranges.into_iter().flat_map(move |codes| posted(self, postings, codes));
            return Ok(if order == Some(Direction::Descending) { Box::new(rows.rev()) } else { Box::new(rows) });
        }
        let is_wanted = move |code| {
            ranges.get(ranges.partition_point(|range| range.end <= code)).is_some_and(|range| range.start <= code)
        };
        let mut codes = self.codes_of(column);
        let row_at = move |index| codes.get(index).map(|code| self.live(index).filter(|_| is_wanted(code))).transpose();
        Ok(Box::new((0..self.rows).filter_map(row_at)))
    }

    /// How many rows of an indexed column pass a test that is no pattern, dead ones included.
    pub(super) fn count(&self, column: ColumnId, test: &Test) -> Result<u64> {
        let Some(postings) = self.column(column).and_then(|entry| entry.postings.as_ref()) else { return Ok(0) };
        Ok(postings.positions(&self.region, self.code_range(column, test)?)?.len() as u64)
    }

    /// The codes that pass a test that is no pattern.
    pub(super) fn code_range(&self, column: ColumnId, test: &Test) -> Result<Range<u64>> {
        let dictionary = self.column(column).and_then(|entry| entry.dictionary.as_ref());
        Ok(match (test, dictionary) {
            (Test::Any, _) => 0..u64::MAX,
            (Test::Null, _) => 0..1,
            (Test::Like(_), _) => 0..0,
            (Test::Equal(Value::Text(text)), Some(dictionary)) => {
                let found = dictionary.find(&self.region, text)?;
                u64::from(found.start) + 1..u64::from(found.end) + 1
            }
            (Test::Equal(value), _) => {
                self.first_code(dictionary, value, false)?..self.first_code(dictionary, value, true)?
            }
            (Test::Range(low, high), _) => {
                let edge = |bound: &Bound<Value>, is_high: bool| match bound {
                    Bound::Unbounded => Ok(if is_high { u64::MAX } else { 1 }),
                    Bound::Included(value) => self.first_code(dictionary, value, is_high),
                    Bound::Excluded(value) => self.first_code(dictionary, value, !is_high),
                };
                edge(low, false)?..edge(high, true)?
            }
        })
    }

    /// The first code whose value is at least `value`, or above it.
    pub(super) fn first_code(&self, dictionary: Option<&Dictionary>, value: &Value, is_above: bool) -> Result<u64> {
        let below = match (value, dictionary) {
            (Value::Text(text), Some(dictionary)) => {
                let found = dictionary.find(&self.region, text)?;
                (if is_above { found.end } else { found.start }).into()
            }
            (Value::Text(_), None) => u64::MAX - 1,
            (Value::Null, _) | (_, Some(_)) => 0,
            (Value::Integer(number), None) => u64::try_from(*number).map_or(0, |number| number + u64::from(is_above)),
            (Value::Real(number), None) => (if is_above { number.floor() + 1.0 } else { number.ceil() }) as u64,
        };
        Ok(below.saturating_add(1))
    }

    /// The codes that match a pattern, as ascending ranges.
    fn codes_like(&self, dictionary: &Dictionary, pattern: &Like) -> Result<Vec<Range<u64>>> {
        let mut candidates = 0..dictionary.len;
        let prefix = pattern.prefix();
        if dictionary.is_caseless {
            let is_before = |entry: &str| compare(entry, &prefix).is_lt();
            candidates.start = dictionary.find(&self.region, &prefix)?.start;
            candidates.end =
                dictionary.count_before(&self.region, |entry| is_before(entry) || starts_with(entry, &prefix))?;
        }
        let mut ranges = Vec::<Range<u64>>::new();
        let mut scratch = Vec::new();
        let mut outcome = Ok(false);
        dictionary.scan_for(&self.region, candidates, &pattern.longest_literal(), |position, text| {
            if outcome.is_ok() {
                outcome = pattern.matches_while(text, &mut scratch, || Interrupt::current().check());
            }
            let code = u64::from(position) + 1;
            match ranges.last_mut() {
                _ if !matches!(outcome, Ok(true)) => {}
                Some(last) if last.end == code => last.end += 1,
                _ => ranges.push(code..code + 1),
            }
        })?;
        outcome.map(|_| ranges)
    }
}
