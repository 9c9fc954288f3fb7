//! The projects that a process holds, and calls of tools on them.

mod call;
mod manage;
mod offer;
mod projects;
mod rebuild;
mod tracking;
mod upgrade;

pub use offer::Service;
pub use projects::Projects;
pub use rebuild::{Job, Rebuilds};
pub use tracking::Tracking;
