//! Table function declarations: an algorithm over a snapshot, shown to SQL as a table with arguments.
//!
//! A function is written with types, in [`table_function!`](crate::table_function) and [`outputs!`](crate::outputs).
//! Those make the untyped [`Function`] of this module, which is all that SQLite's side knows of it.

mod argument;
mod declare;
mod output;
mod rows;

pub use argument::FromArgument;
pub use output::{FromCell, FromRecord, OutputRow, ToCell, UsedOutputs};
pub use rows::{IntoRecords, LazyRows, RowStream};

use std::borrow::Cow;

use crate::declare::SqlType;
use crate::error::{Error, Result};
use crate::memory::Held;
use crate::read::Snapshot;
use crate::value::{Value, ValueRef};

/// How many characters of a wrong argument its error repeats.
const LONGEST_ECHO: usize = 80;

/// The rows of one call. A cell need not be made before it is asked for.
pub trait RecordSource {
    /// Moves to the next row, at first to the first, and says whether there is one.
    fn advance(&mut self) -> Result<bool>;

    /// The current row's value for the [`Output`] at a position.
    fn cell(&mut self, output: usize) -> Result<ValueRef<'_>>;
}

/// The rows of one call, made one at a time.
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

/// A table function, as SQL sees it.
pub struct Function {
    /// Its name in SQL.
    pub name: &'static str,
    /// What the manual says about it.
    pub description: &'static str,
    /// A whole statement that calls it.
    pub example: &'static str,
    /// Its arguments, in the order of a call.
    pub arguments: &'static [Argument],
    /// The columns of its rows, in order.
    pub outputs: &'static [Output],
    /// Long loops in it check [`crate::Interrupt::current`].
    pub run: for<'s> fn(&'s Snapshot, &Arguments) -> Result<Records<'s>>,
}

impl Function {
    /// The error for an argument that is not what was expected.
    pub fn refuse(&self, argument: &str, expected: &str, found: Option<&str>) -> Error {
        let Self { name, example, .. } = self;
        let found = found.map(|text| format!(", not '{}'", text.chars().take(LONGEST_ECHO).collect::<String>()));
        let found = found.unwrap_or_default();
        Error::refused(format!("{name}(): `{argument}` must be {expected}{found}. For example: {example}"))
    }
}

/// In SQL it is the hidden column `arg_<name>`.
pub struct Argument {
    /// Its name, without `arg_`.
    pub name: &'static str,
    /// What the manual says about it.
    pub description: &'static str,
    /// A call without it is an error; a call with NULL for it has no rows.
    pub is_required: bool,
}

impl Argument {
    /// The argument that a field of this type stands for.
    pub const fn of<T: FromArgument>(name: &'static str, description: &'static str) -> Self {
        Self { name: sql_name(name), description: description.trim_ascii(), is_required: T::IS_REQUIRED }
    }

    /// An argument that every call must give.
    pub const fn required(name: &'static str, description: &'static str) -> Self {
        Self { name, description, is_required: true }
    }

    /// An argument that a call may leave out.
    pub const fn optional(name: &'static str, description: &'static str) -> Self {
        Self { name, description, is_required: false }
    }
}

/// A column of a function's rows.
pub struct Output {
    /// Its name in SQL.
    pub name: &'static str,
    /// What the manual says about it.
    pub description: &'static str,
    /// The type of its values.
    pub sql_type: SqlType,
    /// Whether it compares without case.
    pub is_caseless: bool,
}

impl Output {
    /// The column that a field of this type stands for.
    pub const fn of<T: ToCell>(name: &'static str, description: &'static str) -> Self {
        Self { sql_type: T::SQL_TYPE, ..Self::integer(sql_name(name), description.trim_ascii()) }
    }

    /// Makes it `COLLATE bsl`.
    pub const fn caseless(self) -> Self {
        Self { is_caseless: true, ..self }
    }

    /// A column of whole numbers or booleans.
    pub const fn integer(name: &'static str, description: &'static str) -> Self {
        Self { name, description, sql_type: SqlType::Integer, is_caseless: false }
    }

    /// A column of real numbers.
    pub const fn real(name: &'static str, description: &'static str) -> Self {
        Self { sql_type: SqlType::Real, ..Self::integer(name, description) }
    }

    /// A column of text, compared byte by byte.
    pub const fn text(name: &'static str, description: &'static str) -> Self {
        Self { sql_type: SqlType::Text, ..Self::integer(name, description) }
    }

    /// A column of text, compared without case.
    pub const fn caseless_text(name: &'static str, description: &'static str) -> Self {
        Self { is_caseless: true, ..Self::text(name, description) }
    }
}

/// A field's name, without the `r#` that a Rust keyword needs.
const fn sql_name(field: &str) -> &str {
    if let [b'r', b'#', ..] = field.as_bytes() { field.split_at(2).1 } else { field }
}

/// The arguments of one call, by position. One that was not given is NULL.
pub struct Arguments {
    /// The function that is called.
    pub function: &'static Function,
    /// In the order of [`Function::arguments`].
    pub values: Vec<Value>,
    /// Bit `n` is set if the statement reads output `n`; the others may be left NULL.
    pub used_outputs: u64,
}

impl Arguments {
    /// An argument as it was given.
    pub fn value(&self, position: usize) -> &Value {
        self.values.get(position).unwrap_or(&Value::Null)
    }

    /// An argument as a type, or the error that says what it must be.
    pub fn get<T: FromArgument>(&self, position: usize) -> Result<T> {
        T::from_argument(self.value(position)).map_err(|expected| self.refuse(position, expected))
    }

    /// An argument as text; `None` if it is NULL.
    pub fn text(&self, position: usize) -> Option<String> {
        self.value(position).to_text().map(Cow::into_owned)
    }

    /// An argument as a whole number; `None` if it is NULL. It fails for one that cannot be read so.
    pub fn integer(&self, position: usize) -> Result<Option<i64>> {
        self.get(position)
    }

    /// An argument as a boolean; `None` if it is NULL. It fails for one that cannot be read so.
    pub fn boolean(&self, position: usize) -> Result<Option<bool>> {
        self.get(position)
    }

    /// Whether the statement reads the output of this name.
    pub fn uses(&self, output: &str) -> bool {
        let position = self.function.outputs.iter().position(|each| each.name == output);
        position.is_some_and(|position| UsedOutputs::from_bits(self.used_outputs).has(position))
    }

    /// The error for an argument that is not what was expected.
    pub fn refuse(&self, position: usize, expected: &str) -> Error {
        let argument = self.function.arguments.get(position).map_or("", |argument| argument.name);
        self.function.refuse(argument, expected, self.value(position).to_text().as_deref())
    }
}
