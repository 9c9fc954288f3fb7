//! From rows to a committed generation.

mod batch;
mod segment;
mod sink;
mod writer;

pub use batch::{Batch, Cell, Record};
pub(crate) use sink::Sink;
pub use writer::Writer;
