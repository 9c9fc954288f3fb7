//! Walks adjacency lists: the rows in which an indexed column holds one number.

use std::iter;
use std::ops::Range;

use super::select::Rows;
use super::view::{Part, Row, View};
use crate::declare::ColumnId;
use crate::error::Result;
use crate::manifest::Postings;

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

    /// The rows whose `key` refers to each of some rows of `target`, in their order.
    pub(super) fn referring_to(self, key: ColumnId, target: View<'s>, mut targets: Rows<'s>) -> Rows<'s> {
        let mut open = None::<Holding>;
        let mut advance = move || loop {
            if let Some(row) = open.as_mut().map(Holding::advance).transpose()?.flatten() {
                return Ok(Some(row));
            }
            let Some((row, id)) = targets.next().transpose()?.zip(target.data.id) else { return Ok(None) };
            open = target.number(row, id)?.map(|id| Holding::new(self, key, id.into()));
        };
        Box::new(iter::from_fn(move || advance().transpose()))
    }
}

/// The live rows at a range of positions in a column's postings.
pub(super) struct Posted<'s> {
    part: &'s Part,
    postings: &'s Postings,
    positions: Range<u32>,
}

impl<'s> Posted<'s> {
    pub fn new(part: &'s Part, postings: &'s Postings, positions: Range<u32>) -> Self {
        Self { part, postings, positions }
    }

    #[inline]
    pub fn advance(&mut self) -> Result<Option<Row>> {
        for at in self.positions.by_ref() {
            if let Some(row) = self.part.live(self.postings.rows.get(&self.part.region, at)? as u32) {
                return Ok(Some(row));
            }
        }
        Ok(None)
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
