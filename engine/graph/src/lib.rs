//! Walks the call graph, and maps a diff to methods.

/// The table functions of this crate.
pub static FUNCTIONS: &[&gyrfalcon_store::Function] = &[];
