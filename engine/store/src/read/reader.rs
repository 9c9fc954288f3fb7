//! Reads one column of many rows.

use super::view::{Row, View};
use crate::declare::{ColumnId, Encoding, Source};
use crate::error::Result;
use crate::value::Value;

/// Keeps the last value, so that a run of rows with the same code or reference decodes it once.
pub struct Reader<'s> {
    view: View<'s>,
    column: ColumnId,
    source: Source,
    /// For a looked-up column, the reader of the column it comes from.
    target: Option<Box<Reader<'s>>>,
    /// The segment and code that `value` was decoded from, or the code of the reference that was followed.
    last: Option<(u32, u64)>,
    /// The row that `value` is of. A statement often asks for a cell twice.
    row: Option<Row>,
    is_dangling: bool,
    value: Value,
}

impl<'s> View<'s> {
    pub fn reader(self, column: ColumnId) -> Result<Reader<'s>> {
        let target = match self.table().via(column) {
            Some((_, table, there)) => Some(Box::new(self.snapshot.table(table)?.reader(there)?)),
            None => None,
        };
        let source = self.table().column(column).source;
        Ok(Reader { view: self, column, source, target, last: None, row: None, is_dangling: false, value: Value::Null })
    }
}

impl Reader<'_> {
    #[inline]
    pub fn get(&mut self, row: Row) -> Result<&Value> {
        if self.row.take() != Some(row) {
            self.advance(row)?;
        }
        self.row = Some(row);
        Ok(self.current())
    }

    /// The value of the last row that was read.
    #[inline]
    pub fn current(&self) -> &Value {
        match &self.target {
            Some(target) if !self.is_dangling => target.current(),
            _ => &self.value,
        }
    }

    fn advance(&mut self, row: Row) -> Result<()> {
        let Self { view, column, .. } = *self;
        match (self.source, &mut self.target) {
            (Source::Stored(Encoding::Dictionary, _), _) => {
                let code = view.part(row).code(column, row.index)?;
                let seen = Some((row.segment, code));
                if self.last.take() != seen {
                    let spare = std::mem::take(&mut self.value).into_text().unwrap_or_default();
                    self.value = view.part(row).text(column, code, spare)?;
                }
                self.last = seen;
            }
            (Source::Stored(encoding, _), _) => self.value = view.decode(row, column, encoding)?,
            (Source::Via { key, .. }, Some(target)) => {
                let code = view.part(row).code(key, row.index)?;
                if self.last.take() != Some((0, code)) {
                    let found = code.checked_sub(1).map(|id| target.view.row(id as u32)).transpose()?.flatten();
                    self.is_dangling = found.map(|row| target.advance(row)).transpose()?.is_none();
                }
                self.last = Some((0, code));
            }
            _ => self.value = view.value(row, column)?,
        }
        Ok(())
    }
}
