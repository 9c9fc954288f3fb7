//! Orders that take more than one index: across segments, and by further columns.

use std::cmp::Ordering;

use super::reader::Reader;
use super::select::Rows;
use super::view::{Row, View};
use crate::declare::ColumnId;
use crate::error::Result;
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

pub(crate) fn merge<'s>(
    view: View<'s>,
    column: ColumnId,
    direction: Direction,
    sorted: Vec<Rows<'s>>,
) -> Result<Rows<'s>> {
    let is_caseless = view.table().is_caseless(column);
    let mut streams =
        sorted.into_iter().map(|rows| Stream::new(rows, view.reader(column)?)).collect::<Result<Vec<_>>>()?;
    Ok(Box::new(std::iter::from_fn(move || {
        let open = streams.iter_mut().filter(|stream| stream.head.is_some());
        let first = open.min_by(|a, b| direction.apply(a.reader.current().compare(b.reader.current(), is_caseless)))?;
        first.advance().transpose()
    })))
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
        let mut next_run = move || -> Result<Vec<(Vec<Value>, Row)>> {
            let (shared, mut run) = (stream.reader.current().clone(), Vec::new());
            while stream.reader.current().compare(&shared, table.is_caseless(first)).is_eq() {
                let Some(row) = stream.advance()? else { break };
                run.push((readers.iter_mut().map(|reader| reader.get(row).cloned()).collect::<Result<Vec<_>>>()?, row));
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
