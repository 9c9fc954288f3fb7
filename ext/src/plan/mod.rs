//! How a table is read for a statement.
//!
//! A plan narrows: it yields at least the rows that pass, and SQLite checks each one itself. So a value whose
//! comparison depends on SQLite's conversions widens the test, and can never lose a row. Only the tests that no
//! conversion leaves in doubt, those for NULL and those of whole numbers, are not checked again.

mod choose;
mod filter;

use std::fmt::Write;

use gyrfalcon_store::{Access, Direction, Order, View};

pub(crate) use self::choose::{Collation, Constraint, Operand, choose};
pub(crate) use self::filter::{Filter, Operator};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Plan {
    /// The most promising comes first. Their values arrive in this order.
    pub filters: Vec<Filter>,
    pub order: Order,
}

impl Plan {
    /// What `EXPLAIN QUERY PLAN` shows: `search callee=?`, `scan order by complexity desc`.
    pub fn name(&self, view: View) -> String {
        let name_of = |column| view.table().column(column).name();
        let mut name = String::from(match self.filters.first() {
            None => "scan",
            Some(first) if view.access_for(&first.term) >= Access::Narrow => "search",
            Some(_) => "filter",
        });
        let terms = self.filters.iter().flat_map(|filter| filter.operators().map(|each| (filter.term.column, each)));
        for (at, (column, operator)) in terms.enumerate() {
            let separator = if at == 0 { "" } else { " and" };
            let _ = write!(name, "{separator} {}{}", name_of(column), operator.as_sql());
        }
        match &self.order {
            Order::Any => {}
            Order::Indexed(columns) => {
                for (at, &(column, direction)) in columns.iter().enumerate() {
                    let separator = if at == 0 { " order by" } else { "," };
                    let suffix = if direction == Direction::Descending { " desc" } else { "" };
                    let _ = write!(name, "{separator} {}{suffix}", name_of(column));
                }
            }
            Order::Sorted(column) => {
                let _ = write!(name, " sort by {}", name_of(*column));
            }
        }
        name
    }
}
