//! What git says has changed under a folder.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use crate::base::{self, Base};
use crate::blobs::Blobs;
use crate::command::output;
use crate::error::{Error, Result};

/// The mode that git gives a submodule.
const SUBMODULE: &str = "160000";

/// What has happened to a file or a method.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Added,
    Changed,
    Removed,
}

impl Change {
    /// Its word in answers.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Changed => "changed",
            Self::Removed => "removed",
        }
    }
}

/// A file that differs between a commit and the working tree.
pub struct ChangedFile {
    /// From the folder, with `/`.
    pub path: String,
    pub change: Change,
    /// The id of its content in the base.
    pub old_blob: Option<String>,
    /// The submodule that holds that content, from the folder; empty for the folder's own repository.
    pub submodule: String,
    /// For a whole repository inside this one, why its files are not listed.
    pub gap: Option<Error>,
}

/// The part of a repository that lies under one folder.
pub struct Repository<'p> {
    folder: &'p Path,
}

impl<'p> Repository<'p> {
    /// Fails unless the folder is in a repository that does not ignore all of it.
    pub fn open(folder: &'p Path) -> Result<Self> {
        if !folder.is_dir() {
            return Err(Error::NoFolder(folder.to_owned()));
        }
        output(folder, &["rev-parse", "--show-toplevel"])
            .map_err(|cause| Error::NoRepository { folder: folder.to_owned(), cause: cause.into() })?;
        if output(folder, &["ls-files", "--cached", "--others", "--exclude-standard", "--", "."])?.is_empty() {
            return Err(Error::AllIgnored(folder.to_owned()));
        }
        Ok(Self { folder })
    }

    /// The folder that the paths of changed files begin at.
    pub fn folder(&self) -> &Path {
        self.folder
    }

    /// Finds the last commit that `HEAD` shares with a ref. `parameter` is what errors call the ref.
    pub fn base(&self, parameter: &str, reference: &str) -> Result<Base> {
        base::find(self.folder, parameter, reference)
    }

    /// How the working tree differs from a commit, untracked files and those of submodules included. A rename is a
    /// removal and an addition.
    pub fn changed_files(&self, base: &str) -> Result<Vec<ChangedFile>> {
        let options =
            ["--raw", "-z", "--no-abbrev", "--no-renames", "--no-color", "--relative", "--ignore-submodules=none"];
        let raw = output(self.folder, &[&["diff"], &options[..], &[base, "--", "."]].concat())?;
        // Each file is two fields: `:OLD_MODE NEW_MODE OLD_ID NEW_ID LETTER`, and its path.
        let fields: Vec<&str> = raw.split_terminator('\0').collect();
        let mut files = BTreeMap::new();
        for [status, path] in fields.as_chunks().0 {
            let words: Vec<&str> = status.trim_start_matches(':').split(' ').collect();
            let [old_mode, new_mode, old_id, _, letter] = words[..] else { continue };
            let change = match letter {
                "A" => Change::Added,
                "D" => Change::Removed,
                _ => Change::Changed,
            };
            let file = ChangedFile::new(path, change);
            let listed = if old_mode == SUBMODULE || new_mode == SUBMODULE {
                let inside = self.changed_in_submodule(path, Some(old_id).filter(|_| old_mode == SUBMODULE));
                inside.unwrap_or_else(|gap| vec![ChangedFile { gap: Some(gap), ..file }])
            } else {
                vec![ChangedFile { old_blob: (change != Change::Added).then(|| old_id.to_owned()), ..file }]
            };
            files.extend(listed.into_iter().map(|file| (file.path.clone(), file)));
        }
        let untracked = output(self.folder, &["ls-files", "-z", "--others", "--exclude-standard", "--", "."])?;
        for path in untracked.split_terminator('\0') {
            let gap = path.ends_with('/').then_some(Error::NestedRepository);
            let added = ChangedFile { gap, ..ChangedFile::new(path.trim_end_matches('/'), Change::Added) };
            files.entry(added.path.clone()).and_modify(|file| file.change = Change::Changed).or_insert(added);
        }
        Ok(files.into_values().collect())
    }

    /// `base` is `None` for a submodule that is new.
    fn changed_in_submodule(&self, path: &str, base: Option<&str>) -> Result<Vec<ChangedFile>> {
        let folder = &self.folder.join(path);
        if !folder.join(".git").exists() {
            return Err(Error::NoSubmodule);
        }
        let base = match base {
            Some(commit) if output(folder, &["cat-file", "-e", commit]).is_ok() => commit.to_owned(),
            Some(commit) => return Err(Error::SubmoduleCommit(commit.to_owned())),
            // With no input, this is the id of the empty tree.
            None => output(folder, &["hash-object", "-t", "tree", "--stdin"])?,
        };
        let from_outside = |file: ChangedFile| ChangedFile {
            path: format!("{path}/{}", file.path),
            submodule: format!("{path}/{}", file.submodule),
            ..file
        };
        Ok(Repository { folder }.changed_files(base.trim())?.into_iter().map(from_outside).collect())
    }

    /// Starts a reader of the contents that [`ChangedFile::old_blob`] names, for one [`ChangedFile::submodule`].
    pub fn blobs(&self, submodule: &str) -> Result<Blobs> {
        Blobs::start(&self.folder.join(submodule))
    }
}

impl ChangedFile {
    fn new(path: &str, change: Change) -> Self {
        Self { path: path.to_owned(), change, old_blob: None, submodule: String::new(), gap: None }
    }
}
