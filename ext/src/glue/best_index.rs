//! Reads SQLite's question to the planner, and writes the answer.

use std::ffi::c_int;

use gyrfalcon_store::{ColumnId, Direction, Error, Function, Result, View};
use libsqlite3_sys::{self as ffi, sqlite3_index_constraint, sqlite3_index_info};

use super::api;
use super::values::{c_text, owned_text, slice};
use crate::plan::{Constraint, Operator, Plan, choose};

/// A function's rows are not known before it runs; this makes it the outer loop of a join.
const FUNCTION_ROWS: f64 = 20.0;
const MISSING_ARGUMENT_COST: f64 = 1e12;

/// A plan that SQLite may come back with. Its position in the table's list is the `idxNum`.
#[derive(PartialEq, Eq)]
pub enum Prepared {
    Table(Plan),
    Function { given: u32, used_outputs: u64 },
}

/// The `sqlite3_index_info` of a running `xBestIndex`.
pub struct Question<'a>(&'a mut sqlite3_index_info);

impl<'a> Question<'a> {
    /// # Safety
    /// `info` is the argument of the running `xBestIndex`.
    pub unsafe fn new(info: *mut sqlite3_index_info) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { &mut *info })
    }

    fn constraints(&self) -> &'a [sqlite3_index_constraint] {
        // SAFETY: SQLite gives the array with its length, and keeps it for the call.
        unsafe { slice(self.0.aConstraint, self.0.nConstraint) }
    }

    fn is_caseless(&mut self, position: usize) -> Option<bool> {
        // SAFETY: we are inside `xBestIndex`, and the position is that of a constraint.
        let name = unsafe { c_text(api::vtab_collation(self.0, position as c_int)) };
        ["BINARY", "bsl"].iter().position(|known| name.eq_ignore_ascii_case(known)).map(|at| at == 1)
    }

    fn answer(&mut self, positions: &[usize], is_checked_by_us: bool, name: &str, rows: f64, cost: f64) {
        for (&position, argument) in positions.iter().zip(1..) {
            // SAFETY: there is one usage for each constraint.
            let usage = unsafe { &mut *self.0.aConstraintUsage.add(position) };
            (usage.argvIndex, usage.omit) = (argument, is_checked_by_us.into());
        }
        (self.0.idxStr, self.0.needToFreeIdxStr) = (owned_text(name), 1);
        (self.0.estimatedRows, self.0.estimatedCost) = (rows.ceil().max(1.0) as i64, cost);
    }

    pub fn set_number(&mut self, number: usize) {
        self.0.idxNum = number as c_int;
    }

    /// `columns` maps SQL's positions to the table's.
    pub fn plan_table(&mut self, view: View, columns: &[ColumnId]) -> Prepared {
        let column_at = |position: c_int| columns.get(usize::try_from(position).ok()?).copied();
        let mut constraints = Vec::new();
        for (position, term) in self.constraints().iter().enumerate().filter(|(_, term)| term.usable != 0) {
            if let Some((column, operator)) = column_at(term.iColumn).zip(operator(term.op.into())) {
                constraints.push(Constraint { position, column, operator, is_caseless: self.is_caseless(position) });
            }
        }
        // SAFETY: SQLite gives the array with its length.
        let terms = unsafe { slice(self.0.aOrderBy, self.0.nOrderBy) };
        let direction = |is_descending| if is_descending == 0 { Direction::Ascending } else { Direction::Descending };
        let order: Option<Vec<_>> =
            terms.iter().map(|term| Some((column_at(term.iColumn)?, direction(term.desc)))).collect();

        let choice = choose(view, &constraints, &order.unwrap_or_default());
        self.answer(&choice.positions, choice.plan.is_exact(), &choice.plan.name(view), choice.rows, choice.cost);
        self.0.orderByConsumed = choice.plan.is_ordered().into();
        Prepared::Table(choice.plan)
    }

    /// `None` if an argument comes from a table that this join order has not reached yet.
    pub fn plan_function(&mut self, function: &Function) -> Option<Prepared> {
        let (mut given, mut positions) = (0, Vec::new());
        for number in 0..function.arguments.len() {
            let column = (function.outputs.len() + number) as c_int;
            let names_it = |term: &sqlite3_index_constraint| {
                term.iColumn == column && operator(term.op.into()) == Some(Operator::Equal)
            };
            match self.constraints().iter().position(|term| names_it(term) && term.usable != 0) {
                Some(position) => {
                    given |= 1 << number;
                    positions.push(position);
                }
                None if self.constraints().iter().any(names_it) => return None,
                None => {}
            }
        }
        // SQLite also asks about each branch of an `OR` alone, without the arguments, so a missing one is no error yet.
        let cost = if check_arguments(function, given).is_ok() { FUNCTION_ROWS } else { MISSING_ARGUMENT_COST };
        self.answer(&positions, true, &format!("call {}", function.name), FUNCTION_ROWS, cost);
        Some(Prepared::Function { given, used_outputs: self.0.colUsed })
    }
}

pub fn check_arguments(function: &Function, given: u32) -> Result<()> {
    let mut numbered = function.arguments.iter().enumerate();
    match numbered.find(|(number, argument)| argument.is_required && given >> number & 1 == 0) {
        Some((_, missing)) => Err(Error::refused(format!(
            "{}() needs its `{}` argument. For example: {}",
            function.name, missing.name, function.example
        ))),
        None => Ok(()),
    }
}

/// `!=` is never taken: it arrives labelled BINARY whatever its collation is.
fn operator(code: c_int) -> Option<Operator> {
    Some(match code {
        ffi::SQLITE_INDEX_CONSTRAINT_EQ => Operator::Equal,
        ffi::SQLITE_INDEX_CONSTRAINT_IS => Operator::Is,
        ffi::SQLITE_INDEX_CONSTRAINT_ISNULL => Operator::IsNull,
        ffi::SQLITE_INDEX_CONSTRAINT_ISNOTNULL => Operator::IsNotNull,
        ffi::SQLITE_INDEX_CONSTRAINT_LIKE => Operator::Like,
        ffi::SQLITE_INDEX_CONSTRAINT_GT => Operator::Above,
        ffi::SQLITE_INDEX_CONSTRAINT_GE => Operator::AtLeast,
        ffi::SQLITE_INDEX_CONSTRAINT_LT => Operator::Below,
        ffi::SQLITE_INDEX_CONSTRAINT_LE => Operator::AtMost,
        _ => return None,
    })
}
