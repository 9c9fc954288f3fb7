//! Turns `data/*.txt` into the static tables of `src/api`. A mistake in the data stops the build, with its file and line.

mod parse;
#[allow(dead_code, reason = "the fields are written out through Debug")]
#[path = "../src/api/records.rs"]
mod records;
mod tables;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=data");
    if let Err(error) = generate() {
        println!("cargo::error={error}. See docs/platform.md");
    }
}

fn generate() -> Result<(), Box<dyn Error>> {
    let mut files = Vec::new();
    for entry in fs::read_dir("data")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            files.push((path.display().to_string(), fs::read_to_string(&path)?));
        }
    }
    files.sort();
    let mut blocks = Vec::new();
    for (path, text) in &files {
        blocks.extend(parse::blocks(path, text)?);
    }
    let tables = tables::Tables::new(&blocks)?;
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    fs::write(folder.join("tables.rs"), tables.source())?;
    fs::write(folder.join("constants.rs"), tables.constants())?;
    Ok(())
}
