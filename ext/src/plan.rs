//! Chooses how to read a table for a statement.
//!
//! A plan only narrows: it yields at least the rows that pass, and SQLite checks each one itself. So a
//! value whose comparison depends on SQLite's conversions widens the test, and can never lose a row.

use std::fmt::Write;
use std::ops::Bound;
use std::sync::Arc;

use gyrfalcon_store::{Access, ColumnId, Direction, Joined, Result, Rows, SqlType, Table, Test, Value, View};
use gyrfalcon_text::Like;

/// `ORDER BY a, b` takes `a` from an index, and sorts the rows that share an `a` in memory. A table with more rows
/// than this is left to SQLite's sorter, which can spill to disk.
const MOST_ROWS_TO_SORT: f64 = 1e6;

/// The costs of touching a row, relative to handing one to SQLite.
const CODE_COST: f64 = 0.1;
const EVALUATE_COST: f64 = 2.0;
const SEEK_COST: f64 = 3.0;
/// For each row of another table through which a looked-up column is searched or sorted.
const DETOUR_COST: f64 = 0.3;
/// About what it costs SQLite to set a sorter up.
const SMALL_COST: f64 = 50.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Equal,
    Is,
    IsNull,
    IsNotNull,
    Like,
    Above,
    AtLeast,
    Below,
    AtMost,
}

/// A usable term of the `WHERE` clause.
#[derive(Clone, Copy)]
pub(crate) struct Constraint {
    /// Its number in SQLite's list.
    pub position: usize,
    pub column: ColumnId,
    pub operator: Operator,
    /// Whether it compares as `bsl` or as BINARY; `None` for any other collation.
    pub is_caseless: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Plan {
    /// One operator, or a lower and an upper bound. Their values arrive in this order.
    filter: Option<(ColumnId, Vec<Operator>)>,
    order: Vec<(ColumnId, Direction)>,
}

pub(crate) struct Choice {
    pub plan: Plan,
    /// The constraints whose values the plan takes.
    pub positions: Vec<usize>,
    pub rows: f64,
    pub cost: f64,
}

/// The rows of a plan.
pub(crate) enum Found<'s> {
    Rows(Rows<'s>),
    /// The rows of `column = number`. When SQLite reads that column to check a row, it gets the number with no look-up.
    WithKnownValue(Rows<'s>, ColumnId, i64),
    Joined(Box<Joined<'s>>),
}

impl Found<'_> {
    pub fn nothing() -> Self {
        Self::Rows(Box::new(std::iter::empty()))
    }
}

impl Operator {
    fn is_lower(self) -> bool {
        matches!(self, Self::Above | Self::AtLeast)
    }

    fn is_upper(self) -> bool {
        matches!(self, Self::Below | Self::AtMost)
    }

    fn as_sql(self) -> &'static str {
        match self {
            Self::Equal => "=?",
            Self::Is => " IS ?",
            Self::IsNull => " IS NULL",
            Self::IsNotNull => " NOT NULL",
            Self::Like => " LIKE ?",
            Self::Above => ">?",
            Self::AtLeast => ">=?",
            Self::Below => "<?",
            Self::AtMost => "<=?",
        }
    }
}

impl Constraint {
    /// Whether the table can apply the term without losing a row that its collation would let pass.
    fn fits(&self, table: &Table) -> bool {
        let is_text = table.sql_type(self.column) == SqlType::Text;
        let is_caseless = table.is_caseless(self.column);
        match self.operator {
            Operator::IsNull | Operator::IsNotNull => true,
            Operator::Like => is_text,
            _ if !is_text => true,
            // SQLite does not say whether it will compare as numbers, where `01` equals 1. For `IN` it would not even
            // check our rows in that way.
            _ if table.may_spell_numbers(self.column) => false,
            // What is equal byte by byte is equal without case too.
            Operator::Equal | Operator::Is => self.is_caseless.is_some_and(|asked| is_caseless || !asked),
            _ => self.is_caseless == Some(is_caseless),
        }
    }
}

/// The cheapest plan, counting the cost of a sort if it leaves one to SQLite.
pub(crate) fn choose(view: View, constraints: &[Constraint], order: &[(ColumnId, Direction)]) -> Choice {
    let total = view.len() as f64;
    let fitting = || constraints.iter().filter(|constraint| constraint.fits(view.table()));
    let scan = Choice { plan: Plan::default(), positions: Vec::new(), rows: total, cost: total + SEEK_COST };
    let filtered = fitting().map(|first| {
        let is_partner = |other: &&Constraint| {
            first.operator.is_lower() && other.operator.is_upper() && other.column == first.column
        };
        filter_by(view, first, fitting().find(is_partner))
    });
    let can_order = order.first().is_some_and(|&(first, _)| view.access(first) == Access::Index)
        && (order.len() == 1
            || total <= MOST_ROWS_TO_SORT && order.iter().all(|&(column, _)| view.access(column) != Access::Evaluate));
    let with_order = |mut choice: Choice| {
        let mut sorting_cost = if order.is_empty() { 0.0 } else { choice.rows * (choice.rows + 2.0).log2() / 4.0 };
        let by_index = match &choice.plan.filter {
            _ if !can_order => None,
            Some((column, _)) => (*column == order[0].0).then_some(0.0),
            None => Some(view.detour(order[0].0).map_or(0.0, |(rows, _)| rows as f64 * DETOUR_COST)),
        };
        if let Some(cost) = by_index.filter(|&cost| cost <= sorting_cost + SMALL_COST) {
            choice.plan.order = order.to_vec();
            choice.cost += cost;
            sorting_cost = 0.0;
        }
        (choice.cost + sorting_cost, choice)
    };
    let cheaper = |best: (f64, Choice), next: (f64, Choice)| if next.0 < best.0 { next } else { best };
    let (_, cheapest) = filtered.map(with_order).fold(with_order(scan), cheaper);
    cheapest
}

fn filter_by(view: View, first: &Constraint, upper: Option<&Constraint>) -> Choice {
    let total = view.len() as f64;
    let access = view.access(first.column);
    let guess = if access == Access::Narrow { total / 4.0 } else { 10.0 };
    let distinct = view.distinct(first.column).map_or(guess, |count| count as f64).max(1.0);
    let share = |distinct: f64| match first.operator {
        Operator::Equal | Operator::Is => 1.0 / distinct,
        Operator::Like => 0.05,
        Operator::IsNull => 0.3,
        Operator::IsNotNull => 0.7,
        _ if upper.is_some() => 0.06,
        _ => 0.25,
    };
    let rows = total * share(distinct);
    let detour = view.detour(first.column).map_or(0.0, |(rows, values)| {
        rows as f64 * share(values.map_or(guess, |count| count as f64).max(1.0)) * DETOUR_COST
    });
    let finding = match (access, first.operator) {
        (Access::Index, Operator::Like) => distinct * CODE_COST * 4.0 + detour,
        (Access::Index, Operator::IsNull) => 0.0,
        // Two bounds are usually a prefix, which few rows have.
        (Access::Index, _) if upper.is_some() => 0.0,
        (Access::Index, _) => detour,
        (Access::Narrow, Operator::Equal | Operator::Is) => 50.0,
        (Access::Narrow, operator) if operator.is_lower() || operator.is_upper() => rows * EVALUATE_COST,
        (Access::Scan, _) => total * CODE_COST,
        _ => total * EVALUATE_COST,
    };
    let used = || [first].into_iter().chain(upper);
    Choice {
        plan: Plan { filter: Some((first.column, used().map(|each| each.operator).collect())), order: Vec::new() },
        positions: used().map(|each| each.position).collect(),
        rows,
        cost: SEEK_COST + finding + rows,
    }
}

impl Plan {
    /// Whether SQLite need not check the filter: a test for NULL involves no conversion.
    pub fn is_exact(&self) -> bool {
        self.filter
            .as_ref()
            .is_some_and(|(_, operators)| matches!(operators[..], [Operator::IsNull | Operator::IsNotNull]))
    }

    pub fn is_ordered(&self) -> bool {
        !self.order.is_empty()
    }

    /// What `EXPLAIN QUERY PLAN` shows: `search callee=?`, `scan order by complexity desc`.
    pub fn name(&self, view: View) -> String {
        let name_of = |column| view.table().column(column).name();
        let mut name = String::from("scan");
        if let Some((column, operators)) = &self.filter {
            let terms: Vec<_> =
                operators.iter().map(|operator| format!("{}{}", name_of(*column), operator.as_sql())).collect();
            name = format!(
                "{} {}",
                if view.access(*column) >= Access::Narrow { "search" } else { "filter" },
                terms.join(" and ")
            );
        }
        for (at, &(column, direction)) in self.order.iter().enumerate() {
            let separator = if at == 0 { " order by" } else { "," };
            let suffix = if direction == Direction::Descending { " desc" } else { "" };
            let _ = write!(name, "{separator} {}{suffix}", name_of(column));
        }
        name
    }

    /// `None` among the values is one that we cannot compare: a blob, or text that is not UTF-8.
    pub fn run<'s>(&self, view: View<'s>, values: impl Iterator<Item = Option<Value>>) -> Result<Found<'s>> {
        let (column, test) = match (&self.filter, self.order.first()) {
            (Some((column, operators)), _) => match test(view.table().sql_type(*column), operators, values) {
                Some(test) => (*column, test),
                None => return Ok(Found::nothing()),
            },
            (None, Some((column, _))) => (*column, Test::Any),
            (None, None) => return Ok(Found::Rows(view.scan())),
        };
        let direction = self.order.first().map(|(_, direction)| *direction);
        if let [_, further @ ..] = &self.order[..]
            && !further.is_empty()
        {
            return view.then_by(view.select(column, &test, direction)?, column, further).map(Found::Rows);
        }
        Ok(match (view.join(column, &test, direction)?, &test, view.table().sql_type(column)) {
            (Some(joined), ..) => Found::Joined(Box::new(joined)),
            (_, &Test::Equal(Value::Integer(number)), SqlType::Integer) => {
                Found::WithKnownValue(view.select(column, &test, direction)?, column, number)
            }
            _ => Found::Rows(view.select(column, &test, direction)?),
        })
    }
}

/// The test for a filter's values, or `None` if no row can pass.
fn test(sql_type: SqlType, operators: &[Operator], mut values: impl Iterator<Item = Option<Value>>) -> Option<Test> {
    let mut low = Bound::Unbounded;
    let mut high = Bound::Unbounded;
    for &operator in operators {
        let given = values.next().flatten();
        let value = match (given, operator) {
            (Some(Value::Null), Operator::Is) | (_, Operator::IsNull) => return Some(Test::Null),
            (_, Operator::IsNotNull) => continue,
            (Some(Value::Null), _) => return None,
            (Some(Value::Text(text)), Operator::Equal | Operator::Is) if sql_type != SqlType::Text => {
                match text.parse() {
                    Ok(number) => Value::Integer(number),
                    Err(_) => continue,
                }
            }
            (Some(value), _) if matches!(value, Value::Text(_)) == (sql_type == SqlType::Text) => value,
            _ => continue,
        };
        match operator {
            Operator::Like => {
                return Like::new(value.as_text()?.split('\0').next()?, None).map(|like| Test::Like(Arc::new(like)));
            }
            Operator::Above => low = Bound::Excluded(value),
            Operator::AtLeast => low = Bound::Included(value),
            Operator::Below => high = Bound::Excluded(value),
            Operator::AtMost => high = Bound::Included(value),
            _ => return Some(Test::Equal(value)),
        }
    }
    Some(Test::Range(low, high))
}
