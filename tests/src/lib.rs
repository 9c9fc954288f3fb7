//! What the end-to-end tests and `cargo xtask` share: building the product, and opening an index as a user does.

pub mod client;
pub mod containers;
pub mod fuzz;
mod product;
pub mod release;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rusqlite::types::Value;
use rusqlite::{Params, Statement};

pub use product::{Product, Profile};

/// The top of the checkout.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."))
}

pub fn target_dir() -> PathBuf {
    workspace().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Runs cargo in the checkout, without the variables of the cargo that runs us: they would make it rebuild.
pub fn cargo(arguments: &[&str]) -> Result<()> {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    let is_ours = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours)) {
        command.env_remove(name);
    }
    run(command.args(arguments).current_dir(workspace()))
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(status.success(), "{:?} failed: {status}", command.get_program());
    Ok(())
}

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
