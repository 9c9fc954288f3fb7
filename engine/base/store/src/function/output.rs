//! The types that a table function's rows and cells can have.

use super::{Output, RecordSource};
use crate::declare::SqlType;
use crate::error::Result;
use crate::value::ValueRef;

/// A row of a table function. [`outputs!`](crate::outputs) implements it.
pub trait OutputRow {
    /// Its columns, in the order of its fields.
    const OUTPUTS: &'static [Output];

    /// The field at a position.
    fn cell(&self, output: usize) -> ValueRef<'_>;

    /// The bytes of the texts that it owns.
    fn owned_bytes(&self) -> usize;
}

/// A row that can be put together from a [`RecordSource`]: one whose fields are all [`FromCell`].
pub trait FromRecord: Sized {
    /// Reads every cell of the source's current row.
    fn from_record(source: &mut dyn RecordSource) -> Result<Self>;
}

/// A type that a row's field can have. `Option<T>` is a column that may be NULL.
pub trait ToCell {
    /// The column's type.
    const SQL_TYPE: SqlType;

    /// The value that SQL sees.
    fn to_cell(&self) -> ValueRef<'_>;

    /// The bytes that it owns outside itself.
    fn owned_bytes(&self) -> usize {
        0
    }
}

/// The reverse of [`ToCell`].
pub trait FromCell {
    /// A cell of another type gives the default value.
    fn from_cell(cell: ValueRef) -> Self;
}

impl<T: ToCell> ToCell for Option<T> {
    const SQL_TYPE: SqlType = T::SQL_TYPE;

    #[inline]
    fn to_cell(&self) -> ValueRef<'_> {
        self.as_ref().map_or(ValueRef::Null, T::to_cell)
    }

    fn owned_bytes(&self) -> usize {
        self.as_ref().map_or(0, T::owned_bytes)
    }
}

impl<T: FromCell> FromCell for Option<T> {
    fn from_cell(cell: ValueRef) -> Self {
        if matches!(cell, ValueRef::Null) { None } else { Some(T::from_cell(cell)) }
    }
}

impl ToCell for &'static str {
    const SQL_TYPE: SqlType = SqlType::Text;

    #[inline]
    fn to_cell(&self) -> ValueRef<'_> {
        ValueRef::Text(self)
    }
}

impl ToCell for String {
    const SQL_TYPE: SqlType = SqlType::Text;

    #[inline]
    fn to_cell(&self) -> ValueRef<'_> {
        ValueRef::Text(self)
    }

    fn owned_bytes(&self) -> usize {
        self.len()
    }
}

impl FromCell for String {
    fn from_cell(cell: ValueRef) -> Self {
        if let ValueRef::Text(text) = cell { text.to_owned() } else { Self::new() }
    }
}

impl ToCell for f64 {
    const SQL_TYPE: SqlType = SqlType::Real;

    #[inline]
    fn to_cell(&self) -> ValueRef<'_> {
        ValueRef::Real(*self)
    }
}

impl FromCell for f64 {
    fn from_cell(cell: ValueRef) -> Self {
        if let ValueRef::Real(number) = cell { number } else { 0.0 }
    }
}

macro_rules! integer_cells {
    ($($type:ty),+) => {$(
        impl ToCell for $type {
            const SQL_TYPE: SqlType = SqlType::Integer;

            #[inline]
            fn to_cell(&self) -> ValueRef<'_> {
                ValueRef::Integer(*self as i64)
            }
        }
    )+};
}

integer_cells!(bool, u32, usize, i64);

impl FromCell for i64 {
    fn from_cell(cell: ValueRef) -> Self {
        if let ValueRef::Integer(number) = cell { number } else { 0 }
    }
}

impl FromCell for bool {
    fn from_cell(cell: ValueRef) -> Self {
        i64::from_cell(cell) != 0
    }
}

impl FromCell for u32 {
    fn from_cell(cell: ValueRef) -> Self {
        i64::from_cell(cell).try_into().unwrap_or_default()
    }
}

impl FromCell for usize {
    fn from_cell(cell: ValueRef) -> Self {
        i64::from_cell(cell).try_into().unwrap_or_default()
    }
}

/// The outputs that a caller reads. A function may leave the others empty.
#[derive(Debug, Clone, Copy)]
pub struct UsedOutputs(u64);

impl UsedOutputs {
    /// For a caller that wants whole rows.
    pub const ALL: Self = Self(u64::MAX);

    /// Bit `n` stands for output `n`, and the last bit for all outputs from there on, as in SQLite's `colUsed`.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// `output` is a position, such as `Piece::text` for the field `text` of the row `Piece`.
    #[inline]
    pub fn has(self, output: usize) -> bool {
        self.0 >> output.min(63) & 1 == 1
    }
}
