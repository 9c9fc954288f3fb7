//! Reading a committed generation in place.

mod adjacent;
mod order;
mod reader;
mod select;
mod snapshot;
mod verify;
mod view;

pub use reader::Reader;
pub use select::{Access, Rows, Test};
pub use snapshot::Snapshot;
pub(crate) use view::Part;
pub use view::{Row, View};
