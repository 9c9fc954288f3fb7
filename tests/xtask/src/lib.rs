//! Builds the product. The tests and every task of `cargo xtask` share this.

mod checkout;
mod files;

pub use checkout::{cargo, run, target_dir, workspace};
pub use files::{ProductFiles, Profile};
