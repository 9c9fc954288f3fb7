//! Where queries meet code: the texts that a module builds, the parameters that it sets and the columns that it gets.
//!
//! This is a pass of its own, made when the walk first meets a query. It traces each method into recipes for its
//! strings, spells those that are run or handed over, and reads them whole. What it learns goes back to the literals,
//! so that every name keeps the line that it was written on.

mod expressions;
mod findings;
mod follow;
mod literals;
mod module;
mod notes;
mod results;
mod rows;
mod runs;
mod spell;
mod spelling;
mod state;
mod text;
mod trace;
mod words;

pub(crate) use findings::QueryCheck;
pub(crate) use module::Queries;
pub(crate) use results::{QueryResult, Results, index_from_end};
pub(crate) use rows::QueryRows;
pub(crate) use state::Shape;
