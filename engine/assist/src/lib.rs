//! Platform help, standards and completions for those who write BSL.

/// The table functions of this crate.
pub static FUNCTIONS: &[&gyrfalcon_store::Function] = &[];
