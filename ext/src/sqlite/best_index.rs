//! Puts SQLite's question about a statement to the planner, and writes the answer back.

use std::ffi::c_int;

use gyrfalcon_store::{ColumnId, Direction, Function, View};
use rusqlite::vtab::{IndexConstraint, IndexConstraintOp, IndexInfo, OrderBy};

use crate::call::Call;
use crate::plan::{Constraint, Operator, Plan, choose};

/// A function's rows are not known before it runs; this makes it the outer loop of a join.
const FUNCTION_ROWS: f64 = 20.0;
const MISSING_ARGUMENT_COST: f64 = 1e12;
/// For a call that reads an argument and does not give it. The branches of an `OR` may give it, and must then win.
const UNGIVEN_ARGUMENT_COST: f64 = 1e6;

/// `columns` maps SQL's positions to the table's.
pub fn plan_table(info: &mut IndexInfo, view: View, columns: &[ColumnId]) -> Plan {
    let column_at = |position: c_int| columns.get(usize::try_from(position).ok()?).copied();
    let usable = info.constraints().enumerate().filter(|(_, term)| term.is_usable());
    let constraints: Vec<_> = usable
        .filter_map(|(position, term)| {
            let column = column_at(term.column())?;
            Some(Constraint { position, column, operator: operator(&term)?, is_caseless: is_caseless(info, position) })
        })
        .collect();
    let order: Option<Vec<_>> =
        info.order_bys().map(|term| Some((column_at(term.column())?, direction(&term)))).collect();

    let choice = choose(view, &constraints, &order.unwrap_or_default());
    ask_for_values(info, &choice.positions, choice.plan.is_exact());
    describe(info, &choice.plan.name(view), choice.rows, choice.cost);
    info.set_order_by_consumed(choice.plan.is_ordered());
    choice.plan
}

/// `None` if an argument comes from a table that this join order has not reached yet.
pub fn plan_call(info: &mut IndexInfo, function: &Function) -> Option<Call> {
    let mut call = Call::new(info.col_used());
    let mut positions = Vec::new();
    let mut cost = FUNCTION_ROWS;
    for argument in 0..function.arguments.len() {
        let column = (function.outputs.len() + argument) as c_int;
        let gives_it = |term: &IndexConstraint| term.column() == column && operator(term) == Some(Operator::Equal);
        match info.constraints().position(|term| gives_it(&term) && term.is_usable()) {
            Some(position) => {
                call.give(argument);
                positions.push(position);
            }
            None if info.constraints().any(|term| gives_it(&term)) => return None,
            None if info.col_used() >> column.min(63) & 1 == 1 => cost += UNGIVEN_ARGUMENT_COST,
            None => {}
        }
    }
    // SQLite also asks about each branch of an `OR` alone, without the arguments, so a missing one is no error yet.
    let cost = if call.check_arguments(function).is_ok() { cost } else { MISSING_ARGUMENT_COST };
    ask_for_values(info, &positions, true);
    describe(info, &format!("call {}", function.name), FUNCTION_ROWS, cost);
    Some(call)
}

/// Has the values of the constraints at these positions passed to the cursor, in this order.
fn ask_for_values(info: &mut IndexInfo, positions: &[usize], is_checked_by_us: bool) {
    for (&position, number) in positions.iter().zip(1..) {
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

/// `None` for a collation other than BINARY and `bsl`.
fn is_caseless(info: &IndexInfo, position: usize) -> Option<bool> {
    match info.collation(position).ok()? {
        name if name.eq_ignore_ascii_case("BINARY") => Some(false),
        name if name.eq_ignore_ascii_case("bsl") => Some(true),
        _ => None,
    }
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
