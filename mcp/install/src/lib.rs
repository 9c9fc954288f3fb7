//! Puts the server, a skill, roles and hooks into agents' configurations, and takes them out again.
//!
//! Everything is first worked out as a list of [`Change`]s, so `--plan` shows exactly what would be done.

mod change;
mod harness;
pub mod hint;
mod hook_command;
mod items;
mod json;
mod launch;
mod plan;
mod stamp;
mod texts;
mod toml;

pub use change::{Action, Change};
pub use harness::{Harness, Home};
pub use launch::{Launch, Target};
pub use plan::{outdated_files, plan};
