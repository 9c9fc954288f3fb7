//! The readers of a table's columns, each made when it is first needed.

use crate::declare::ColumnId;
use crate::error::Result;
use crate::read::reader::Reader;
use crate::read::view::View;

pub(super) struct Cells<'s> {
    view: View<'s>,
    /// By [`ColumnId`].
    readers: Vec<Option<Box<Reader<'s>>>>,
}

impl<'s> Cells<'s> {
    pub fn new(view: View<'s>) -> Self {
        Self { view, readers: view.table().column_ids().map(|_| None).collect() }
    }

    #[inline(always)]
    pub fn reader(&mut self, column: ColumnId) -> Result<&mut Reader<'s>> {
        match &mut self.readers[usize::from(column.0)] {
            Some(reader) => Ok(reader),
            unmade => Ok(unmade.insert(make_reader(self.view, column)?)),
        }
    }
}

#[cold]
#[inline(never)]
fn make_reader(view: View<'_>, column: ColumnId) -> Result<Box<Reader<'_>>> {
    view.reader(column).map(Box::new)
}
