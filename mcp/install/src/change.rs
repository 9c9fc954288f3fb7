//! One file's change: worked out first, and then written whole or not at all.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::harness::SERVER;

const BOM: &str = "\u{feff}";
const LARGEST_FILE: u64 = 64 << 20;

/// What to do with a file's text.
pub enum Edit {
    Keep,
    Write { text: String, backs_up: bool },
    Remove { backs_up: bool },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Keep,
    Create,
    Update,
    Remove,
}

pub struct Change {
    pub path: PathBuf,
    /// What of ours is in the file.
    pub label: &'static str,
    /// The file's text when it was read, and the edit. An error leaves the file as it is.
    edit: Result<(Option<String>, Edit)>,
}

impl Change {
    /// `edit` sees the text without its byte order mark, or `None` if there is no file.
    pub(crate) fn of(path: PathBuf, label: &'static str, edit: impl FnOnce(Option<&str>) -> Result<Edit>) -> Self {
        let edit = read(&path).and_then(|old| {
            let edit = edit(old.as_deref().map(|text| text.trim_start_matches(BOM)))?;
            Ok((old, edit))
        });
        Self { path, label, edit }
    }

    /// Says what it does, and does it unless this is only a plan.
    pub fn apply(self, is_plan: bool) -> Result<Action> {
        let (old, edit) = self.edit?;
        let (action, backs_up) = match &edit {
            Edit::Keep => return Ok(Action::Keep),
            Edit::Write { .. } if old.is_none() => (Action::Create, false),
            Edit::Write { backs_up, .. } => (Action::Update, *backs_up),
            Edit::Remove { backs_up } => (Action::Remove, *backs_up),
        };
        let permissions = fs::metadata(&self.path).ok().map(|file| file.permissions());
        ensure!(!permissions.as_ref().is_some_and(fs::Permissions::readonly), "it is read-only");
        if is_plan {
            return Ok(action);
        }
        ensure!(read(&self.path)? == old, "another program has just changed it");
        if let Some(old) = old.as_deref().filter(|_| backs_up) {
            let backup = self.path.with_added_extension("gyrfalcon.bak");
            write(&backup, old, permissions.clone()).context("cannot write its backup")?;
        }
        match edit {
            Edit::Write { text, .. } => {
                // A link, as into a repository of dotfiles, stays a link.
                let target = if self.path.is_symlink() { self.path.canonicalize()? } else { self.path };
                write(&target, &saved_like(old.as_deref().unwrap_or_default(), text), permissions)?;
            }
            _ => remove(&self.path)?,
        }
        Ok(action)
    }
}

fn read(path: &Path) -> Result<Option<String>> {
    let file = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        file => file?,
    };
    ensure!(file.is_file() && file.len() <= LARGEST_FILE, "it is not an ordinary file of up to 64 MiB");
    let text = String::from_utf8(fs::read(path)?).ok().filter(|text| !text.contains('\0'));
    text.map(Some).context("it is not saved in UTF-8")
}

/// With the old text's line ends and byte order mark.
fn saved_like(old: &str, text: String) -> String {
    let is_crlf = old.contains("\r\n") && old.matches("\r\n").count() == old.matches('\n').count();
    let text = if is_crlf { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text };
    if old.starts_with(BOM) { format!("{BOM}{text}") } else { text }
}

fn write(path: &Path, text: &str, permissions: Option<fs::Permissions>) -> Result<()> {
    let folder = path.parent().context("it has no folder")?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().prefix(".gyrfalcon").tempfile_in(folder)?;
    file.write_all(text.as_bytes())?;
    permissions.map(|permissions| file.as_file().set_permissions(permissions)).transpose()?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path)?;
    if let Some(folder) = path.parent().filter(|folder| folder.ends_with(SERVER)) {
        // It stays if the user has put something into it.
        let _ = fs::remove_dir(folder);
    }
    Ok(())
}
