//! Searches and sorts a looked-up column through the table that it comes from.

use super::adjacent::Adjacency;
use super::reader::Reader;
use super::select::{Access, Rows, Test};
use super::view::{Row, View};
use crate::declare::ColumnId;
use crate::error::Result;
use crate::value::{Direction, Value};

/// The rows that refer to each of some rows of another table, in their order.
pub struct Joined<'s> {
    key: ColumnId,
    lists: Adjacency<'s>,
    target: View<'s>,
    targets: Rows<'s>,
    /// What the last row refers to.
    current: Option<Row>,
    /// The rows with no reference, if they pass. They come before all others, or after them.
    first: Option<Rows<'s>>,
    last: Option<Rows<'s>>,
}

impl<'s> View<'s> {
    /// [`View::select`] for a looked-up column that is not evaluated row by row; `None` for any other.
    pub fn join(self, column: ColumnId, test: &Test, order: Option<Direction>) -> Result<Option<Joined<'s>>> {
        let Some((key, table, there)) = self.table().via(column) else { return Ok(None) };
        let access = self.access(column);
        let target = self.snapshot.table(table)?;
        if access == Access::Evaluate {
            return Ok(None);
        }
        let order = order.filter(|_| access == Access::Index && !matches!(test, Test::Null | Test::Equal(_)));
        let unset = matches!(test, Test::Any | Test::Null).then(|| self.select(key, &Test::Null, None)).transpose()?;
        let (first, last) = if order == Some(Direction::Descending) { (None, unset) } else { (unset, None) };
        let lists = Adjacency::new(self, key);
        let targets = target.select(there, test, order)?;
        Ok(Some(Joined { key, lists, target, targets, current: None, first, last }))
    }
}

impl Joined<'_> {
    /// The next row, or `None` after the last.
    #[inline]
    pub fn advance(&mut self) -> Result<Option<Row>> {
        if let Some(rows) = &mut self.first {
            match rows.next() {
                Some(row) => return row.map(Some),
                None => self.first = None,
            }
        }
        loop {
            if let Some(row) = self.lists.advance()? {
                return Ok(Some(row));
            }
            self.current = self.targets.next().transpose()?;
            let Some((row, id)) = self.current.zip(self.target.data.id) else {
                return self.last.as_mut().and_then(Iterator::next).transpose();
            };
            self.target.number(row, id)?.into_iter().for_each(|id| self.lists.seek(id.into()));
        }
    }

    /// Fills an empty batch with up to `most` rows that refer to the same row. It is left empty after the last.
    #[inline]
    pub(super) fn fill(&mut self, batch: &mut Vec<Row>, most: usize) -> Result<bool> {
        let Some(row) = self.advance()? else { return Ok(false) };
        batch.push(row);
        self.lists.fill(batch, most).map(|()| true)
    }

    /// A cell of the last row. One that is looked up through the same key needs no reading of that key.
    #[inline]
    pub fn read<'r>(&self, reader: &'r mut Reader, row: Row) -> Result<&'r Value> {
        match self.current {
            Some(target) if reader.key() == Some(self.key) => reader.get_there(target),
            _ => reader.get(row),
        }
    }
}
