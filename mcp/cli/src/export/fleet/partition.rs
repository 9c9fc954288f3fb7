//! The folder of one version of one project. It appears whole, by one rename, or not at all.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gyrfalcon_store::{Snapshot, WriteLock};
use serde::{Deserialize, Serialize};

use super::names::escape;

const PROJECT_KEY: &str = "project=";
/// It is not `version`, which is a column of `roots` and `libraries`.
const VERSION_KEY: &str = "project_version=";
/// Readers skip a file whose name begins with `_`.
const CONTENTS_FILE: &str = "_contents.json";

/// What a partition was written from, and what it holds.
#[derive(Serialize, Deserialize)]
pub struct Contents {
    origin: Origin,
    pub tables: Vec<String>,
}

#[derive(PartialEq, Eq, Serialize, Deserialize)]
struct Origin {
    program_version: String,
    build: String,
    generation: u64,
}

impl Contents {
    /// The contents of an export of this generation, with no tables yet.
    pub fn of(snapshot: &Snapshot) -> Self {
        let origin = Origin {
            program_version: env!("CARGO_PKG_VERSION").to_owned(),
            build: snapshot.build_id().to_string(),
            generation: snapshot.generation(),
        };
        Self { origin, tables: Vec::new() }
    }
}

pub struct Partition {
    folder: PathBuf,
    /// Where the files are written. It lies above the partitions, so no pattern that finds them finds it.
    unfinished: PathBuf,
    /// Where the earlier files wait to be removed.
    outdated: PathBuf,
    _lock: WriteLock,
}

impl Partition {
    /// Takes the right to write a project, and clears away what an interrupted export of it left.
    pub fn lock(out: &Path, project: &str, version: &str) -> Result<Self> {
        let project = escape(project);
        // Names that differ only in case share a lock, so that each sees the other's folder.
        let hidden = |purpose: &str| out.join(format!(".{}.{purpose}", gyrfalcon_text::fold(&project)));
        let lock = WriteLock::acquire(&hidden("export"), "export")?;
        let project_folder = child(out, &format!("{PROJECT_KEY}{project}"))?;
        let folder = child(&project_folder, &format!("{VERSION_KEY}{}", escape(version)))?;
        let partition = Self { folder, unfinished: hidden("unfinished"), outdated: hidden("outdated"), _lock: lock };
        partition.remove_leftovers()?;
        Ok(partition)
    }

    /// Whether the folder already has these tables of this generation. It fails if the folder is not ours to replace.
    pub fn has(&self, wanted: &Contents) -> Result<bool> {
        let names = visible_names(&self.folder)?;
        let stored = fs::read(self.folder.join(CONTENTS_FILE)).ok();
        let stored: Option<Contents> = stored.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let is_ours = |name: &str| {
            stored.as_ref().is_some_and(|stored| {
                name == CONTENTS_FILE || stored.tables.iter().any(|table| file_name(table) == name)
            })
        };
        if let Some(foreign) = names.iter().find(|name| !is_ours(name)) {
            bail!(
                "{} holds {foreign}, which is not from an earlier export, so it is left as it is. Move that away",
                self.folder.display()
            );
        }
        let is_same_origin = stored.is_some_and(|stored| stored.origin == wanted.origin);
        Ok(is_same_origin && wanted.tables.iter().all(|table| names.contains(&file_name(table))))
    }

    /// Has each table written to its file, and then puts them all in the place of the earlier ones.
    pub fn replace(&self, contents: &Contents, mut write_table: impl FnMut(&str, &File) -> Result<()>) -> Result<()> {
        fs::create_dir(&self.unfinished)?;
        for table in &contents.tables {
            let file = self.create(&file_name(table))?;
            write_table(table, &file)?;
            file.sync_all()?;
        }
        let mut file = self.create(CONTENTS_FILE)?;
        file.write_all(&serde_json::to_vec_pretty(contents)?)?;
        file.sync_all()?;
        // Windows does not rename a folder that has an open file.
        drop(file);
        self.move_into_place()
            .with_context(|| format!("cannot replace {}. Close the programs that read it", self.folder.display()))
    }

    fn create(&self, name: &str) -> Result<File> {
        let file = File::create_new(self.unfinished.join(name))?;
        gyrfalcon_store::inherit_permissions(&self.folder.join(name), &file);
        Ok(file)
    }

    fn move_into_place(&self) -> std::io::Result<()> {
        if !self.folder.exists() {
            fs::create_dir_all(self.folder.parent().unwrap_or(&self.folder))?;
            return fs::rename(&self.unfinished, &self.folder);
        }
        fs::rename(&self.folder, &self.outdated)?;
        fs::rename(&self.unfinished, &self.folder).inspect_err(|_| {
            // If even this fails, the partition is absent until the next export.
            let _ = fs::rename(&self.outdated, &self.folder);
        })
    }

    fn remove_leftovers(&self) -> Result<()> {
        for folder in [&self.unfinished, &self.outdated].into_iter().filter(|folder| folder.exists()) {
            fs::remove_dir_all(folder).with_context(|| format!("cannot remove {}", folder.display()))?;
        }
        Ok(())
    }
}

impl Drop for Partition {
    fn drop(&mut self) {
        // No reader looks there, and the next export of this project tries again.
        let _ = self.remove_leftovers();
    }
}

/// Refuses a folder that has files and no projects, such as a dump.
pub fn check_top_folder(out: &Path) -> Result<()> {
    let names = visible_names(out)?;
    ensure!(
        names.is_empty() || names.iter().any(|name| name.starts_with(PROJECT_KEY)),
        "it is not empty and not an earlier export, so it is left as it is. Choose an empty folder"
    );
    Ok(())
}

fn file_name(table: &str) -> String {
    format!("{table}.parquet")
}

/// The path of `name` in a folder, unless Windows would take it for another that is there.
fn child(folder: &Path, name: &str) -> Result<PathBuf> {
    let names = visible_names(folder)?;
    if let Some(twin) = names.iter().find(|other| *other != name && gyrfalcon_text::equal(other, name)) {
        bail!("{} differs from {name} only in case. Remove it, or rename the project", folder.join(twin).display());
    }
    Ok(folder.join(name))
}

/// The names in a folder, but for those that begin with a dot. A folder that does not exist has none.
fn visible_names(folder: &Path) -> Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", folder.display()))?,
    };
    let mut names = Vec::new();
    for entry in entries {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| !name.starts_with('.'));
    Ok(names)
}
