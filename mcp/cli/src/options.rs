//! What several commands share: the flags that name indexes, and the exit code for an error.

use std::path::PathBuf;

use anyhow::{Context, Result};
use gyrfalcon_runtime::service::Projects;

/// The exit code for an error. Findings exit with 1.
pub const FAILURE: u8 = 2;

#[derive(clap::Args)]
pub struct Index {
    /// The index file
    #[arg(long, env = "GYRFALCON_DB", value_name = "DB")]
    pub db: PathBuf,
}

/// One index, or a folder of them.
#[derive(clap::Args)]
pub struct Indexes {
    /// The index file [env: GYRFALCON_DB]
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
        let db = self
            .db
            .clone()
            .or_else(usual)
            .context("no index is named. Pass --db or --index-dir, or set GYRFALCON_DB")?;
        gyrfalcon_store::Snapshot::open(&db)?;
        Ok(Projects::file(std::path::absolute(db)?))
    }
}
