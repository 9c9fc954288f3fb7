//! Reads one column of many rows.

use super::view::{Row, View};
use crate::column::dictionary::Bookmark;
use crate::column::packed::Unpacker;
use crate::declare::{ColumnId, Encoding, Source};
use crate::error::Result;
use crate::value::{Value, ValueRef};

/// Keeps the last value, so that a run of rows with the same code or reference decodes it once.
pub struct Reader<'s> {
    view: View<'s>,
    column: ColumnId,
    source: Source,
    /// For a looked-up column, the reader of the column it comes from.
    target: Option<Box<Reader<'s>>>,
    /// The segment of the last row, and its codes: the column's own, or those of the key.
    codes: Option<(u32, Unpacker<'s>)>,
    /// The code, in that segment, that `value` was decoded from or that was followed.
    last: Option<u64>,
    mark: Bookmark<'s>,
    /// The row that `value` is of. A statement often asks for a cell twice.
    row: Option<Row>,
    is_dangling: bool,
    value: Value,
}

impl<'s> View<'s> {
    /// A reader of one column, for reading it in many rows.
    pub fn reader(self, column: ColumnId) -> Result<Reader<'s>> {
        let target = match self.table().via(column) {
            Some((_, table, there)) => Some(Box::new(self.snapshot.table(table)?.reader(there)?)),
            None => None,
        };
        let (source, (codes, last, mark, row, value)) = (self.table().column(column).source, Default::default());
        Ok(Reader { view: self, column, source, target, codes, last, mark, row, is_dangling: false, value })
    }
}

impl Reader<'_> {
    /// The column's value in a row.
    #[inline(always)]
    pub fn get(&mut self, row: Row) -> Result<&Value> {
        if self.row != Some(row) && !self.has_last_code(row)? {
            self.advance(row)?;
        }
        Ok(self.current())
    }

    /// Whether a row has the code that the current value was made from.
    #[inline(always)]
    fn has_last_code(&mut self, row: Row) -> Result<bool> {
        match (self.last, &mut self.codes) {
            (Some(last), Some((segment, codes))) if *segment == row.segment => Ok(codes.get(row.index)? == last),
            _ => Ok(false),
        }
    }

    /// A whole number of the segment that was read last, which takes no call and leaves [`Reader::current`] alone.
    #[inline(always)]
    pub(super) fn near_number(&mut self, row: Row) -> Result<Option<ValueRef<'static>>> {
        match (&self.source, &mut self.codes) {
            (Source::Stored(Encoding::Integer, _), Some((segment, codes))) if *segment == row.segment => {
                let number = codes.get(row.index)?.checked_sub(1);
                Ok(Some(number.map_or(ValueRef::Null, |number| ValueRef::Integer(number as i64))))
            }
            _ => Ok(None),
        }
    }

    /// The value of the last row that was read.
    #[inline]
    pub fn current(&self) -> &Value {
        match &self.target {
            Some(target) if !self.is_dangling => target.current(),
            _ => &self.value,
        }
    }

    /// The key of a looked-up column.
    #[inline]
    pub(super) fn key(&self) -> Option<ColumnId> {
        if let Source::Via { key, .. } = self.source { Some(key) } else { None }
    }

    /// The value of a looked-up column for any row that refers to `target`.
    #[inline]
    pub(super) fn get_there(&mut self, target: Row) -> Result<&Value> {
        (self.row, self.last, self.is_dangling) = (None, None, false);
        self.target.as_mut().map_or(Ok(&Value::Null), |reader| reader.get(target))
    }

    #[inline(always)]
    fn code(&mut self, column: ColumnId, row: Row) -> Result<u64> {
        match &mut self.codes {
            Some((segment, codes)) if *segment == row.segment => codes.get(row.index),
            codes => {
                (self.last, self.mark) = Default::default();
                codes.insert((row.segment, self.view.part(row).codes_of(column))).1.get(row.index)
            }
        }
    }

    #[inline(never)]
    fn advance(&mut self, row: Row) -> Result<()> {
        let Self { view, column, .. } = *self;
        self.row = None;
        match self.source {
            Source::Stored(Encoding::Integer, _) => {
                self.value = self.code(column, row)?.checked_sub(1).map(|number| number as i64).into();
            }
            Source::Stored(Encoding::Dictionary, _) => {
                let code = self.code(column, row)?;
                if self.last.take() != Some(code) {
                    let last = std::mem::take(&mut self.value).into_text().unwrap_or_default();
                    self.value = view.part(row).text(column, code, &mut self.mark, last)?;
                }
                self.last = Some(code);
            }
            Source::Via { key, .. } => {
                let code = self.code(key, row)?;
                if let (true, Some(target)) = (self.last.take() != Some(code), &mut self.target) {
                    let found = code.checked_sub(1).map(|id| target.view.row(id as u32)).transpose()?.flatten();
                    self.is_dangling = found.map(|row| target.advance(row)).transpose()?.is_none();
                }
                self.last = Some(code);
            }
            _ => self.value = view.value(row, column)?,
        }
        self.row = Some(row);
        Ok(())
    }
}
