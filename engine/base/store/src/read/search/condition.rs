//! One term of a search, with the test that it has in the current run.

use std::ops::Range;

use crate::column::packed::Unpacker;
use crate::declare::SqlType;
use crate::error::Result;
use crate::read::adjacent::Adjacency;
use crate::read::estimate::{Estimate, Shape, Term};
use crate::read::select::{Access, Test};
use crate::read::view::{Row, View};
use crate::value::Value;

/// Looking a text up in a dictionary costs about as much as leaving this many rows to the caller.
const ROWS_WORTH_A_LOOKUP: usize = 8;

pub(super) struct Condition<'s> {
    view: View<'s>,
    pub term: Term,
    pub test: Test,
    pub access: Access,
    pub is_coded: bool,
    pub is_caseless: bool,
    sql_type: SqlType,
    /// For a stored, indexed column of whole numbers.
    pub lists: Option<Adjacency<'s>>,
    /// The codes that pass the test, by segment, as far as they were needed.
    passing: Vec<Option<Range<u64>>>,
    /// The segment of the last row that was tested, and its codes.
    codes: Option<(u32, Unpacker<'s>)>,
    /// How many rows the test was to be applied to.
    rows_seen: usize,
    /// The estimate for any test, and the number of rows that pass this one.
    guess: Option<Estimate>,
    counted: Option<Option<u64>>,
}

impl<'s> Condition<'s> {
    pub fn new(view: View<'s>, term: Term) -> Self {
        let access = view.access_for(&term);
        let is_coded = view.is_coded(&term);
        let sql_type = view.table().sql_type(term.column);
        let has_lists = is_coded && access == Access::Index && sql_type == SqlType::Integer;
        Self {
            view,
            term,
            test: Test::Any,
            access,
            is_coded,
            is_caseless: term.ignores_case || view.table().is_caseless(term.column),
            sql_type,
            lists: (has_lists && term.shape == Shape::Equal).then(|| Adjacency::new(view, term.column)),
            passing: Vec::new(),
            codes: None,
            rows_seen: 0,
            guess: None,
            counted: None,
        }
    }

    #[inline]
    pub fn set(&mut self, test: Test) {
        self.test = test;
        self.passing.clear();
        self.rows_seen = 0;
        self.counted = None;
    }

    /// Whether it treats case as its column does.
    pub fn compares_as_column(&self) -> bool {
        self.is_caseless == self.view.table().is_caseless(self.term.column)
    }

    /// The value of every row that passes, if the test leaves only one.
    #[inline]
    pub fn only_value(&self) -> Option<&Value> {
        match (&self.test, self.sql_type) {
            (Test::Equal(value @ Value::Integer(_)), SqlType::Integer) => Some(value),
            (Test::Equal(value @ Value::Text(_)), SqlType::Text) if !self.is_caseless => Some(value),
            _ => None,
        }
    }

    pub fn estimate(&mut self) -> Result<Estimate> {
        let guess = match self.guess {
            Some(guess) => guess,
            None => *self.guess.insert(self.view.estimate(&self.term, None)?),
        };
        let counted = match (self.counted, &mut self.lists, &self.test) {
            _ if self.access != Access::Index => None,
            (Some(counted), ..) => counted,
            (_, Some(lists), &Test::Equal(Value::Integer(number @ 0..))) => Some(lists.count(number as u64)?),
            _ => self.view.count(self.term.column, &self.test)?,
        };
        self.counted = Some(counted);
        Ok(counted.map_or(guess, |rows| Estimate { rows: rows as f64, finding: guess.finding.min(rows as f64) }))
    }

    /// Drops the rows whose codes do not pass. Unless the term is required, a few rows are not worth the trouble.
    pub fn keep_by_code(&mut self, rows: &mut Vec<Row>) -> Result<()> {
        self.rows_seen += rows.len();
        if self.sql_type == SqlType::Text && !self.term.is_required && self.rows_seen <= ROWS_WORTH_A_LOOKUP {
            return Ok(());
        }
        let mut kept = 0;
        let mut at = 0;
        while let Some(&first) = rows.get(at) {
            let passing = self.passing_in(first)?;
            let codes = match &mut self.codes {
                Some((segment, codes)) if *segment == first.segment => codes,
                other => &mut other.insert((first.segment, self.view.part(first).codes_of(self.term.column))).1,
            };
            while let Some(&row) = rows.get(at).filter(|row| row.segment == first.segment) {
                rows[kept] = row;
                kept += usize::from(passing.contains(&codes.get(row.index)?));
                at += 1;
            }
        }
        rows.truncate(kept);
        Ok(())
    }

    /// The codes that pass in a row's segment.
    #[inline]
    fn passing_in(&mut self, row: Row) -> Result<Range<u64>> {
        let segment = row.segment as usize;
        if self.passing.len() <= segment {
            self.passing.resize(segment + 1, None);
        }
        Ok(match &mut self.passing[segment] {
            Some(known) => known.clone(),
            unknown => unknown.insert(self.view.part(row).code_range(self.term.column, &self.test)?).clone(),
        })
    }
}
