//! `gyrfalcon kb`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use gyrfalcon_index::kb::{self, Changes};
use gyrfalcon_schema::MAIN_SOURCE;
use gyrfalcon_store::Snapshot;
use serde::Serialize;

use crate::nearby::only_index;

/// Count and refresh the user help in an index, and manage extra sources of it
#[derive(clap::Args)]
pub struct Kb {
    #[command(subcommand)]
    action: Action,
    /// The index file [default: the only one in this folder or above it]
    #[arg(long, global = true, visible_alias = "out", env = "GYRFALCON_DB", value_name = "DB")]
    db: Option<PathBuf>,
    /// A dump, or a folder of HTML files [default: the folder of the source]
    #[arg(long, global = true, value_name = "FOLDER")]
    src: Option<PathBuf>,
    /// The source: `main` is the indexed dump
    #[arg(long, global = true, value_name = "ID")]
    source_id: Option<String>,
}

#[derive(Clone, Copy, clap::Subcommand)]
enum Action {
    /// Count pages, stubs and duplicates, and compare them with the index. It writes nothing
    Audit,
    /// Read the changed pages again: of one source, or of all
    Refresh,
    /// Add an extra source, or make its pages those of a folder
    Sync,
    /// Take an extra source out of the index
    Remove,
}

#[derive(Serialize)]
struct Report<T> {
    source_id: Option<String>,
    #[serde(flatten)]
    counts: T,
}

/// Prints a line of JSON.
fn report(source_id: Option<&str>, counts: impl Serialize) -> Result<()> {
    let json = serde_json::to_string(&Report { source_id: source_id.map(str::to_owned), counts })?;
    Ok(writeln!(std::io::stdout(), "{json}")?)
}

impl Kb {
    pub fn run(mut self) -> Result<ExitCode> {
        let audits_a_folder = matches!(self.action, Action::Audit) && self.src.is_some();
        if self.db.is_none() && !audits_a_folder {
            self.db = Some(only_index()?);
        }
        let db = || self.db.as_deref().context("pass the index as --db, or set GYRFALCON_DB");
        let id = || self.source_id.as_deref().context("pass the extra source's name as --source-id");
        match self.action {
            Action::Audit => self.audit()?,
            Action::Sync => report(Some(id()?), kb::sync(db()?, id()?, &self.folder(db()?, id()?)?)?)?,
            Action::Remove => report(Some(id()?), kb::remove(db()?, id()?)?)?,
            Action::Refresh if self.source_id.is_some() || self.src.is_some() => {
                let id = id().unwrap_or(MAIN_SOURCE);
                report(Some(id), self.refresh(db()?, id)?)?;
            }
            Action::Refresh => {
                let sources = kb::sources(&Snapshot::open(db()?)?)?;
                for (id, _) in sources {
                    report(Some(&id), self.refresh(db()?, &id).with_context(|| format!("the help source '{id}'"))?)?;
                }
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn folder(&self, db: &Path, id: &str) -> Result<PathBuf> {
        match &self.src {
            Some(folder) => Ok(folder.clone()),
            None => kb::folder_of(&Snapshot::open(db)?, id).context("there is no --src"),
        }
    }

    fn audit(&self) -> Result<()> {
        let id = self.source_id.as_deref().unwrap_or(MAIN_SOURCE);
        let Some(db) = &self.db else {
            let folder = self.src.as_deref().context("pass a folder as --src, or an index as --db")?;
            return report(None, kb::audit(folder, None)?);
        };
        report(Some(id), kb::audit(&self.folder(db, id)?, Some((&Snapshot::open(db)?, id)))?)
    }

    fn refresh(&self, db: &Path, id: &str) -> Result<Changes> {
        let known = kb::folder_of(&Snapshot::open(db)?, id)?;
        let folder = self.src.as_ref().unwrap_or(&known);
        if id != MAIN_SOURCE {
            return Ok(kb::sync(db, id, folder)?);
        }
        ensure!(
            folder.canonicalize().ok() == known.canonicalize().ok(),
            "the index is of {}. If the dump has moved, run `gyrfalcon update --src`; to add help, `gyrfalcon kb sync`",
            known.display()
        );
        Ok(kb::refresh_main(db)?)
    }
}
