//! Walks adjacency lists: the rows in which an indexed column holds one number.

use std::iter;
use std::ops::Range;

use super::view::{Part, Row, View};
use crate::column::packed::Unpacker;
use crate::declare::ColumnId;
use crate::error::Result;
use crate::manifest::{Packed, Postings};

impl<'s> View<'s> {
    /// The rows whose indexed integer column holds a number: for a reference, the adjacency list of that id.
    ///
    /// It does what [`View::find`] does, without allocating.
    #[inline]
    pub fn referring(self, column: ColumnId, id: u32) -> impl Iterator<Item = Result<Row>> + 's {
        self.holding(column, id.into())
    }

    /// [`View::referring`], for any number that the column can hold.
    #[inline]
    pub fn holding(self, column: ColumnId, number: u64) -> impl Iterator<Item = Result<Row>> + 's {
        let mut rows = Holding::new(self, column, number);
        iter::from_fn(move || rows.advance().transpose())
    }

    /// Visits the rows that [`View::referring`] gives for each of some ids, with their numbers in an integer column.
    #[inline]
    pub fn for_each_edge(
        self,
        near: ColumnId,
        ids: &[u32],
        far: ColumnId,
        mut visit: impl FnMut(Row, Option<u32>) -> Result<()>,
    ) -> Result<()> {
        let mut lists = Adjacency::new(self, near);
        let mut edges = Vec::new();
        for &id in ids {
            lists.seek(id.into());
            while let Some(row) = lists.advance()? {
                edges.push((row, 0));
            }
        }
        // The rows are scattered. In a loop of their own, the processor fetches many at a time.
        for (row, code) in &mut edges {
            *code = self.part(*row).code(far, row.index)?;
        }
        edges.into_iter().try_for_each(|(row, code)| visit(row, code.checked_sub(1).map(|number| number as u32)))
    }
}

/// The live rows at a range of positions in a column's postings.
pub(super) struct Posted<'s> {
    part: &'s Part,
    rows: Unpacker<'s>,
    positions: Range<u32>,
}

impl<'s> Posted<'s> {
    #[inline]
    pub fn new(part: &'s Part, postings: &'s Postings, positions: Range<u32>) -> Self {
        Self { part, rows: Unpacker::new(postings.rows, &part.region), positions }
    }

    /// Adds the next rows to a batch, until that has `most`.
    #[inline(always)]
    pub fn fill(&mut self, batch: &mut Vec<Row>, most: usize) -> Result<()> {
        while batch.len() < most
            && let Some(row) = self.advance()?
        {
            batch.push(row);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn advance(&mut self) -> Result<Option<Row>> {
        for at in self.positions.by_ref() {
            if let Some(row) = self.part.live(self.rows.get(at)? as u32) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }
}

/// The adjacency lists of one id after another. It is fastest when the ids are near each other.
pub(super) struct Adjacency<'s> {
    column: ColumnId,
    parts: Vec<Lists<'s>>,
    code: u64,
    /// How many of the parts have been searched for the code. The last of them is being read.
    searched: usize,
}

/// The adjacency lists of one segment.
struct Lists<'s> {
    postings: &'s Postings,
    starts: Unpacker<'s>,
    rows: Posted<'s>,
}

impl<'s> Adjacency<'s> {
    /// It has no rows before the first [`Adjacency::seek`].
    pub fn new(view: View<'s>, column: ColumnId) -> Self {
        let lists = |part: &'s Part| {
            let postings = part.column(column)?.postings.as_ref()?;
            let starts = Unpacker::new(postings.starts, &part.region);
            Some(Lists { postings, starts, rows: Posted::new(part, postings, 0..0) })
        };
        let parts: Vec<_> = view.parts().filter_map(lists).collect();
        Self { column, searched: parts.len(), parts, code: 0 }
    }

    #[inline]
    pub fn seek(&mut self, number: u64) {
        (self.code, self.searched) = (number.saturating_add(1), 0);
    }

    /// The length of a number's list, dead rows included.
    #[inline]
    pub fn count(&mut self, number: u64) -> Result<u64> {
        let length = |lists: &mut Lists| Ok(lists.positions(self.column, number.saturating_add(1))?.len() as u64);
        self.parts.iter_mut().map(length).sum()
    }

    /// Adds the list's next rows to a batch, until that has `most`.
    #[inline(always)]
    pub fn fill(&mut self, batch: &mut Vec<Row>, most: usize) -> Result<()> {
        while batch.len() < most
            && let Some(row) = self.advance()?
        {
            batch.push(row);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn advance(&mut self) -> Result<Option<Row>> {
        loop {
            if let Some(lists) = self.parts.get_mut(self.searched.wrapping_sub(1))
                && let Some(row) = lists.rows.advance()?
            {
                return Ok(Some(row));
            }
            let Some(lists) = self.parts.get_mut(self.searched) else { return Ok(None) };
            self.searched += 1;
            lists.rows.positions = lists.positions(self.column, self.code)?;
        }
    }
}

impl Lists<'_> {
    #[inline(always)]
    fn positions(&mut self, column: ColumnId, code: u64) -> Result<Range<u32>> {
        let Self { postings, starts, rows } = self;
        Ok(match postings.keys {
            Packed::Linear { len, first, step: 1 } => match code.wrapping_sub(first) {
                at if at < len.into() => starts.get(at as u32)? as u32..starts.get(at as u32 + 1)? as u32,
                _ => 0..0,
            },
            _ => rows.part.positions(column, postings, code)?,
        })
    }
}

/// The live rows with one code, segment after segment.
struct Holding<'s> {
    view: View<'s>,
    column: ColumnId,
    code: u64,
    next_part: usize,
    open: Option<Posted<'s>>,
}

impl<'s> Holding<'s> {
    #[inline]
    fn new(view: View<'s>, column: ColumnId, number: u64) -> Self {
        Self { view, column, code: number.saturating_add(1), next_part: 0, open: None }
    }

    #[inline]
    fn advance(&mut self) -> Result<Option<Row>> {
        loop {
            if let Some(row) = self.open.as_mut().map(Posted::advance).transpose()?.flatten() {
                return Ok(Some(row));
            }
            let Some(&segment) = self.view.data.occupied.get(self.next_part) else { return Ok(None) };
            let part = &self.view.data.parts[segment as usize];
            self.next_part += 1;
            if let Some(postings) = part.column(self.column).and_then(|entry| entry.postings.as_ref()) {
                self.open = Some(Posted::new(part, postings, part.positions(self.column, postings, self.code)?));
            }
        }
    }
}
