//! The three ways in which a table function returns its rows: a `Vec`, a [`RowStream`] or [`LazyRows`].

use std::marker::PhantomData;

use super::output::{FromRecord, OutputRow};
use super::{RecordSource, Records};
use crate::error::Result;
use crate::memory::Held;
use crate::value::ValueRef;

/// Rows of the type `R` that can be handed to SQL.
pub trait IntoRecords<'s, R> {
    /// Fails if the rows take more memory than the limit allows.
    fn into_records(self) -> Result<Records<'s>>;
}

impl<'s, R: OutputRow + 's> IntoRecords<'s, R> for Vec<R> {
    fn into_records(self) -> Result<Records<'s>> {
        let held = Held::bytes(size_of_val(&*self) + self.iter().map(R::owned_bytes).sum::<usize>())?;
        Ok(Box::new(TypedRecords { rows: self.into_iter().map(Ok), row: None, _held: held }))
    }
}

/// Rows that are made one at a time, for a function whose caller may read only the first few.
pub struct RowStream<'s, R> {
    rows: Box<dyn Iterator<Item = Result<R>> + 's>,
    held: Held,
}

impl<'s, R> RowStream<'s, R> {
    /// `held` counts the memory that the rows are made from.
    pub fn new(rows: impl Iterator<Item = Result<R>> + 's, held: Held) -> Self {
        Self { rows: Box::new(rows), held }
    }
}

impl<R> Iterator for RowStream<'_, R> {
    type Item = Result<R>;

    fn next(&mut self) -> Option<Result<R>> {
        self.rows.next()
    }
}

impl<'s, R: OutputRow + 's> IntoRecords<'s, R> for RowStream<'s, R> {
    fn into_records(self) -> Result<Records<'s>> {
        Ok(Box::new(TypedRecords { rows: self.rows, row: None, _held: self.held }))
    }
}

/// Rows whose cells are made one at a time, for a function with very many rows or with costly cells.
///
/// SQL asks the source for just the cells that it needs. Iterating asks for all of them, and gives whole rows.
pub struct LazyRows<'s, R> {
    source: Records<'s>,
    row: PhantomData<R>,
}

impl<'s, R> LazyRows<'s, R> {
    /// The source's outputs are the fields of `R`.
    pub fn new(source: impl RecordSource + 's) -> Self {
        Self { source: Box::new(source), row: PhantomData }
    }
}

impl<R: FromRecord> Iterator for LazyRows<'_, R> {
    type Item = Result<R>;

    fn next(&mut self) -> Option<Result<R>> {
        match self.source.advance() {
            Ok(true) => Some(R::from_record(&mut *self.source)),
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        }
    }
}

impl<'s, R> IntoRecords<'s, R> for LazyRows<'s, R> {
    fn into_records(self) -> Result<Records<'s>> {
        Ok(self.source)
    }
}

struct TypedRecords<I, R> {
    rows: I,
    row: Option<R>,
    _held: Held,
}

impl<I: Iterator<Item = Result<R>>, R: OutputRow> RecordSource for TypedRecords<I, R> {
    fn advance(&mut self) -> Result<bool> {
        self.row = self.rows.next().transpose()?;
        Ok(self.row.is_some())
    }

    fn cell(&mut self, output: usize) -> Result<ValueRef<'_>> {
        Ok(self.row.as_ref().map_or(ValueRef::Null, |row| row.cell(output)))
    }
}
