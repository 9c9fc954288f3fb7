//! What git says has changed under a folder.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use crate::blobs::Blobs;
use crate::command::output;
use crate::error::{Error, Result};

const MOST_BRANCHES: &str = "--count=12";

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

    /// The last commit that `HEAD` shares with a ref. `parameter` is what errors call the ref.
    pub fn merge_base(&self, parameter: &str, reference: &str) -> Result<String> {
        let parameter = parameter.to_owned();
        if reference.starts_with('-') {
            return Err(Error::OptionAsRef { parameter });
        }
        let as_commit = format!("{reference}^{{commit}}");
        let Ok(commit) = output(self.folder, &["rev-parse", "--verify", "--quiet", &as_commit]) else {
            return Err(Error::UnknownRef { reference: reference.to_owned(), parameter, branches: self.branches()? });
        };
        let base = output(self.folder, &["merge-base", commit.trim(), "HEAD"])
            .map_err(|_| Error::NoMergeBase(reference.to_owned()))?;
        Ok(base.trim().to_owned())
    }

    /// The first few branches, as a list for a message.
    fn branches(&self) -> Result<String> {
        let arguments = ["for-each-ref", MOST_BRANCHES, "--format=%(refname:short)", "refs/heads", "refs/remotes"];
        let branches = output(self.folder, &arguments)?.lines().collect::<Vec<_>>().join(", ");
        Ok(if branches.is_empty() { "none".to_owned() } else { branches })
    }

    /// How the working tree differs from a commit, untracked files included. A rename is a removal and an addition.
    pub fn changed_files(&self, base: &str) -> Result<Vec<ChangedFile>> {
        let diff = ["diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--no-color", "--relative", base, "--", "."];
        let raw = output(self.folder, &diff)?;
        // Each file is two fields: `:OLD_MODE NEW_MODE OLD_ID NEW_ID LETTER`, and its path.
        let fields: Vec<&str> = raw.split_terminator('\0').collect();
        let mut files = BTreeMap::new();
        for [status, path] in fields.as_chunks().0 {
            let change = match status.chars().last() {
                Some('A') => Change::Added,
                Some('D') => Change::Removed,
                _ => Change::Changed,
            };
            let old_blob = status.split(' ').nth(2).filter(|_| change != Change::Added).map(str::to_owned);
            files.insert(*path, ChangedFile { path: (*path).to_owned(), change, old_blob });
        }
        let untracked = output(self.folder, &["ls-files", "-z", "--others", "--exclude-standard", "--", "."])?;
        for path in untracked.split_terminator('\0') {
            let added = ChangedFile { path: path.to_owned(), change: Change::Added, old_blob: None };
            files.entry(path).and_modify(|file| file.change = Change::Changed).or_insert(added);
        }
        Ok(files.into_values().collect())
    }

    /// Starts a reader of the contents that [`ChangedFile::old_blob`] names.
    pub fn blobs(&self) -> Result<Blobs> {
        Blobs::start(self.folder)
    }
}
