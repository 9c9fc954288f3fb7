//! Walks the rows of a table or of a function's call.

use gyrfalcon_store::{Arguments, ColumnId, Function, Reader, Records, Result, Row, Rows, Snapshot, Value, View};

use crate::plan::Plan;

pub(crate) enum Cursor<'s> {
    Table(TableCursor<'s>),
    Function(FunctionCursor<'s>),
}

pub(crate) struct TableCursor<'s> {
    view: View<'s>,
    rows: Option<Rows<'s>>,
    row: Option<Row>,
    /// For each column that SQL shows; a reader is made when the column is first asked for.
    readers: Vec<(ColumnId, Option<Reader<'s>>)>,
}

pub(crate) struct FunctionCursor<'s> {
    snapshot: &'s Snapshot,
    arguments: Arguments,
    records: Option<Records<'s>>,
    record: Option<Vec<Value>>,
    number: i64,
}

impl<'s> TableCursor<'s> {
    pub fn new(view: View<'s>, columns: &[ColumnId]) -> Self {
        Self { view, rows: None, row: None, readers: columns.iter().map(|&column| (column, None)).collect() }
    }

    pub fn start(&mut self, plan: &Plan, values: impl Iterator<Item = Option<Value>>) -> Result<()> {
        self.rows = Some(plan.run(self.view, values)?);
        Ok(())
    }
}

impl<'s> FunctionCursor<'s> {
    pub fn new(snapshot: &'s Snapshot, function: &'static Function) -> Self {
        let arguments = Arguments { function, values: Vec::new(), used_outputs: 0 };
        Self { snapshot, arguments, records: None, record: None, number: 0 }
    }

    /// Bit `n` of `given` is set if argument `n` is among the values.
    pub fn start(
        &mut self,
        given: u32,
        used_outputs: u64,
        mut values: impl Iterator<Item = Option<Value>>,
    ) -> Result<()> {
        let function = self.arguments.function;
        (self.records, self.number) = (None, 0);
        self.arguments = Arguments { function, values: Vec::new(), used_outputs };
        for position in 0..function.arguments.len() {
            let value = if given >> position & 1 == 1 { values.next().flatten() } else { Some(Value::Null) };
            self.arguments.values.push(value.ok_or_else(|| self.arguments.refuse(position, "UTF-8 text or a number"))?);
        }
        let mut pairs = function.arguments.iter().zip(&self.arguments.values);
        if !pairs.any(|(argument, value)| argument.is_required && *value == Value::Null) {
            self.records = Some((function.run)(self.snapshot, &self.arguments)?);
        }
        Ok(())
    }
}

impl Cursor<'_> {
    #[inline]
    pub fn advance(&mut self) -> Result<()> {
        match self {
            Self::Table(cursor) => cursor.row = cursor.rows.as_mut().and_then(Iterator::next).transpose()?,
            Self::Function(cursor) => {
                cursor.record = cursor.records.as_mut().and_then(Iterator::next).transpose()?;
                cursor.number += 1;
            }
        }
        Ok(())
    }

    /// The row's identity within the statement; `None` past the last row.
    #[inline]
    pub fn rowid(&self) -> Option<i64> {
        match self {
            Self::Table(cursor) => cursor.row.map(|row| i64::from(row.segment) << 32 | i64::from(row.index)),
            Self::Function(cursor) => cursor.record.as_ref().map(|_| cursor.number),
        }
    }

    #[inline]
    pub fn value(&mut self, position: usize) -> Result<&Value> {
        match self {
            Self::Table(TableCursor { view, row, readers, .. }) => match (*row, readers.get_mut(position)) {
                (Some(row), Some((_, Some(reader)))) => reader.get(row),
                (Some(row), Some((column, unmade))) => unmade.insert(view.reader(*column)?).get(row),
                _ => Ok(&Value::Null),
            },
            Self::Function(cursor) => Ok(match position.checked_sub(cursor.arguments.function.outputs.len()) {
                Some(argument) => cursor.arguments.value(argument),
                None => cursor.record.as_ref().and_then(|record| record.get(position)).unwrap_or(&Value::Null),
            }),
        }
    }
}
