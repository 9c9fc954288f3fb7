//! Follows text from a client or a request to where it is run as code, as a query or as a command line.
//!
//! Nothing is stored for it. The search starts at the calls that run text, and goes back through their callers, reading
//! only those methods. `docs/data-flow.md` says what is followed and what is not.

mod builtins;
mod expressions;
mod facts;
mod function;
mod methods;
mod search;
mod statements;
mod taint;

pub use facts::SinkKind;
pub use function::{Flow, Flows};

/// The table functions of this crate.
pub static FUNCTIONS: &[&gyrfalcon_store::Function] = &[Flows::FUNCTION];
