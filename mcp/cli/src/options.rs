//! What several commands share: the flags that name indexes and the output, and the exit code for an error.

use std::fs::File;
use std::io::{BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gyrfalcon_runtime::service::Projects;

use crate::nearby::only_index;

/// The exit code for an error. Findings exit with 1.
pub const FAILURE: u8 = 2;

#[derive(clap::Args)]
pub struct Index {
    /// The index file [default: the only one in this folder or above it]
    #[arg(long, env = "GYRFALCON_DB", value_name = "DB")]
    db: Option<PathBuf>,
}

impl Index {
    /// The one that is named, or else the only one nearby.
    pub fn path(&self) -> Result<PathBuf> {
        self.db.clone().map_or_else(only_index, Ok)
    }

    pub fn named(&self) -> Option<&Path> {
        self.db.as_deref()
    }
}

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file, in UTF-8, and not to stdout. Windows PowerShell's `>` would write UTF-16
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Output {
    /// Empties the file, as `>` does. The caller flushes.
    pub fn open(&self) -> Result<BufWriter<Box<dyn Write>>> {
        let Some(path) = &self.out else { return Ok(BufWriter::new(Box::new(std::io::stdout().lock()))) };
        Ok(BufWriter::new(Box::new(create_file(path)?)))
    }

    pub fn names(&self, path: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        self.out.as_deref().is_some_and(|out| real(out) == real(path))
    }

    pub fn is_terminal(&self) -> bool {
        self.out.is_none() && std::io::stdout().is_terminal()
    }
}

/// Makes or empties a file for a command's output, unless it is an index.
pub fn create_file(path: &Path) -> Result<File> {
    ensure!(
        !(path.is_file() && gyrfalcon_store::is_index(path)),
        "{} is an index, so it is left as it is. Give the output another path",
        path.display()
    );
    File::create(path).with_context(|| format!("cannot write {}", path.display()))
}

/// One index, or a folder of them.
#[derive(clap::Args)]
pub struct Indexes {
    /// The index file [default: the only one in this folder or above it] [env: GYRFALCON_DB]
    #[arg(long, value_name = "DB")]
    db: Option<PathBuf>,
    /// A folder in which every NAME.db is a project
    #[arg(long, value_name = "DIR", conflicts_with = "db")]
    index_dir: Option<PathBuf>,
}

impl Indexes {
    /// Fails if the one index, or the folder, cannot be read.
    pub fn open(&self) -> Result<Projects> {
        if let Some(folder) = &self.index_dir {
            let projects = Projects::folder(std::path::absolute(folder)?);
            return projects.scan().map(|_| projects);
        }
        let usual = || std::env::var_os("GYRFALCON_DB").filter(|db| !db.is_empty()).map(PathBuf::from);
        let db = self.db.clone().or_else(usual).map_or_else(only_index, Ok)?;
        gyrfalcon_store::Snapshot::open(&db)?;
        Ok(Projects::file(std::path::absolute(db)?))
    }
}
