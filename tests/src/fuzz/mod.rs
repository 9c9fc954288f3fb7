//! Seeded fuzzing of the built product. The tests run a few rounds; `cargo xtask fuzz` runs many.

mod binaries;
mod index;
mod mutate;
mod sources;
mod texts;

pub use binaries::mutate_binaries;
pub use index::damage_index;
pub use sources::{Sources, mutate_sources};
pub use texts::mutate_texts;
