//! Builds the program and the loadable library.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::checkout::{cargo, target_dir};

#[derive(Clone, Copy)]
pub enum Profile {
    Dev,
    Release,
}

/// The program and the loadable library.
pub struct ProductFiles {
    pub program: PathBuf,
    pub library: PathBuf,
}

impl ProductFiles {
    /// Builds both, and leaves the library beside the program.
    ///
    /// That takes two calls of cargo, because rusqlite calls either a linked SQLite or a host's. Both calls select the
    /// same packages, so that the second compiles only rusqlite and `ext` again.
    pub fn build(profile: Profile) -> Result<Self> {
        let (folder_name, build): (_, &[&str]) = match profile {
            Profile::Dev => ("debug", &["build", "--quiet", "--workspace"]),
            Profile::Release => {
                ("release", &["build", "--release", "--package", "gyrfalcon", "--package", "gyrfalcon-ext"])
            }
        };
        cargo(build)?;
        cargo(&[build, &["--example", "gyrfalcon", "--features", "gyrfalcon-ext/loadable"]].concat())?;
        let product = Self::built(folder_name);
        let examples = target_dir().join(folder_name).join("examples");
        replace(&examples.join(format!("{DLL_PREFIX}gyrfalcon{DLL_SUFFIX}")), &product.library)?;
        Ok(product)
    }

    /// Where [`Self::build`] leaves them for a profile's folder, `debug` or `release`.
    fn built(profile: &str) -> Self {
        Self::in_folder(&target_dir().join(profile))
    }

    /// The two files, under the names that users know.
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            program: folder.join(format!("gyrfalcon{EXE_SUFFIX}")),
            library: folder.join(format!("libgyrfalcon{DLL_SUFFIX}")),
        }
    }

    /// Copies both into `target/dist`.
    pub fn copy_to_dist(&self) -> Result<Self> {
        let folder = target_dir().join("dist");
        let copy = Self::in_folder(&folder);
        fs::create_dir_all(folder)?;
        replace(&self.program, &copy.program)?;
        replace(&self.library, &copy.library)?;
        Ok(copy)
    }
}

/// Copies a file that has changed. The copy is renamed into place, since writing into a file that a process has loaded
/// would crash that process.
fn replace(from: &Path, to: &Path) -> Result<()> {
    let bytes = fs::read(from).with_context(|| format!("cannot read {}", from.display()))?;
    if fs::read(to).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    let fresh = to.with_extension(format!("{}.new", std::process::id()));
    fs::copy(from, &fresh)?;
    fs::rename(&fresh, to).with_context(|| format!("cannot replace {}", to.display()))
}
