//! The ways to read a relation that were offered to SQLite, which names the one that it takes by its number.
//!
//! A function's arguments may be given in the branches of an `OR`. SQLite asks about the whole `WHERE` first, and then
//! about each branch. An old one shows a branch without the terms outside it, though it runs it with them. The
//! call for the whole would read the branches' arguments as NULL and lose their rows. So the branches are made to
//! win, and if SQLite takes the whole all the same, that is an error.

use gyrfalcon_store::Function;

use crate::call::Call;
use crate::plan::Plan;

/// A function's rows are not known before it runs; this makes it the outer loop of a join.
pub(crate) const FUNCTION_ROWS: f64 = 20.0;
/// For a branch that lacks arguments, which the terms outside it may give.
const PARTIAL_BRANCH_COST: f64 = 1e4;
/// For a call that reads an argument and does not give it.
const UNGIVEN_ARGUMENT_COST: f64 = 1e8;
/// It is no error yet, since the branches of an `OR` may give it.
const MISSING_ARGUMENT_COST: f64 = 1e12;

#[derive(PartialEq, Eq)]
pub(crate) enum Offer {
    Table(Plan),
    Function(Call),
}

#[derive(Default)]
pub(crate) struct Offers {
    all: Vec<Offer>,
    /// The number of the last call that reads arguments which it does not give, until a statement runs.
    undecided: Option<usize>,
}

impl Offers {
    pub fn get(&self, number: usize) -> Option<&Offer> {
        self.all.get(number)
    }

    /// Returns the plan's number.
    pub fn add_plan(&mut self, plan: Plan) -> usize {
        self.number_of(Offer::Table(plan))
    }

    /// Returns the call's number and its cost.
    pub fn add_call(&mut self, call: Call, function: &Function) -> (usize, f64) {
        let gives_what_it_reads = !call.reads_ungiven(function);
        let cost = match call.check_arguments(function) {
            Err(_) => MISSING_ARGUMENT_COST,
            Ok(()) if gives_what_it_reads => FUNCTION_ROWS,
            Ok(()) => UNGIVEN_ARGUMENT_COST,
        };
        if let Some(number) = self.undecided
            && let Offer::Function(whole) = &mut self.all[number]
        {
            if *whole == call {
                return (number, cost);
            }
            if whole.note_branch(call) {
                return (self.number_of(Offer::Function(call)), cost.min(PARTIAL_BRANCH_COST));
            }
        }
        if gives_what_it_reads {
            return (self.number_of(Offer::Function(call)), cost);
        }
        // Its branches will mark it, so it gets a number that no earlier statement has.
        self.undecided = Some(self.all.len());
        self.all.push(Offer::Function(call));
        (self.all.len() - 1, cost)
    }

    /// Planning has ended, so whatever is asked next is about another statement.
    #[inline]
    pub fn settle(&mut self) {
        self.undecided = None;
    }

    fn number_of(&mut self, offer: Offer) -> usize {
        self.all.iter().position(|known| *known == offer).unwrap_or_else(|| {
            self.all.push(offer);
            self.all.len() - 1
        })
    }
}
