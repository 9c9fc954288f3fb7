//! Reads the code of posting: where its computed names come from, and which queries prepare registers.
//!
//! All of it looks at one module. Following a posting from module to module is the graph's job.

#![warn(missing_docs)]

mod invocation;
pub mod names;
mod prepared;
mod trace;

pub use invocation::{Invocation, invocations, parameter_names};
pub use prepared::link;
pub use trace::{Source, Trace};
