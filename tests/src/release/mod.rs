//! What a release offers and answers, recorded once with that release's own program and held against every later one.

mod answers;
mod surface;

pub use answers::{Exchange, differences};
pub use surface::surface;
