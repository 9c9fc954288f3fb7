//! Table function declarations: an algorithm over a snapshot, shown to SQL as a table with arguments.

use crate::declare::SqlType;
use crate::error::{Error, Result};
use crate::memory::Held;
use crate::read::Snapshot;
use crate::value::{Value, ValueRef};

/// The rows of one call. A cell need not be made before it is asked for.
pub trait RecordSource {
    /// Moves to the next row, at first to the first, and says whether there is one.
    fn advance(&mut self) -> Result<bool>;

    /// The current row's value for the [`Output`] at a position.
    fn cell(&mut self, output: usize) -> Result<ValueRef<'_>>;
}

pub type Records<'s> = Box<dyn RecordSource + 's>;

/// Rows that are already made.
pub fn records<'s>(rows: Vec<Vec<Value>>) -> Records<'s> {
    let bytes = size_of_val(&*rows) + rows.iter().flatten().map(Value::size).sum::<usize>();
    match Held::bytes(bytes) {
        Ok(held) => stream(rows.into_iter().map(Ok), held),
        Err(error) => stream(std::iter::once(Err(error)), Held::default()),
    }
}

/// Rows that are made one at a time, from the memory that `held` counts. Cells past a row's end are NULL.
pub fn stream<'s>(rows: impl Iterator<Item = Result<Vec<Value>>> + 's, held: Held) -> Records<'s> {
    Box::new(Stream { rows, row: None, _held: held })
}

struct Stream<I> {
    rows: I,
    row: Option<Vec<Value>>,
    _held: Held,
}

impl<I: Iterator<Item = Result<Vec<Value>>>> RecordSource for Stream<I> {
    fn advance(&mut self) -> Result<bool> {
        self.row = self.rows.next().transpose()?;
        Ok(self.row.is_some())
    }

    fn cell(&mut self, output: usize) -> Result<ValueRef<'_>> {
        Ok(self.row.as_ref().and_then(|row| row.get(output)).map_or(ValueRef::Null, Value::as_ref))
    }
}

pub struct Function {
    pub name: &'static str,
    pub description: &'static str,
    /// A whole statement that calls it.
    pub example: &'static str,
    pub arguments: &'static [Argument],
    pub outputs: &'static [Output],
    /// Long loops in it check [`crate::Interrupt::current`].
    pub run: for<'s> fn(&'s Snapshot, &Arguments) -> Result<Records<'s>>,
}

/// In SQL it is the hidden column `arg_<name>`.
pub struct Argument {
    pub name: &'static str,
    pub description: &'static str,
    /// A call without it is an error; a call with NULL for it has no rows.
    pub is_required: bool,
}

impl Argument {
    pub const fn required(name: &'static str, description: &'static str) -> Self {
        Self { name, description, is_required: true }
    }

    pub const fn optional(name: &'static str, description: &'static str) -> Self {
        Self { name, description, is_required: false }
    }
}

/// A column of a function's rows.
pub struct Output {
    pub name: &'static str,
    pub description: &'static str,
    pub sql_type: SqlType,
    pub is_caseless: bool,
}

impl Output {
    pub const fn integer(name: &'static str, description: &'static str) -> Self {
        Self { name, description, sql_type: SqlType::Integer, is_caseless: false }
    }

    pub const fn real(name: &'static str, description: &'static str) -> Self {
        Self { sql_type: SqlType::Real, ..Self::integer(name, description) }
    }

    pub const fn text(name: &'static str, description: &'static str) -> Self {
        Self { sql_type: SqlType::Text, ..Self::integer(name, description) }
    }

    pub const fn caseless_text(name: &'static str, description: &'static str) -> Self {
        Self { is_caseless: true, ..Self::text(name, description) }
    }
}

/// The arguments of one call, by position. One that was not given is NULL.
pub struct Arguments {
    pub function: &'static Function,
    pub values: Vec<Value>,
    /// Bit `n` is set if the statement reads output `n`; the others may be left NULL.
    pub used_outputs: u64,
}

impl Arguments {
    pub fn value(&self, position: usize) -> &Value {
        self.values.get(position).unwrap_or(&Value::Null)
    }

    pub fn text(&self, position: usize) -> Option<String> {
        match self.value(position) {
            Value::Null => None,
            Value::Integer(number) => Some(number.to_string()),
            Value::Real(number) => Some(number.to_string()),
            Value::Text(text) => Some(text.clone()),
        }
    }

    pub fn integer(&self, position: usize) -> Result<Option<i64>> {
        let parse = |text: String| text.trim().parse().map_err(|_| self.refuse(position, "a whole number"));
        self.text(position).map(parse).transpose()
    }

    pub fn boolean(&self, position: usize) -> Result<Option<bool>> {
        let parse = |text: String| match text.trim().to_ascii_lowercase().as_str() {
            "1" | "true" => Ok(true),
            "0" | "false" => Ok(false),
            _ => Err(self.refuse(position, "0 or 1")),
        };
        self.text(position).map(parse).transpose()
    }

    /// Whether the statement reads the output of this name.
    pub fn uses(&self, output: &str) -> bool {
        let position = self.function.outputs.iter().position(|each| each.name == output);
        position.is_some_and(|position| self.used_outputs >> position.min(63) & 1 == 1)
    }

    /// The error for an argument that is not what was expected.
    pub fn refuse(&self, position: usize, expected: &str) -> Error {
        let Function { name, example, arguments, .. } = self.function;
        let argument = arguments.get(position).map_or("", |argument| argument.name);
        let found = self.text(position).map(|text| format!(", not '{}'", text.chars().take(80).collect::<String>()));
        let found = found.unwrap_or_default();
        Error::refused(format!("{name}(): `{argument}` must be {expected}{found}. For example: {example}"))
    }
}
