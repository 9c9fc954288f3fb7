//! Finds methods, modules and objects by any spelling of their names.

mod edits;
mod functions;
mod near;
mod resolve;
mod spelling;

pub use edits::{Edits, EditsState};
pub use functions::{CallArgument, FUNCTIONS, Named, NearNames, Resolve, SplitArguments};
pub use near::near;
pub use resolve::{Thing, resolve, resolve_method};
pub use spelling::canonical;
