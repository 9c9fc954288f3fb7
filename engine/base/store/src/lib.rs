//! One file of immutable, memory-mapped column segments. It knows nothing of 1C.
//!
//! Tables are declared with [`table!`]. A [`Writer`] turns [`Batch`]es of rows into a segment and
//! commits it; a [`Snapshot`] is one committed generation, read in place. `docs/file-format.md`
//! has the byte layout.

mod column;
mod declare;
mod error;
mod function;
mod header;
mod interrupt;
mod manifest;
mod memory;
mod read;
mod region;
mod value;
mod write;

pub use declare::{Column, ColumnId, Compute, Narrow, SqlType, Table};
pub use error::{Error, ErrorKind, Result};
pub use function::{Argument, Arguments, Function, Output, RecordSource, Records, records, stream};
pub use header::{BuildId, FORMAT_VERSION, is_index};
pub use interrupt::Interrupt;
pub use memory::{Held, limit_memory};
pub use read::{Access, Joined, Reader, Row, Rows, Snapshot, Test, View};
pub use region::{Attachment, SharedBytes};
pub use value::{Compressed, Direction, Value, ValueRef};
pub use write::{Batch, Cell, Record, WriteLock, Writer};

#[cfg(test)]
mod tests;
