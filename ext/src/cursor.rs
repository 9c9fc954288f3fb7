//! Walks the rows of a table or of a function's call.

use std::cell::OnceCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use gyrfalcon_store::{Arguments, ColumnId, Function, Held, Reader, Records, Result, Row, Snapshot};
use gyrfalcon_store::{Value, ValueRef, View};

use crate::call::Call;
use crate::plan::{Found, Plan};

pub(crate) enum Cursor<'s> {
    Table(TableCursor<'s>),
    Function(FunctionCursor<'s>),
}

pub(crate) struct TableCursor<'s> {
    view: View<'s>,
    found: Found<'s>,
    row: Option<Row>,
    /// For each column that SQL shows; a reader is made when the column is first asked for.
    readers: Vec<(ColumnId, Option<Box<Reader<'s>>>)>,
}

pub(crate) struct FunctionCursor<'s> {
    snapshot: &'s Snapshot,
    arguments: Arguments,
    /// Counts the memory of the arguments.
    held: Held,
    /// `None` past the last row.
    records: Option<Records<'s>>,
    /// The current row's number, from 1.
    number: i64,
    /// Made when SQLite first asks for a rowid, which few statements do.
    arguments_hash: OnceCell<u64>,
}

impl<'s> TableCursor<'s> {
    pub fn new(view: View<'s>, columns: &[ColumnId]) -> Self {
        Self {
            view,
            found: Found::nothing(),
            row: None,
            readers: columns.iter().map(|&column| (column, None)).collect(),
        }
    }

    pub fn start(&mut self, plan: &Plan, values: impl Iterator<Item = Option<Value>>) -> Result<()> {
        self.found = plan.run(self.view, values)?;
        Ok(())
    }
}

impl<'s> FunctionCursor<'s> {
    pub fn new(snapshot: &'s Snapshot, function: &'static Function) -> Self {
        let arguments = Arguments { function, values: Vec::new(), used_outputs: 0 };
        Self { snapshot, arguments, held: Held::default(), records: None, number: 0, arguments_hash: OnceCell::new() }
    }

    /// Calls the function. `values` has the arguments that the call gives, in their order.
    pub fn start(&mut self, call: Call, mut values: impl Iterator<Item = Option<Value>>) -> Result<()> {
        let function = self.arguments.function;
        *self = Self::new(self.snapshot, function);
        call.check_arguments(function)?;
        self.arguments.used_outputs = call.used_outputs;
        for position in 0..function.arguments.len() {
            let value = if call.gives(position) { values.next().flatten() } else { Some(Value::Null) };
            let expected = "UTF-8 text or a number; give a blob as CAST(… AS TEXT)";
            self.arguments.values.push(value.ok_or_else(|| self.arguments.refuse(position, expected))?);
        }
        self.held.add(self.arguments.values.iter().map(Value::size).sum())?;
        let mut pairs = function.arguments.iter().zip(&self.arguments.values);
        if !pairs.any(|(argument, value)| argument.is_required && *value == Value::Null) {
            self.records = Some((function.run)(self.snapshot, &self.arguments)?);
        }
        Ok(())
    }

    /// The same for calls that give the same rows.
    pub fn arguments_hash(&self) -> u64 {
        *self.arguments_hash.get_or_init(|| {
            let mut hasher = DefaultHasher::new();
            for value in &self.arguments.values {
                std::mem::discriminant(value).hash(&mut hasher);
                match value {
                    Value::Null => {}
                    Value::Integer(number) => number.hash(&mut hasher),
                    Value::Real(number) => number.to_bits().hash(&mut hasher),
                    Value::Text(text) => text.hash(&mut hasher),
                }
            }
            hasher.finish()
        })
    }
}

impl Cursor<'_> {
    #[inline]
    pub fn advance(&mut self) -> Result<()> {
        match self {
            Self::Table(TableCursor { found: Found::Rows(rows) | Found::WithKnownValue(rows, ..), row, .. }) => {
                *row = rows.next().transpose()?
            }
            Self::Table(TableCursor { found: Found::Joined(joined), row, .. }) => *row = joined.advance()?,
            Self::Function(cursor) => {
                if !cursor.records.as_mut().map_or(Ok(true), |records| records.advance())? {
                    cursor.records = None;
                }
                cursor.number += 1;
            }
        }
        Ok(())
    }

    /// The row's identity within its table, or within one call of a function; `None` past the last row.
    #[inline]
    pub fn rowid(&self) -> Option<i64> {
        match self {
            Self::Table(cursor) => cursor.row.map(|row| i64::from(row.segment) << 32 | i64::from(row.index)),
            Self::Function(cursor) => cursor.records.as_ref().map(|_| cursor.number),
        }
    }

    #[inline]
    pub fn value(&mut self, position: usize) -> Result<ValueRef<'_>> {
        match self {
            Self::Table(TableCursor {
                found: Found::WithKnownValue(_, known, number), row: Some(_), readers, ..
            }) if readers.get(position).is_some_and(|(column, _)| column == known) => Ok(ValueRef::Integer(*number)),
            Self::Table(TableCursor { view, found, row, readers }) => {
                let (row, reader) = match (*row, readers.get_mut(position)) {
                    (Some(row), Some((_, Some(reader)))) => (row, reader),
                    (Some(row), Some((column, unmade))) => (row, unmade.insert(Box::new(view.reader(*column)?))),
                    _ => return Ok(ValueRef::Null),
                };
                let value = if let Found::Joined(joined) = found { joined.read(reader, row) } else { reader.get(row) };
                value.map(Value::as_ref)
            }
            Self::Function(cursor) => match position.checked_sub(cursor.arguments.function.outputs.len()) {
                Some(argument) => Ok(cursor.arguments.value(argument).as_ref()),
                None => cursor.records.as_mut().map_or(Ok(ValueRef::Null), |records| records.cell(position)),
            },
        }
    }
}
