//! Puts SQLite's question about a statement to the planner, and writes the answer back.

use std::ffi::c_int;

use gyrfalcon_store::{ColumnId, Direction, Function, Order, Result, View};
use rusqlite::vtab::{DistinctMode, IndexConstraint, IndexConstraintOp, IndexInfo, OrderBy};

#[cfg(feature = "loadable")]
use super::host::describes_statements;
use super::values::from_sql;
use crate::call::Call;
use crate::offers::{FUNCTION_ROWS, Offers};
use crate::plan::{Collation, Constraint, Operand, Operator, Plan, choose};

/// SQLite says of only so many constraints whether they are an `IN`.
const MOST_DESCRIBED: usize = 32;

/// `columns` maps SQL's positions to the table's.
pub fn plan_table(info: &mut IndexInfo, view: View, columns: &[ColumnId]) -> Result<Plan> {
    let column_at = |position: c_int| columns.get(usize::try_from(position).ok()?).copied();
    let usable = info.constraints().enumerate().filter(|(_, term)| term.is_usable());
    let constraints: Vec<_> = usable
        .filter_map(|(position, term)| {
            Some(Constraint {
                position,
                column: column_at(term.column())?,
                operator: operator(&term)?,
                collation: collation(info, position),
                operand: operand(info, position),
            })
        })
        .collect();
    let order: Option<Vec<_>> =
        info.order_bys().map(|term| Some((column_at(term.column())?, direction(&term)))).collect();

    let choice = choose(view, &constraints, &order.unwrap_or_default(), is_grouping(info))?;
    ask_for_values(info, &choice.positions);
    describe(info, &choice.plan.name(view), choice.rows, choice.cost);
    info.set_order_by_consumed(choice.plan.order != Order::Any);
    Ok(choice.plan)
}

/// The number of the offer; `None` if an argument comes from a table that this join order has not reached yet.
pub fn plan_call(info: &mut IndexInfo, function: &Function, offers: &mut Offers) -> Option<usize> {
    let mut call = Call::new(info.col_used());
    let mut positions = Vec::new();
    for argument in 0..function.arguments.len() {
        let column = (function.outputs.len() + argument) as c_int;
        let gives_it = |term: &IndexConstraint| term.column() == column && operator(term) == Some(Operator::Equal);
        match info.constraints().position(|term| gives_it(&term) && term.is_usable()) {
            Some(position) => {
                call.give(argument);
                positions.push((position, true));
            }
            None if info.constraints().any(|term| gives_it(&term)) => return None,
            None => {}
        }
    }
    let (number, cost) = offers.add_call(call, function);
    ask_for_values(info, &positions);
    describe(info, &format!("call {}", function.name), FUNCTION_ROWS, cost);
    Some(number)
}

/// Has the values of the constraints at these positions passed to the cursor, in this order. With each is whether
/// SQLite need not check it.
fn ask_for_values(info: &mut IndexInfo, positions: &[(usize, bool)]) {
    for (&(position, is_checked_by_us), number) in positions.iter().zip(1..) {
        let mut usage = info.constraint_usage(position);
        usage.set_argv_index(number);
        usage.set_omit(is_checked_by_us);
    }
}

fn describe(info: &mut IndexInfo, name: &str, rows: f64, cost: f64) {
    info.set_idx_str(name);
    info.set_estimated_rows(rows.ceil().max(1.0) as i64);
    info.set_estimated_cost(cost);
}

fn collation(info: &IndexInfo, position: usize) -> Collation {
    let known = [("BINARY", Collation::Binary), ("NOCASE", Collation::NoCase), ("bsl", Collation::Bsl)];
    let asked = info.collation(position).unwrap_or_default();
    known.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(asked)).map_or(Collation::Other, |(_, known)| known)
}

fn operand(info: &IndexInfo, position: usize) -> Operand {
    if !describes_statements() {
        return Operand::Untold;
    }
    match (info.is_in_constraint(position), info.rhs_value(position)) {
        (Ok(true), _) => Operand::List,
        (_, Ok(Some(value))) => Operand::Constant(from_sql(value)),
        (Ok(false), Ok(None)) if position < MOST_DESCRIBED => Operand::Varying,
        _ => Operand::Untold,
    }
}

/// Whether the order is asked for by a `GROUP BY` or a `DISTINCT`, which read every row.
fn is_grouping(info: &IndexInfo) -> bool {
    describes_statements() && matches!(info.distinct(), DistinctMode::Grouped | DistinctMode::Distinct)
}

#[cfg(not(feature = "loadable"))]
fn describes_statements() -> bool {
    true
}

fn direction(term: &OrderBy) -> Direction {
    if term.is_order_by_desc() { Direction::Descending } else { Direction::Ascending }
}

/// `!=` is never taken: it arrives labelled BINARY whatever its collation is.
fn operator(term: &IndexConstraint) -> Option<Operator> {
    Some(match term.operator() {
        IndexConstraintOp::SQLITE_INDEX_CONSTRAINT_EQ => Operator::Equal,
        IndexConstraintOp::SQLITE_INDEX_CONSTRAINT_IS => Operator::Is,
        IndexConstraintOp::SQLITE_INDEX_CONSTRAINT_ISNULL => Operator::IsNull,
        IndexConstraintOp::SQLITE_INDEX_CONSTRAINT_ISNOTNULL => Operator::IsNotNull,
        IndexConstraintOp::SQLITE_INDEX_CONSTRAINT_LIKE => Operator::Like,
        IndexConstraintOp::SQLITE_INDEX_CONSTRAINT_GT => Operator::Above,
        IndexConstraintOp::SQLITE_INDEX_CONSTRAINT_GE => Operator::AtLeast,
        IndexConstraintOp::SQLITE_INDEX_CONSTRAINT_LT => Operator::Below,
        IndexConstraintOp::SQLITE_INDEX_CONSTRAINT_LE => Operator::AtMost,
        _ => return None,
    })
}
