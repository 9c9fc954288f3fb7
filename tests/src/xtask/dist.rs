//! Builds the product into `target/dist`.

use anyhow::Result;
use gyrfalcon_tests::{Product, Profile, target_dir};

pub fn build(is_dev: bool) -> Result<Product> {
    let profile = if is_dev { Profile::Dev } else { Profile::Release };
    Product::build(profile)?.copy_to(&target_dir().join("dist"))
}
