//! Builds the product, and gives its files the names that users know.

use std::env::consts::{DLL_SUFFIX, EXE_SUFFIX};
use std::fs;

use anyhow::Result;
use gyrfalcon_tests::{Product, cargo, target_dir};

pub fn build(is_dev: bool) -> Result<Product> {
    if is_dev {
        cargo(&["build", "--workspace"])?;
    } else {
        cargo(&["build", "--release", "--package", "gyrfalcon", "--package", "gyrfalcon-ext"])?;
    }
    let (built, folder) = (Product::built(if is_dev { "debug" } else { "release" }), target_dir().join("dist"));
    let dist = in_folder(&folder);
    fs::create_dir_all(&folder)?;
    for (from, to) in [(&built.program, &dist.program), (&built.library, &dist.library)] {
        // Writing into a file that a process has loaded would crash that process.
        let fresh = to.with_extension("new");
        fs::copy(from, &fresh)?;
        fs::rename(&fresh, to)?;
    }
    Ok(dist)
}

pub fn in_folder(folder: &std::path::Path) -> Product {
    Product {
        program: folder.join(format!("gyrfalcon{EXE_SUFFIX}")),
        library: folder.join(format!("libgyrfalcon{DLL_SUFFIX}")),
    }
}
