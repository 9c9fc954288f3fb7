//! Reading a committed generation in place.

mod order;
mod reader;
mod select;
mod snapshot;
mod view;

pub use reader::Reader;
pub use select::{Access, Rows, Test};
pub use snapshot::Snapshot;
pub use view::{Row, View};
