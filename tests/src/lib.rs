//! What the end-to-end tests and `cargo xtask` share: building the product, and opening an index as a user does.

pub mod client;
pub mod containers;
pub mod fuzz;
mod product;
pub mod release;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rusqlite::types::Value;
use rusqlite::{Params, Statement};

pub use gyrfalcon_xtask::{Profile, cargo, run, target_dir, workspace};
pub use product::Product;

/// Every row of a statement.
pub fn values(statement: &mut Statement, parameters: impl Params) -> rusqlite::Result<Vec<Vec<Value>>> {
    let width = statement.column_count();
    statement.query_map(parameters, |row| (0..width).map(|at| row.get(at)).collect())?.collect()
}

/// The files in and below a folder, sorted.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_in(&path)? } else { vec![path] });
    }
    files.sort();
    Ok(files)
}

/// Returns the bytes copied.
pub fn copy_folder(from: &Path, to: &Path) -> Result<u64> {
    fs::create_dir_all(to)?;
    let copy = |file: PathBuf| {
        let target = to.join(file.strip_prefix(from)?);
        fs::create_dir_all(target.parent().unwrap_or(to))?;
        Ok(fs::copy(file, target)?)
    };
    files_in(from)?.into_iter().map(copy).sum()
}
