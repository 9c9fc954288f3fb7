//! The indexes that a server holds, and which of them a call means.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::database::Pool;
use crate::freshness::Freshness;
use crate::sync::lock;

const EXTENSION: &str = "db";
pub const MOST_AT_ONCE: usize = 32;
const LONGEST_NAME: usize = 100;

pub struct Project {
    pub name: String,
    pub pool: Pool,
    /// Set when the project is first watched.
    pub freshness: OnceLock<Freshness>,
}

impl Project {
    fn new(name: String, path: PathBuf) -> Arc<Self> {
        Arc::new(Self { name, pool: Pool::new(path), freshness: OnceLock::new() })
    }
}

enum Location {
    File(PathBuf),
    Folder(PathBuf),
}

/// The indexes in a folder, or one index. No list is stored: the folder is read again for each call.
pub struct Projects {
    location: Location,
    known: Mutex<BTreeMap<String, Arc<Project>>>,
}

/// What a caller wrote as `project`.
pub enum Wanted {
    NotGiven,
    One(String),
    List(Vec<String>),
    All,
}

impl Wanted {
    /// A list may be an array, an array written into a string, or names with commas between them.
    pub fn read(value: Option<&Value>, projects: &[Arc<Project>]) -> Result<Self> {
        let names: Vec<String> = match value {
            None | Some(Value::Null) => return Ok(Self::NotGiven),
            Some(Value::Number(number)) => return Ok(Self::One(number.to_string())),
            Some(Value::String(text)) => match text.trim() {
                _ if projects.iter().any(|project| project.name == *text) => return Ok(Self::One(text.clone())),
                "" => return Ok(Self::NotGiven),
                text => match serde_json::from_str(text) {
                    Ok(names) => names,
                    Err(_) if text == "*" || text.contains(',') => {
                        text.split(',').map(|name| name.trim().into()).collect()
                    }
                    Err(_) => return Ok(Self::One(text.to_owned())),
                },
            },
            Some(other) => {
                serde_json::from_value(other.clone()).ok().context("`project` must be a name, a list of names or *")?
            }
        };
        let names: Vec<_> = names.into_iter().filter(|name| !name.is_empty()).collect();
        Ok(match names.as_slice() {
            [] => Self::NotGiven,
            _ if names.iter().any(|name| name == "*") => Self::All,
            _ => Self::List(names),
        })
    }

    /// The name, for a tool that takes only one.
    pub fn single(self, tool: &str) -> Result<Option<String>> {
        match self {
            Self::NotGiven => Ok(None),
            Self::One(name) => Ok(Some(name)),
            Self::List(mut names) if names.len() == 1 => Ok(names.pop()),
            _ => bail!("`{tool}` takes one project's name, not a list or *. Call it once for each"),
        }
    }

    /// Each name once, as its project spells it.
    pub fn names(self, projects: &[Arc<Project>]) -> Result<Vec<String>> {
        let mut names = match self {
            Self::NotGiven | Self::All => return Ok(projects.iter().map(|project| project.name.clone()).collect()),
            Self::One(name) => vec![name],
            Self::List(names) => names,
        };
        check_count(names.len())?;
        let mut seen = std::collections::HashSet::new();
        names.retain_mut(|name| {
            if let Some(project) = find(projects, name) {
                name.clone_from(&project.name);
            }
            seen.insert(name.clone())
        });
        Ok(names)
    }
}

pub fn check_count(count: usize) -> Result<()> {
    ensure!(count <= MOST_AT_ONCE, "one call takes at most {MOST_AT_ONCE} projects, not {count}. Pass a shorter list");
    Ok(())
}

/// The project of that name, or the only one that differs from it in case.
pub fn find<'p>(projects: &'p [Arc<Project>], name: &str) -> Option<&'p Arc<Project>> {
    let mut alike = projects.iter().filter(|project| gyrfalcon_text::equal(&project.name, name));
    projects.iter().find(|project| project.name == name).or_else(|| alike.next().filter(|_| alike.next().is_none()))
}

/// The named project, or without a name the only one.
pub fn choose<'p>(projects: &'p [Arc<Project>], name: Option<&str>) -> Result<&'p Arc<Project>> {
    let names = || projects.iter().map(|project| project.name.as_str()).collect::<Vec<_>>().join(", ");
    match (name, projects) {
        (_, []) => bail!("this server has no index. Make one where it looks, with `gyrfalcon build SRC --out NAME.db`"),
        (Some(name), _) => find(projects, name).with_context(|| {
            let name: String = name.chars().take(LONGEST_NAME).collect();
            format!("this server has no project `{name}`, so nothing was searched. Its projects are: {}", names())
        }),
        (None, [only]) => Ok(only),
        (None, _) => bail!("this server has several projects. Pass `project`, one of: {}", names()),
    }
}

impl Projects {
    pub fn file(path: PathBuf) -> Self {
        Self { location: Location::File(path), known: Mutex::default() }
    }

    pub fn folder(path: PathBuf) -> Self {
        Self { location: Location::Folder(path), known: Mutex::default() }
    }

    pub fn path(&self) -> &Path {
        let (Location::File(path) | Location::Folder(path)) = &self.location;
        path
    }

    /// The projects that exist now, in the order of their names.
    pub fn scan(&self) -> Result<Vec<Arc<Project>>> {
        let files = match &self.location {
            Location::File(path) => path.exists().then(|| path.clone()).into_iter().collect(),
            Location::Folder(folder) => index_files(folder)
                .map_err(|error| anyhow::anyhow!("cannot read {}: {error}. Check --index-dir", folder.display()))?,
        };
        let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let files: BTreeMap<_, _> = files.into_iter().map(|path| (stem(&path), path)).collect();
        let mut known = lock(&self.known);
        let gone: Vec<_> = known.extract_if(.., |name, _| !files.contains_key(name)).collect();
        for (name, path) in files {
            known.entry(name.clone()).or_insert_with(|| Project::new(name, path));
        }
        let projects = known.values().cloned().collect();
        // Closing a project may take a while, so it is done without the lock.
        drop((known, gone));
        Ok(projects)
    }

    /// A project that has no file yet. This is the only place where a caller's name becomes a path.
    pub fn create(&self, name: &str) -> Result<Arc<Project>> {
        let Location::Folder(folder) = &self.location else {
            bail!("this server holds one index. For new projects, start it with --index-dir")
        };
        ensure!(
            is_plain_name(name),
            "a project's name is up to {LONGEST_NAME} letters, digits, spaces, `_`, `-` and `.`, begins with a letter or a \
             digit, and is not a device's name on Windows. Pass such a name as `project`"
        );
        let path = folder.join(format!("{name}.{EXTENSION}"));
        ensure!(path.symlink_metadata().is_err(), "{} exists and is not served. Choose another name", path.display());
        Ok(Project::new(name.to_owned(), path))
    }

    pub fn close_idle(&self, age: Duration) {
        lock(&self.known).values().for_each(|project| project.pool.close_idle(age));
    }
}

/// Links are left out: one could lead outside the folder.
fn index_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let is_index = |entry: &std::fs::DirEntry| {
        entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
            && !entry.file_name().as_encoded_bytes().starts_with(b".")
            && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    Ok(std::fs::read_dir(folder)?.flatten().filter(is_index).map(|entry| entry.path()).collect())
}

fn is_plain_name(name: &str) -> bool {
    let first = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let is_port = first.strip_suffix(char::is_numeric).is_some_and(|kind| matches!(kind, "COM" | "LPT"));
    name.starts_with(char::is_alphanumeric)
        && name.chars().count() <= LONGEST_NAME
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '_' | '-' | '.'))
        && !(is_port || matches!(first.as_str(), "CON" | "PRN" | "AUX" | "NUL"))
}
