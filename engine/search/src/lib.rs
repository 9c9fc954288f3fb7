//! Ranked search and grep, inside the index file.

/// The table functions of this crate.
pub static FUNCTIONS: &[&gyrfalcon_store::Function] = &[];
