//! From rows to a committed generation.

mod batch;
mod copy;
mod lock;
mod replace;
mod segment;
mod sink;
mod writer;

pub use batch::{Batch, Cell, Record};
pub use lock::WriteLock;
pub use replace::inherit_permissions;
pub(crate) use sink::Sink;
pub use writer::Writer;
