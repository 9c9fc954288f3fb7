//! The cells of one column, gathered for one group of rows.

use std::mem::take;
use std::ops::Range;

use anyhow::{Result, bail};
use parquet::basic::{LogicalType, Repetition, Type as PhysicalType};
use parquet::data_type::{ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::file::writer::SerializedColumnWriter;
use parquet::schema::types::Type;
use rusqlite::types::ValueRef;

pub struct Column<'a> {
    name: &'a str,
    /// Parquet's definition levels: 1 for a row that has a value, and 0 for NULL.
    levels: Vec<i16>,
    /// The cells that are not NULL.
    values: Values,
}

enum Values {
    Integers(Vec<i64>),
    Reals(Vec<f64>),
    /// Each span is one cell's part of `bytes`. Equal cells in a row share one, as the paths of one file's rows do.
    Texts {
        bytes: Vec<u8>,
        spans: Vec<Range<usize>>,
    },
}

impl<'a> Column<'a> {
    /// A column with no declared type is text.
    pub fn new(name: &'a str, sql_type: &str) -> Self {
        let values = match sql_type {
            "INTEGER" => Values::Integers(Vec::new()),
            "REAL" => Values::Reals(Vec::new()),
            _ => Values::Texts { bytes: Vec::new(), spans: Vec::new() },
        };
        Self { name, levels: Vec::new(), values }
    }

    /// Its entry in the file's schema.
    pub fn field(&self) -> Result<Type> {
        let (physical, logical) = match self.values {
            Values::Integers(_) => (PhysicalType::INT64, None),
            Values::Reals(_) => (PhysicalType::DOUBLE, None),
            Values::Texts { .. } => (PhysicalType::BYTE_ARRAY, Some(LogicalType::String)),
        };
        let builder = Type::primitive_type_builder(self.name, physical);
        Ok(builder.with_logical_type(logical).with_repetition(Repetition::OPTIONAL).build()?)
    }

    pub fn push(&mut self, cell: ValueRef) -> Result<()> {
        self.levels.push(i16::from(cell != ValueRef::Null));
        match (&mut self.values, cell) {
            (_, ValueRef::Null) => {}
            (Values::Integers(numbers), ValueRef::Integer(number)) => numbers.push(number),
            (Values::Reals(numbers), ValueRef::Real(number)) => numbers.push(number),
            (Values::Texts { bytes, spans }, ValueRef::Text(text)) => match spans.last() {
                Some(last) if bytes[last.clone()] == *text => spans.push(last.clone()),
                _ => {
                    spans.push(bytes.len()..bytes.len() + text.len());
                    bytes.extend_from_slice(text);
                }
            },
            _ => bail!("its column `{}` holds a value of the type {}. Rebuild the index", self.name, cell.data_type()),
        }
        Ok(())
    }

    /// The memory that its texts take.
    pub fn text_bytes(&self) -> usize {
        if let Values::Texts { bytes, .. } = &self.values { bytes.len() } else { 0 }
    }

    /// Writes the cells, and leaves the column empty.
    pub fn drain_into(&mut self, chunk: &mut SerializedColumnWriter) -> Result<()> {
        let levels = take(&mut self.levels);
        match &mut self.values {
            Values::Integers(numbers) => chunk.typed::<Int64Type>().write_batch(&take(numbers), Some(&levels), None),
            Values::Reals(numbers) => chunk.typed::<DoubleType>().write_batch(&take(numbers), Some(&levels), None),
            Values::Texts { bytes, spans } => {
                let all = ByteArray::from(take(bytes));
                let texts: Vec<_> = spans.drain(..).map(|span| all.slice(span.start, span.len())).collect();
                chunk.typed::<ByteArrayType>().write_batch(&texts, Some(&levels), None)
            }
        }?;
        Ok(())
    }
}
