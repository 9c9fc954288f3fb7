//! What a condition would cost. The unit is the handing of one row to SQLite, some 40 nanoseconds.

use super::select::{Access, Test};
use super::view::View;
use crate::declare::{ColumnId, Encoding, Source, SqlType};
use crate::error::Result;
use crate::value::Value;

/// Comparing one row's code.
pub const CODE_COST: f64 = 0.1;
/// For each row of another table through which a looked-up column is searched or sorted.
pub const DETOUR_COST: f64 = 0.3;
const DECODE_COST: f64 = 2.0;
const COMPUTE_COST: f64 = 8.0;
/// Making the values of the rows that another column's index finds: for a method's key, those of its module.
const NARROW_COST: f64 = 2500.0;

/// Up to this many rows of another table are counted one by one. For more, the average will do.
const MOST_COUNTED_TARGETS: u64 = 16;
/// How many values of a column with no statistics are read to learn how far they spread.
const SAMPLES: u32 = 4;

/// A condition on a column, before its values are known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Term {
    /// The column that it tests.
    pub column: ColumnId,
    /// What kind of [`Test`] it will be.
    pub shape: Shape,
    /// Compares without case even if the column does not. No index of the file serves that.
    pub ignores_case: bool,
    /// Whether every row that is found must pass. If not, the caller checks them, and the term only saves it work.
    pub is_required: bool,
}

/// The kinds of [`Test`] that differ in cost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// One value, which may be NULL.
    Equal,
    /// A pattern.
    Like,
    /// Only NULL.
    Null,
    /// All but NULL.
    NotNull,
    /// A lower or an upper bound.
    OneBound,
    /// Both bounds.
    Between,
}

/// The work of one search by one term.
#[derive(Debug, Clone, Copy)]
pub struct Estimate {
    /// About how many rows pass.
    pub rows: f64,
    /// The cost of finding them, apart from handing them over.
    pub finding: f64,
}

impl View<'_> {
    /// How a search by the term would reach its rows.
    pub fn access_for(self, term: &Term) -> Access {
        let is_served = !term.ignores_case || self.table().is_caseless(term.column);
        if is_served { self.access(term.column) } else { Access::Evaluate }
    }

    /// Whether a row is held against the term by its code alone, which costs next to nothing.
    pub fn is_coded(self, term: &Term) -> bool {
        let source = self.table().column(term.column).source;
        matches!(source, Source::Stored(Encoding::Integer | Encoding::Dictionary, _))
            && term.shape != Shape::Like
            && self.access_for(term) != Access::Evaluate
    }

    /// Estimates a term. With its test, and an index, the rows are counted instead of guessed.
    pub fn estimate(self, term: &Term, test: Option<&Test>) -> Result<Estimate> {
        let Term { column, shape, .. } = *term;
        let total = self.len() as f64;
        let access = self.access_for(term);
        let distinct = self.guess_distinct(column)?;
        let share = |distinct: f64| match shape {
            Shape::Equal => 1.0 / distinct,
            Shape::Like => 0.05,
            Shape::Null => 0.3,
            Shape::NotNull => 0.7,
            Shape::Between => 0.06,
            Shape::OneBound => 0.25,
        };
        let counted = match (access, shape, test) {
            (Access::Index, _, Some(test)) => self.count(column, test)?,
            (Access::Index, Shape::Null, _) => self.count(column, &Test::Null)?,
            (Access::Index, Shape::NotNull, _) => self.count(column, &Test::NOT_NULL)?,
            _ => None,
        };
        let rows = match counted {
            Some(rows) => rows as f64,
            None => self.count(column, &Test::NOT_NULL)?.map_or(total, |rows| rows as f64) * share(distinct),
        };
        let detour = self.detour(column).map_or(0.0, |(rows, values)| {
            rows as f64 * share(values.map_or(distinct, |count| count as f64).max(1.0)) * DETOUR_COST
        });
        let finding = match (access, shape) {
            (Access::Index, Shape::Like) => distinct * CODE_COST * 4.0 + detour,
            // Two bounds are usually a prefix, which few rows have.
            (Access::Index, Shape::Null | Shape::Between) => 0.0,
            (Access::Index, _) => detour,
            (Access::Narrow, Shape::Equal) => NARROW_COST.min(total),
            (Access::Narrow, Shape::OneBound | Shape::Between) => rows * DECODE_COST,
            (Access::Scan, _) => total * CODE_COST,
            _ => total * self.reading_cost(column).max(DECODE_COST),
        };
        Ok(Estimate { rows, finding })
    }

    /// The cost of making one value of a column.
    pub(super) fn reading_cost(self, column: ColumnId) -> f64 {
        match self.table().origin(column).source {
            Source::Stored(Encoding::Integer | Encoding::Hundredths, _) => CODE_COST,
            Source::Stored(Encoding::Dictionary, _) => DECODE_COST,
            _ => COMPUTE_COST,
        }
    }

    /// About how many rows pass a test, if an index can say so without reading them. Dead rows count too.
    pub(super) fn count(self, column: ColumnId, test: &Test) -> Result<Option<u64>> {
        if matches!(test, Test::Like(_)) || self.access(column) != Access::Index {
            return Ok(None);
        }
        let Some((key, table, there)) = self.table().via(column) else {
            return self.parts().map(|part| part.count(column, test)).sum::<Result<u64>>().map(Some);
        };
        let by_key = |test: &Test| self.count(key, test).map(Option::unwrap_or_default);
        let target = self.snapshot.table(table)?;
        let targets = target.count(there, test)?.unwrap_or_default();
        let mut rows = if matches!(test, Test::Any | Test::Null) { by_key(&Test::Null)? } else { 0 };
        match target.data.id {
            Some(id) if targets <= MOST_COUNTED_TARGETS => {
                for row in target.select(there, test, None)? {
                    rows += by_key(&Test::Equal(Value::from(target.number(row?, id)?)))?;
                }
            }
            _ => rows += by_key(&Test::NOT_NULL)?.saturating_mul(targets) / target.len().max(1),
        }
        Ok(Some(rows))
    }

    /// At least 1. Whole numbers are taken to fill their range, and computed text to be nearly all different.
    fn guess_distinct(self, column: ColumnId) -> Result<f64> {
        let guess = match (self.distinct(column), self.table().column(column).source, self.parts().next()) {
            (Some(count), ..) => count,
            (_, Source::Stored(Encoding::Integer, _), Some(part)) => {
                let mut codes = (0..SAMPLES).map(|sample| part.code(column, part.rows / SAMPLES * sample));
                codes.try_fold(2, |most, code| code.map(|code| code.max(most)))?
            }
            _ if self.table().sql_type(column) == SqlType::Text => self.len() / 4,
            _ => 10,
        };
        Ok(guess.min(self.len()).max(1) as f64)
    }
}
