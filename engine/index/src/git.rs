//! The commit and branch of the repository around a folder, read without running git.

use std::fs;
use std::path::Path;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct GitState {
    /// `None` outside a repository, and before its first commit.
    pub commit: Option<String>,
    /// `None` on a detached HEAD.
    pub branch: Option<String>,
}

impl GitState {
    pub fn of(folder: &Path) -> Self {
        folder
            .ancestors()
            .map(|above| above.join(".git"))
            .find(|git| git.exists())
            .and_then(|git| read(&git))
            .unwrap_or_default()
    }
}

fn text(path: &Path) -> Option<String> {
    Some(fs::read_to_string(path).ok()?.trim().to_owned())
}

fn read(dot_git: &Path) -> Option<GitState> {
    // In a worktree or a submodule, `.git` is a file that names the real folder.
    let own = match text(dot_git) {
        Some(pointer) => dot_git.parent()?.join(pointer.strip_prefix("gitdir:")?.trim()),
        None => dot_git.to_owned(),
    };
    let head = text(&own.join("HEAD"))?;
    let Some(reference) = head.strip_prefix("ref:").map(str::trim) else {
        return Some(GitState { commit: Some(head), branch: None });
    };
    let common = own.join(text(&own.join("commondir")).unwrap_or_default());
    let packed = || {
        let refs = text(&common.join("packed-refs"))?;
        refs.lines()
            .filter_map(|line| line.split_once(' '))
            .find(|(_, name)| *name == reference)
            .map(|(id, _)| id.to_owned())
    };
    let branch = reference.strip_prefix("refs/heads/").map(str::to_owned);
    Some(GitState { commit: text(&common.join(reference)).or_else(packed), branch })
}
