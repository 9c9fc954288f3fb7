//! The commit and branch of the repository around a folder.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::command::output;
use crate::error::Result;

/// Two writes this close together may leave the same time on a folder.
const CLOCK_STEP: Duration = Duration::from_millis(100);

/// Where a repository's `HEAD` is.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct GitState {
    /// `None` outside a repository, and before its first commit.
    pub commit: Option<String>,
    /// `None` on a detached HEAD.
    pub branch: Option<String>,
}

impl GitState {
    /// Has neither a commit nor a branch if git cannot tell, as where it is not installed.
    pub fn of(folder: &Path) -> Self {
        Self::read(folder).unwrap_or_default()
    }

    fn read(folder: &Path) -> Result<Self> {
        if dot_git(folder).is_none() {
            return Ok(Self::default());
        }
        let branch = |reference: &str| reference.trim().strip_prefix("refs/heads/").map(str::to_owned);
        if let Ok(text) = output(folder, &["rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--"]) {
            let mut lines = text.lines();
            return Ok(Self { commit: lines.next().map(str::to_owned), branch: lines.next().and_then(branch) });
        }
        // Before the first commit there is only a branch.
        Ok(Self { commit: None, branch: branch(&output(folder, &["symbolic-ref", "HEAD"])?) })
    }
}

/// For a caller that asks often: git is run again only once it has written to the repository.
#[derive(Default)]
pub struct StateCache {
    /// The folders in which git makes a lock file, and so changes the folder's time, whenever it moves `HEAD`.
    git_folders: Vec<PathBuf>,
    /// Their times just before git was last asked; `None` if those were too recent to rely on.
    times: Option<Vec<FolderTime>>,
}

type FolderTime = (PathBuf, Option<SystemTime>);

impl StateCache {
    /// What git says now, or `None` if the last result still holds.
    pub fn refresh(&mut self, folder: &Path) -> Option<Result<GitState>> {
        if self.times.as_ref() == Some(&self.times_now(folder)) {
            return None;
        }
        self.git_folders = git_folders(folder);
        let times = self.times_now(folder);
        let is_recent = |time: SystemTime| time.elapsed().is_ok_and(|age| age < CLOCK_STEP);
        let is_settled = !times.iter().filter_map(|(_, time)| *time).any(is_recent);
        self.times = is_settled.then_some(times);
        Some(GitState::read(folder))
    }

    fn times_now(&self, folder: &Path) -> Vec<FolderTime> {
        let with_time = |path: PathBuf| {
            let time = path.metadata().and_then(|entry| entry.modified()).ok();
            (path, time)
        };
        dot_git(folder).into_iter().chain(self.git_folders.iter().cloned()).map(with_time).collect()
    }
}

/// The nearest `.git`, which is a file in a worktree or a submodule. Without one, git need not be started.
fn dot_git(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().map(|above| above.join(".git")).find(|path| path.exists())
}

/// The worktree's own git folder and the one that all worktrees share, each with its `reftable`.
fn git_folders(folder: &Path) -> Vec<PathBuf> {
    let listed = dot_git(folder).and_then(|_| output(folder, &["rev-parse", "--git-dir", "--git-common-dir"]).ok());
    let listed = listed.unwrap_or_default();
    listed.lines().map(|line| folder.join(line)).flat_map(|path| [path.join("reftable"), path]).collect()
}
