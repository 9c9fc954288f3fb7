//! The server: the projects that it holds, and MCP over standard streams and HTTP.
//!
//! Only `handler`, `tasks` and `transport` know the protocol.

mod gate;
mod handler;
mod heap;
mod listen;
mod manage;
mod projects;
mod rebuild;
mod service;
mod tasks;
mod tracking;
mod transport;
mod workers;

pub use gate::Gate;
pub use listen::{Listener, Ports};
pub use projects::Projects;
pub use rebuild::Rebuilds;
pub use service::Service;
pub use tracking::Tracking;
pub use transport::{Http, serve};
pub use workers::{Workers, block_on};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in one call must not stop the others, and no state here is left half-changed by one.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
