//! The rules that judge one module's syntax tree.
//!
//! A rule is one file in `rules/`, with its explanation and its example. [`RULES`] lists them. [`check_draft`] runs
//! them on code that is not saved yet, and the table function [`RuleFindings`] on the text that an index stores.

#![warn(missing_docs)]

mod configuration;
#[cfg(test)]
mod examples;
mod function;
mod module;
mod nodes;
mod report;
mod rule;
mod rules;
mod run;
mod setting;
mod suppress;
pub mod syntax;
pub mod words;

pub use function::{RuleFinding, RuleFindings};
pub use report::Finding;
pub use rule::{Example, Place, Rule, Severity, Text};
pub use rules::RULES;
pub use run::{check_draft, check_structure};
pub use setting::{ModuleAddress, Setting};
pub use suppress::Suppressions;

/// The table functions of this crate.
pub static FUNCTIONS: &[&gyrfalcon_store::Function] = &[RuleFindings::FUNCTION, words::FaultMessage::FUNCTION];
