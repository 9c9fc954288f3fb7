//! Reading a committed generation in place.

mod adjacent;
mod estimate;
mod joined;
mod order;
mod reader;
mod search;
mod select;
mod snapshot;
mod sorted;
mod texts;
mod verify;
mod view;

pub use estimate::{CODE_COST, DETOUR_COST, Estimate, Shape, Term};
pub use joined::Joined;
pub use reader::Reader;
pub use search::{Order, Search};
pub use select::{Access, Rows, Test};
pub use snapshot::Snapshot;
pub(crate) use view::Part;
pub use view::{Row, View};
