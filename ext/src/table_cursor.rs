//! Walks the rows of a table by one plan, as often as the statement asks.

use gyrfalcon_store::{ColumnId, Result, Search, SqlType, Value, ValueRef, View};

use crate::plan::{Filter, Operator, Plan};

pub(crate) struct TableCursor<'s> {
    search: Search<'s>,
    filters: Vec<Given>,
    /// The columns, by their positions in SQL.
    columns: Box<[ColumnId]>,
    /// Whether the filters' last values found nothing. SQLite may ask the same `EXISTS` for each row of another table.
    is_known_empty: bool,
}

/// A filter with its values in the last run. While they stay the same, the search keeps what it has learnt of them.
struct Given {
    filter: Filter,
    values: [Option<Value>; 2],
    /// Whether any row can pass; `None` if the search's test was not made from these values.
    is_possible: Option<bool>,
}

impl<'s> TableCursor<'s> {
    pub fn new(view: View<'s>, plan: &Plan, columns: &[ColumnId]) -> Self {
        let terms: Vec<_> = plan.filters.iter().map(|filter| filter.term).collect();
        let filters = plan.filters.iter().map(|&filter| Given { filter, values: [None, None], is_possible: None });
        Self {
            search: view.search(&terms, &plan.order),
            filters: filters.collect(),
            columns: columns.into(),
            is_known_empty: false,
        }
    }

    /// Moves to the first row. `None` among the values is a blob, or text that is not UTF-8.
    #[inline]
    pub fn start(&mut self, mut values: impl Iterator<Item = Option<Value>>) -> Result<()> {
        let first = values.next().flatten();
        if let ([only], Some(Value::Integer(number))) = (&mut self.filters[..], &first)
            && matches!(only.filter, Filter { operator: Operator::Equal, sql_type: SqlType::Integer, .. })
        {
            only.is_possible = None;
            return self.search.start_with_number(*number);
        }
        self.start_with_values([first].into_iter().chain(values))
    }

    #[inline(never)]
    fn start_with_values(&mut self, mut values: impl Iterator<Item = Option<Value>>) -> Result<()> {
        let mut is_possible = true;
        for (at, given) in self.filters.iter_mut().enumerate() {
            let new = [values.next().flatten(), given.filter.upper.and_then(|_| values.next().flatten())];
            if given.is_possible.is_none() || given.values != new {
                let test = given.filter.test(&new);
                given.is_possible = Some(test.is_some());
                given.values = new;
                self.is_known_empty = false;
                test.into_iter().for_each(|test| self.search.set(at, test));
            }
            is_possible &= given.is_possible == Some(true);
        }
        if !is_possible || self.is_known_empty {
            self.search.stop();
            return Ok(());
        }
        self.search.start()?;
        self.is_known_empty = self.search.row().is_none();
        Ok(())
    }

    #[inline]
    pub fn advance(&mut self) -> Result<()> {
        self.search.advance()
    }

    /// The row's identity within its table; `None` past the last row.
    #[inline]
    pub fn rowid(&self) -> Option<i64> {
        self.search.row().map(|row| i64::from(row.segment) << 32 | i64::from(row.index))
    }

    #[inline(always)]
    pub fn value(&mut self, position: usize) -> Result<ValueRef<'_>> {
        let Some(&column) = self.columns.get(position) else { return Ok(ValueRef::Null) };
        self.search.value(column)
    }
}
