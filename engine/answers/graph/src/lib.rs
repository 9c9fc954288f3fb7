//! Walks the call graph, and maps a diff to methods.

mod changed;
pub mod changes;
mod paths;
mod place;
mod posting;
mod reach;
mod reachable;
mod reached;
mod seeds;
mod walk;

/// The table functions of this crate.
pub static FUNCTIONS: &[&gyrfalcon_store::Function] = &[
    &reach::CALLERS,
    &reach::CALLEES,
    &paths::CALL_PATH,
    &reach::BLAST_RADIUS,
    &changed::CHANGED_METHODS,
    &place::OWNER_OF,
    &posting::POSTING_WRITES,
];
