//! One file of immutable, memory-mapped column segments. It knows nothing of 1C.
//!
//! Tables are declared with [`table!`]. A [`Writer`] turns [`Batch`]es of rows into a segment and
//! commits it; a [`Snapshot`] is one committed generation, read in place. `docs/file-format.md`
//! has the byte layout.
//!
//! ```
//! use gyrfalcon_store::{Batch, BuildId, Column, Snapshot, Value, Writer, table};
//!
//! table! {
//!     /// The trees of an orchard.
//!     trees<'a> {
//!         /// Its name, found in any letter case.
//!         name: &'a str = Column::caseless_text().indexed();
//!         /// Its age in years.
//!         age: u32 = Column::integer();
//!     }
//! }
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("orchard.db");
//! # let mut pages = vec![0; 512];
//! # pages[..18].copy_from_slice(b"SQLite format 3\0\x02\0");
//! # pages[31] = 1;
//! // `pages` is the SQLite database that the file begins with, which declares the tables to SQL.
//! let mut writer = Writer::create(&path, BuildId::random(), pages, &[&trees::TABLE])?;
//! let mut batch = Batch::new(0);
//! batch.push(trees::Row { name: "Груша", age: 12 });
//! batch.push(trees::Row { name: "Яблоня", age: 7 });
//! writer.append(&[batch])?;
//! writer.commit()?;
//!
//! let snapshot = Snapshot::open(&path)?;
//! let view = snapshot.table(&trees::TABLE)?;
//! let row = view.find(trees::name, "ЯБЛОНЯ")?.next().ok_or("no such tree")??;
//! assert_eq!(view.value(row, trees::age)?, Value::Integer(7));
//! # Ok(())
//! # }
//! ```

#![warn(missing_docs)]

mod column;
mod declare;
mod error;
mod format;
mod function;
mod header;
mod interrupt;
mod manifest;
mod memory;
mod overwrite;
mod read;
mod region;
mod value;
mod write;

pub use declare::{Column, ColumnId, Compute, Narrow, SqlType, Table};
pub use error::{Error, ErrorKind, Result};
pub use format::FORMAT_VERSION;
pub use function::{
    Argument, Arguments, FromArgument, FromCell, FromRecord, Function, IntoRecords, LazyRows, Output, OutputRow,
    RecordSource, Records, RowStream, ToCell, UsedOutputs, records, stream,
};
pub use header::{BuildId, is_index};
pub use interrupt::Interrupt;
pub use memory::{Held, limit_memory};
pub use overwrite::OverwriteGuard;
pub use read::{Access, Joined, Order, Reader, Row, Rows, Search, Snapshot, Test, View};
pub use read::{CODE_COST, DETOUR_COST, Estimate, Shape, Term};
pub use region::{Attachment, SharedBytes};
pub use value::{Compressed, Direction, Value, ValueRef};
pub use write::{Batch, Cell, Record, WriteLock, Writer, inherit_permissions};

#[cfg(test)]
mod tests;
