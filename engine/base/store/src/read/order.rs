//! Orders that take more than one index: across segments, and by further columns.

use std::cmp::Ordering;
use std::ops::Range;

use super::reader::Reader;
use super::select::Rows;
use super::view::{Row, View};
use crate::declare::ColumnId;
use crate::error::Result;
use crate::memory::Held;
use crate::value::{Direction, Value};

/// One segment's ordered rows, with the next one read ahead.
struct Stream<'s> {
    rows: Rows<'s>,
    reader: Reader<'s>,
    head: Option<Row>,
}

impl<'s> Stream<'s> {
    fn new(rows: Rows<'s>, reader: Reader<'s>) -> Result<Self> {
        let mut stream = Self { rows, reader, head: None };
        stream.advance()?;
        Ok(stream)
    }

    fn advance(&mut self) -> Result<Option<Row>> {
        let next = self.rows.next().transpose()?;
        if let Some(row) = next {
            self.reader.get(row)?;
        }
        Ok(std::mem::replace(&mut self.head, next))
    }
}

/// After this many rows in a row from one segment, the end of its run is searched for.
const WINS_BEFORE_RUN: u32 = 8;

/// Merges the ordered rows of several segments.
///
/// One segment is usually far larger than the rest. While it keeps winning, its rows are compared with the
/// next rival by their codes, and no value is decoded.
struct Merge<'s> {
    view: View<'s>,
    column: ColumnId,
    direction: Direction,
    streams: Vec<Stream<'s>>,
    /// The stream that gave the last row, and how many it has given since another did.
    winner: (usize, u32),
    /// The winner's codes that come no later than any rival's next row.
    run: Option<Range<u64>>,
}

impl Merge<'_> {
    fn next_row(&mut self) -> Result<Option<Row>> {
        if let Some(run) = &self.run {
            let stream = &mut self.streams[self.winner.0];
            if let Some(row) = stream.head {
                if run.contains(&self.view.part(row).code(self.column, row.index)?) {
                    stream.head = stream.rows.next().transpose()?;
                    return Ok(Some(row));
                }
                stream.reader.get(row)?;
            }
            (self.run, self.winner.1) = (None, 0);
        }
        let Some(first) = self.first_except(None) else { return Ok(None) };
        self.winner = (first, if first == self.winner.0 { self.winner.1 + 1 } else { 1 });
        let row = self.streams[first].advance()?;
        if let Some(row) = row.filter(|_| self.winner.1 >= WINS_BEFORE_RUN) {
            self.run = Some(self.codes_before_rival(row)?);
        }
        Ok(row)
    }

    fn first_except(&self, skipped: Option<usize>) -> Option<usize> {
        let is_caseless = self.view.table().is_caseless(self.column);
        let value = |at: usize| self.streams[at].reader.current();
        let open = (0..self.streams.len()).filter(|&at| self.streams[at].head.is_some() && Some(at) != skipped);
        open.min_by(|&a, &b| self.direction.apply(value(a).compare(value(b), is_caseless)))
    }

    fn codes_before_rival(&self, row: Row) -> Result<Range<u64>> {
        let Some(rival) = self.first_except(Some(self.winner.0)) else { return Ok(0..u64::MAX) };
        let part = self.view.part(row);
        let value = self.streams[rival].reader.current();
        let dictionary = part.column(self.column).and_then(|entry| entry.dictionary.as_ref());
        Ok(match self.direction {
            Direction::Ascending => 0..part.first_code(dictionary, value, true)?,
            Direction::Descending => part.first_code(dictionary, value, false)?..u64::MAX,
        })
    }
}

pub(crate) fn merge<'s>(
    view: View<'s>,
    column: ColumnId,
    direction: Direction,
    sorted: Vec<Rows<'s>>,
) -> Result<Rows<'s>> {
    let streams = sorted.into_iter().map(|rows| Stream::new(rows, view.reader(column)?)).collect::<Result<_>>()?;
    let mut merge = Merge { view, column, direction, streams, winner: (0, 0), run: None };
    Ok(Box::new(std::iter::from_fn(move || merge.next_row().transpose())))
}

impl<'s> View<'s> {
    /// Takes rows that are in the order of `first`, and sorts each run of equal ones by further columns.
    ///
    /// A run is read only when it is reached, so `ORDER BY a, b LIMIT n` sorts few rows.
    pub fn then_by(self, rows: Rows<'s>, first: ColumnId, further: &[(ColumnId, Direction)]) -> Result<Rows<'s>> {
        let table = self.table();
        let mut stream = Stream::new(rows, self.reader(first)?)?;
        let mut readers = further.iter().map(|&(column, _)| self.reader(column)).collect::<Result<Vec<_>>>()?;
        let terms: Vec<_> = further.iter().map(|&(column, direction)| (table.is_caseless(column), direction)).collect();
        let mut held = Held::default();
        let mut next_run = move || -> Result<Vec<(Vec<Value>, Row)>> {
            let shared = stream.reader.current().clone();
            let mut run = Vec::new();
            let mut bytes = 0;
            while stream.reader.current().compare(&shared, table.is_caseless(first)).is_eq() {
                let Some(row) = stream.advance()? else { break };
                let values = readers.iter_mut().map(|reader| reader.get(row).cloned()).collect::<Result<Vec<_>>>()?;
                bytes += size_of::<(Vec<Value>, Row)>() + values.iter().map(Value::size).sum::<usize>();
                held.grow_to(bytes.next_multiple_of(1 << 16))?;
                run.push((values, row));
            }
            run.sort_by(|(a, _), (b, _)| {
                let orders = a
                    .iter()
                    .zip(b)
                    .zip(&terms)
                    .map(|((a, b), &(is_caseless, way))| way.apply(a.compare(b, is_caseless)));
                orders.fold(Ordering::Equal, Ordering::then).reverse()
            });
            Ok(run)
        };
        let mut run = Vec::new();
        Ok(Box::new(std::iter::from_fn(move || {
            if run.is_empty() {
                run = match next_run() {
                    Ok(run) => run,
                    Err(error) => return Some(Err(error)),
                };
            }
            run.pop().map(|(_, row)| Ok(row))
        })))
    }
}
