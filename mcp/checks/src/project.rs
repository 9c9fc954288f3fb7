//! The repository around a dump, and its `.gyrfalcon` folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gyrfalcon_runtime::database::source_folder;
use rusqlite::Connection;

use crate::config::{Config, Support};
use crate::definition::Check;
use crate::ownership::Ownership;

const FOLDER: &str = ".gyrfalcon";

pub struct Project {
    /// The indexed folder.
    pub source: PathBuf,
    /// What makes a `rel_path` relative to the repository: `src/cf/`, or nothing.
    pub prefix: String,
    config: Config,
    config_file: Option<PathBuf>,
    own_checks: Option<PathBuf>,
}

impl Project {
    pub fn of(connection: &Connection) -> Result<Self> {
        Self::around(source_folder(connection)?)
    }

    /// Looks in a folder, above it up to the top of its repository, and then in the current folder.
    pub fn around(source: PathBuf) -> Result<Self> {
        let top = source.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&source);
        let below_top = source.strip_prefix(top).unwrap_or(Path::new(""));
        let prefix = below_top.iter().map(|part| format!("{}/", part.to_string_lossy())).collect();
        let find = |name: &str| {
            let folders = source.ancestors().take_while(|folder| folder.starts_with(top)).chain([Path::new(".")]);
            folders.map(|folder| folder.join(FOLDER).join(name)).find(|path| path.symlink_metadata().is_ok())
        };
        let config_file = find("config.toml");
        let own_checks = find("checks");
        let config = config_file.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        Ok(Self { source, prefix, config, config_file, own_checks })
    }

    /// The named files or folders, or else the built-in checks and the project's own. Severities are the project's.
    pub fn checks(&self, named: &[PathBuf]) -> Result<Vec<Check>> {
        let mut checks = Check::built_in()?;
        if named.is_empty() {
            let own = read_all(self.own_checks.as_slice())?;
            checks.retain(|built_in| own.iter().all(|check| check.id != built_in.id));
            checks.extend(own);
            if let Some(id) = self.config.severity.keys().find(|&id| checks.iter().all(|check| check.id != *id)) {
                bail!("{}: there is no check `{id}`. `gyrfalcon check --list` shows them", self.config_name());
            }
        } else {
            checks = read_all(named)?;
            ensure!(!checks.is_empty(), "{} holds no .sql file", named[0].display());
        }
        for check in &mut checks {
            check.severity = self.config.severity.get(&check.id).copied().unwrap_or(check.severity);
        }
        Ok(checks)
    }

    pub(crate) fn ownership(&self, connection: &Connection) -> Result<Option<Ownership>> {
        Ownership::find(connection, &self.config.ownership).with_context(|| self.config_name())
    }

    /// Whether `[ours]` takes in the vendor's objects that may have been edited.
    pub(crate) fn owns_by_support(&self) -> bool {
        self.config.ownership.support.iter().any(|support| matches!(support, Support::Editable | Support::Off))
    }

    pub fn config_file(&self) -> Option<&Path> {
        self.config_file.as_deref()
    }

    fn config_name(&self) -> String {
        self.config_file.as_ref().map(|file| file.display().to_string()).unwrap_or_default()
    }
}

fn read_all(paths: &[PathBuf]) -> Result<Vec<Check>> {
    let mut checks = Vec::<Check>::new();
    for path in paths {
        let files = if path.is_dir() { sql_files(path) } else { Ok(vec![path.clone()]) };
        for file in files.with_context(|| format!("cannot list the checks in {}", path.display()))? {
            let check = Check::read(&file)?;
            if let Some(twin) = checks.iter().find(|other| other.id == check.id) {
                bail!("{} and {} have the same id, `{}`. Rename one", twin.origin(), check.origin(), check.id);
            }
            checks.push(check);
        }
    }
    Ok(checks)
}

fn sql_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        // Hidden files belong to other programs: macOS writes `._a.sql` beside `a.sql`, and Emacs `.#a.sql`.
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.file_type()?.is_dir() {
            files.extend(sql_files(&entry.path())?);
        } else if entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sql")) {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}
