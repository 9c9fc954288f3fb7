//! Reading a committed generation in place.

mod adjacent;
mod joined;
mod order;
mod reader;
mod select;
mod snapshot;
mod texts;
mod verify;
mod view;

pub use joined::Joined;
pub use reader::Reader;
pub use select::{Access, Rows, Test};
pub use snapshot::Snapshot;
pub(crate) use view::Part;
pub use view::{Row, View};
