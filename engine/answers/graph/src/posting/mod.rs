//! How documents' posting gets to the queries that prepare registers, and to the lines that write them.
//!
//! Computed names are resolved here, when a question is asked, since what they mean depends on the document.

mod body;
mod dispatch;
mod facts;
mod handlers;
mod learnt;
mod lists;
mod loaders;
mod makers;
mod queries;
mod registers;
mod route;
mod stand_ins;
mod survey;
mod writes;

pub use queries::{PostingQueries, PostingQuery};
pub use registers::{PostingRegister, PostingRegisters};
pub use writes::{PostingWrite, PostingWrites};
