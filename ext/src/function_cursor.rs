//! Walks the rows of a function's call.

use std::cell::OnceCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use gyrfalcon_store::{Arguments, Function, Held, Records, Result, Snapshot, Value, ValueRef};

use crate::call::Call;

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

impl<'s> FunctionCursor<'s> {
    pub fn new(snapshot: &'s Snapshot, function: &'static Function) -> Self {
        let arguments = Arguments { function, values: Vec::new(), used_outputs: 0 };
        Self { snapshot, arguments, held: Held::default(), records: None, number: 0, arguments_hash: OnceCell::new() }
    }

    /// Calls the function, and moves to its first row. `values` has the arguments that the call gives.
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
        self.advance()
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

    #[inline]
    pub fn advance(&mut self) -> Result<()> {
        if !self.records.as_mut().map_or(Ok(true), |records| records.advance())? {
            self.records = None;
        }
        self.number += 1;
        Ok(())
    }

    /// The row's identity within one call; `None` past the last row.
    #[inline]
    pub fn rowid(&self) -> Option<i64> {
        self.records.as_ref().map(|_| self.number)
    }

    #[inline(never)]
    pub fn value(&mut self, position: usize) -> Result<ValueRef<'_>> {
        match position.checked_sub(self.arguments.function.outputs.len()) {
            Some(argument) => Ok(self.arguments.value(argument).as_ref()),
            None => self.records.as_mut().map_or(Ok(ValueRef::Null), |records| records.cell(position)),
        }
    }
}
