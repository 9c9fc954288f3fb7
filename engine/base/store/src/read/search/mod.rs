//! A search by several conditions, which is run again and again with other values, as the inner loop of a join is.
//!
//! Each run lets the condition with the fewest rows find them, and holds those against the others. When the runs
//! have cost about as much as an index on the compared columns would, one is built in memory.

mod cells;
mod condition;
mod transient;

use std::ops::Range;

use self::cells::Cells;
use self::condition::Condition;
use self::transient::{Candidates, TransientIndex, has_key, keys};
use super::adjacent::Posted;
use super::estimate::{CODE_COST, Shape, Term};
use super::joined::Joined;
use super::select::{Access, Rows, Test};
use super::view::{Part, Row, View};
use crate::declare::ColumnId;
use crate::error::Result;
use crate::interrupt::Interrupt;
use crate::value::{Direction, Value, ValueRef};

/// Rows are found in batches. The first is small, since `EXISTS` and `LIMIT` need few.
const FIRST_BATCH: usize = 2;
const LARGEST_BATCH: usize = 256;
/// How many batches in which no row passes may go by between two looks at the time limit.
const BATCHES_PER_CHECK: u32 = 64;
/// A condition that costs no more than this is used without asking the others.
const SMALL_COST: f64 = 24.0;
/// The share of an index's cost that runs may spend before it is built. What has repeated so far tends to go on.
const PATIENCE: f64 = 0.5;

/// The order in which a search gives its rows.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Order {
    /// Whichever is quickest.
    #[default]
    Any,
    /// By some columns, the first of which has [`Access::Index`]. Only a term on that one can then find the rows.
    Indexed(Vec<(ColumnId, Direction)>),
    /// All rows are found, and then sorted by a column for which [`View::has_ordered_codes`] holds, ascending.
    Sorted(ColumnId),
}

/// The rows of a table that pass some terms. See [`View::search`].
pub struct Search<'s> {
    view: View<'s>,
    conditions: Vec<Condition<'s>>,
    order: Order,
    cells: Cells<'s>,
    memory: Memory,
    source: Source<'s>,
    /// Bit `n` is set if all rows of the source pass condition `n`.
    served: u64,
    /// The columns of those conditions that leave one value, by [`ColumnId`]. They need no reading.
    known: Vec<Option<u8>>,
    batch: Vec<Row>,
    batch_size: usize,
    /// The current row's place in the batch.
    at: usize,
}

/// What a search has learnt from its earlier runs.
enum Memory {
    /// No index would help, or there is no room for one.
    Nothing,
    Spent {
        cost: f64,
        limit: f64,
    },
    Index(Box<TransientIndex>),
}

/// Where the rows of a run come from.
#[repr(u8)]
enum Source<'s> {
    Exhausted,
    Rows(Rows<'s>),
    /// The rest of a segment's rows.
    Scan(&'s Part, Range<u32>),
    Posted(Posted<'s>),
    /// The adjacency list of the condition at this position.
    List(usize),
    Joined(Box<Joined<'s>>),
    Transient(Candidates),
}

impl<'s> View<'s> {
    /// Prepares a search by at most [`Search::MOST_TERMS`] terms, with the most promising first.
    pub fn search(self, terms: &[Term], order: &Order) -> Search<'s> {
        let conditions: Vec<_> = terms.iter().map(|&term| Condition::new(self, term)).collect();
        let would_help = keys(&conditions).count() > 1 || keys(&conditions).any(|key| key.access != Access::Index);
        let limit = TransientIndex::building_cost(self, &conditions) * PATIENCE;
        Search {
            view: self,
            conditions,
            order: order.clone(),
            cells: Cells::new(self),
            memory: if would_help && *order == Order::Any {
                Memory::Spent { cost: 0.0, limit }
            } else {
                Memory::Nothing
            },
            source: Source::Exhausted,
            served: 0,
            known: vec![None; self.table().columns.len()],
            batch: Vec::new(),
            batch_size: FIRST_BATCH,
            at: 0,
        }
    }
}

impl<'s> Search<'s> {
    /// The most terms that a search takes.
    pub const MOST_TERMS: usize = 16;

    /// Gives the term at a position its test for the runs from now on.
    #[inline]
    pub fn set(&mut self, term: usize, test: Test) {
        self.conditions[term].set(test);
    }

    /// Ends the current run.
    #[inline]
    pub fn stop(&mut self) {
        self.source = Source::Exhausted;
        self.batch.clear();
    }

    /// Begins a run, and moves to its first row.
    pub fn start(&mut self) -> Result<()> {
        self.stop();
        self.served = 0;
        self.batch_size = FIRST_BATCH;
        self.source = match &self.order {
            Order::Indexed(columns) => {
                let (source, leader) = ordered_source(self.view, &self.conditions, columns)?;
                self.served = leader.map_or(0, |at| 1 << at);
                source
            }
            _ => self.cheapest_source()?,
        };
        for condition in &self.conditions {
            self.known[usize::from(condition.term.column.0)] = None;
        }
        for (condition, at) in self.conditions.iter().zip(0..) {
            if self.served >> at & 1 == 1 && condition.only_value().is_some() {
                self.known[usize::from(condition.term.column.0)] = Some(at);
            }
        }
        self.next_batch()?;
        if let Order::Sorted(column) = self.order { self.sort(column) } else { Ok(()) }
    }

    /// Sets the only term to equal a number, and begins a run. It is the inner loop of most joins, and so has a
    /// short way for a run that follows one along an adjacency list.
    #[inline]
    pub fn start_with_number(&mut self, number: i64) -> Result<()> {
        if let [Condition { test: Test::Equal(Value::Integer(last)), lists: Some(lists), term, .. }] =
            &mut self.conditions[..]
            && number >= 0
            && self.known[usize::from(term.column.0)].is_some()
            && matches!(self.order, Order::Any)
        {
            *last = number;
            lists.seek(number as u64);
            self.source = Source::List(0);
            self.batch_size = FIRST_BATCH;
            return self.next_batch();
        }
        self.set(0, Test::Equal(Value::Integer(number)));
        self.start()
    }

    /// The current row; `None` past the last.
    #[inline]
    pub fn row(&self) -> Option<Row> {
        self.batch.get(self.at).copied()
    }

    /// Moves to the next row.
    #[inline]
    pub fn advance(&mut self) -> Result<()> {
        self.at += 1;
        if self.at < self.batch.len() { Ok(()) } else { self.next_batch() }
    }

    /// A cell of the current row.
    #[inline(always)]
    pub fn value(&mut self, column: ColumnId) -> Result<ValueRef<'_>> {
        let Some(row) = self.row() else { return Ok(ValueRef::Null) };
        if let Some(at) = self.known[usize::from(column.0)]
            && let Test::Equal(value) = &self.conditions[usize::from(at)].test
        {
            return Ok(value.as_ref());
        }
        let reader = self.cells.reader(column)?;
        if let Some(number) = reader.near_number(row)? {
            return Ok(number);
        }
        let value = if let Source::Joined(joined) = &self.source { joined.read(reader, row) } else { reader.get(row) };
        value.map(Value::as_ref)
    }

    /// Takes all rows of the run, and begins it again with them in order.
    fn sort(&mut self, column: ColumnId) -> Result<()> {
        let view = self.view;
        let rows = std::iter::from_fn(|| self.row().map(|row| self.advance().map(|()| row)));
        self.source = Source::Rows(view.sort(rows, column)?);
        self.served = (1 << self.conditions.len()) - 1;
        self.next_batch()
    }

    #[inline]
    fn cheapest_source(&mut self) -> Result<Source<'s>> {
        if let ([only], Memory::Nothing) = (&self.conditions[..], &self.memory)
            && only.access != Access::Evaluate
        {
            return self.source_of(0);
        }
        if let Some(source) = self.transient_source()? {
            return Ok(source);
        }
        let (leader, cost) = self.cheapest_condition()?;
        if self.spend(cost)?
            && let Some(source) = self.transient_source()?
        {
            return Ok(source);
        }
        match leader {
            Some(at) => self.source_of(at),
            // Making each value here is quicker than handing every row to the caller.
            None if self.conditions.first().is_some_and(Condition::compares_as_column) => self.source_of(0),
            None => Ok(match self.view.only_part() {
                Some(part) => Source::Scan(part, 0..part.rows),
                None => Source::Rows(self.view.scan()),
            }),
        }
    }

    /// The condition that is to find the rows, if any beats a scan, and what the run will cost beyond its results.
    fn cheapest_condition(&mut self) -> Result<(Option<usize>, f64)> {
        let mut best = (None, 0.0, self.view.len() as f64);
        for (at, condition) in self.conditions.iter_mut().enumerate() {
            if best.0.is_some() && best.1 + best.2 <= SMALL_COST {
                break;
            }
            if condition.access != Access::Evaluate {
                let estimate = condition.estimate()?;
                if best.0.is_none() || estimate.finding + estimate.rows < best.1 + best.2 {
                    best = (Some(at), estimate.finding, estimate.rows);
                }
            }
        }
        let (leader, finding, rows) = best;
        let left_to_caller = self.conditions.iter().enumerate().filter(|&(at, condition)| {
            Some(at) != leader && condition.term.shape == Shape::Equal && !condition.is_coded
        });
        let per_row: f64 = left_to_caller.map(|(_, key)| 1.0 + self.view.reading_cost(key.term.column)).sum();
        Ok((leader, finding + rows * (2.0 * CODE_COST + per_row)))
    }

    /// Counts the cost of a run, and says whether an index was built in its stead. The first run never builds one.
    fn spend(&mut self, run_cost: f64) -> Result<bool> {
        let Memory::Spent { cost, limit } = &mut self.memory else { return Ok(false) };
        let is_repeated = *cost > 0.0;
        *cost += run_cost;
        if !is_repeated || *cost <= *limit {
            return Ok(false);
        }
        let index = TransientIndex::build(self.view, &self.conditions, &mut self.cells)?;
        self.memory = index.map_or(Memory::Nothing, |index| Memory::Index(Box::new(index)));
        Ok(true)
    }

    fn transient_source(&mut self) -> Result<Option<Source<'s>>> {
        let Memory::Index(index) = &mut self.memory else { return Ok(None) };
        let Some(candidates) = index.find(&self.conditions, &mut self.cells)? else { return Ok(None) };
        for (at, condition) in self.conditions.iter().enumerate() {
            self.served |= u64::from(condition.term.shape == Shape::Equal) << at;
        }
        Ok(Some(Source::Transient(candidates)))
    }

    #[inline]
    fn source_of(&mut self, at: usize) -> Result<Source<'s>> {
        self.served = 1 << at;
        let Condition { term, test, lists, .. } = &mut self.conditions[at];
        if let (Some(lists), Test::Equal(Value::Integer(number @ 0..))) = (lists, &*test) {
            lists.seek(*number as u64);
            return Ok(Source::List(at));
        }
        selection(self.view, term.column, test, None)
    }

    /// Finds the next rows that pass. The batch is left empty if there are none.
    #[inline(never)]
    fn next_batch(&mut self) -> Result<()> {
        self.at = 0;
        self.batch.clear();
        let mut rounds = 0u32;
        while self.batch.is_empty() && !matches!(self.source, Source::Exhausted) {
            // SQLite looks at the time only when it gets a row, and here none may pass.
            rounds = rounds.wrapping_add(1);
            if rounds.is_multiple_of(BATCHES_PER_CHECK) {
                Interrupt::current().check()?;
            }
            if !self.fill()? {
                self.source = Source::Exhausted;
            }
            self.batch_size = LARGEST_BATCH.min(self.batch_size * 2);
            if self.served != (1 << self.conditions.len()) - 1 {
                self.keep_passing()?;
            }
        }
        Ok(())
    }

    /// Takes a batch from the source, and says whether that may have more.
    #[inline(always)]
    fn fill(&mut self) -> Result<bool> {
        let Self { batch, batch_size, conditions, cells, .. } = self;
        match (&mut self.source, &self.memory) {
            (Source::Rows(rows), _) => {
                for row in rows.take(*batch_size) {
                    batch.push(row?);
                }
            }
            (Source::Scan(part, indexes), _) => {
                let taken = indexes.start..indexes.end.min(indexes.start.saturating_add(*batch_size as u32));
                indexes.start = taken.end;
                batch.extend(taken.filter_map(|index| part.live(index)));
                return Ok(indexes.start < indexes.end);
            }
            (Source::Posted(rows), _) => rows.fill(batch, *batch_size)?,
            (Source::List(at), _) => {
                if let Some(lists) = &mut conditions[*at].lists {
                    lists.fill(batch, *batch_size)?;
                }
            }
            (Source::Joined(joined), _) => return joined.fill(batch, *batch_size),
            (Source::Transient(Candidates { positions, all_match }), Memory::Index(index)) => {
                let taken = positions.start..positions.end.min(positions.start + *batch_size);
                positions.start = taken.end;
                batch.extend(index.rows(taken));
                if !*all_match {
                    try_retain(batch, |row| has_key(conditions, cells, row))?;
                }
                return Ok(positions.start < positions.end);
            }
            _ => {}
        }
        Ok(batch.len() == *batch_size)
    }

    /// Holds the batch against the conditions that are cheap to test, and those that are required.
    fn keep_passing(&mut self) -> Result<()> {
        for (at, condition) in self.conditions.iter_mut().enumerate() {
            if self.served >> at & 1 == 1 {
                continue;
            }
            if condition.is_coded {
                condition.keep_by_code(&mut self.batch)?;
            } else if condition.term.is_required {
                let reader = self.cells.reader(condition.term.column)?;
                try_retain(&mut self.batch, |row| Ok(condition.test.passes(reader.get(row)?, condition.is_caseless)))?;
            }
        }
        Ok(())
    }
}

/// The rows in the order of an index, and the position of the condition that finds them, if one does.
fn ordered_source<'s>(
    view: View<'s>,
    conditions: &[Condition],
    order: &[(ColumnId, Direction)],
) -> Result<(Source<'s>, Option<usize>)> {
    let Some((&(column, direction), further)) = order.split_first() else {
        return Ok((Source::Rows(view.scan()), None));
    };
    let leader = conditions.iter().position(|each| each.term.column == column && each.access == Access::Index);
    let test = leader.map_or(&Test::Any, |at| &conditions[at].test);
    let source = match further {
        [] => selection(view, column, test, Some(direction))?,
        _ => Source::Rows(view.then_by(view.select(column, test, Some(direction))?, column, further)?),
    };
    Ok((source, leader))
}

fn selection<'s>(view: View<'s>, column: ColumnId, test: &Test, order: Option<Direction>) -> Result<Source<'s>> {
    if order != Some(Direction::Descending)
        && let Some(rows) = view.posted(column, test)?
    {
        return Ok(Source::Posted(rows));
    }
    match view.join(column, test, order)? {
        Some(joined) => Ok(Source::Joined(Box::new(joined))),
        None => view.select(column, test, order).map(Source::Rows),
    }
}

fn try_retain(rows: &mut Vec<Row>, mut passes: impl FnMut(Row) -> Result<bool>) -> Result<()> {
    let mut kept = 0;
    for at in 0..rows.len() {
        rows[kept] = rows[at];
        kept += usize::from(passes(rows[at])?);
    }
    rows.truncate(kept);
    Ok(())
}
