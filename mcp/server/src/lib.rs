//! MCP over standard streams and HTTP. Every answer comes from [`gyrfalcon_runtime::service::Service`].

mod gate;
mod handler;
mod listen;
mod result;
mod stdio;
mod tasks;
mod transport;
mod workers;

pub use gate::Gate;
pub use listen::{Listener, Ports};
pub use transport::{Http, serve};
pub use workers::{Workers, block_on};
