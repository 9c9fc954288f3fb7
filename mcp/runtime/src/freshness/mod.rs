//! Whether an index still matches its dump.
//!
//! A worker scans the dump once, and from then on looks only at the paths that the system reports. It keeps no
//! mapping of the index open in between, so the file can be replaced at any time.

mod events;
mod handle;
mod links;
mod pending;
mod results;
mod scan;
mod shared;
mod status;
mod worker;

pub use handle::Freshness;
pub use scan::check;
pub use status::{Stale, State, Status};
