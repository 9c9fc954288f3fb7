//! The commit that a working tree is compared with.

use std::path::{Path, PathBuf};

use crate::command::output;
use crate::error::{Error, Result};

const MOST_BRANCHES: &str = "--count=12";
/// The branch that callers ask for when the user names none.
const USUAL_BRANCH: &str = "main";

/// What a working tree is compared with.
pub struct Base {
    /// The ref that was used, which may stand in for the one that was asked for.
    pub reference: String,
    /// The last commit that `HEAD` shares with it.
    pub commit: String,
}

/// In a submodule a branch may be its own or the outer repository's. If both have it, the earlier commit is taken,
/// so that no change is missed.
pub(crate) fn find(folder: &Path, parameter: &str, reference: &str) -> Result<Base> {
    if reference.starts_with('-') {
        return Err(Error::OptionAsRef { parameter: parameter.to_owned() });
    }
    let own = find_here(folder, parameter, reference);
    // `HEAD~1` and the like mean the dump's own history.
    let is_own = own.is_ok() && (reference.starts_with("HEAD") || reference.starts_with('@'));
    let Some((outer, recorded)) = (!is_own).then(|| recorded_outside(folder, parameter, reference)).flatten() else {
        return own;
    };
    let other = own.as_ref().map_or("HEAD", |own| own.commit.as_str());
    let commit = line(folder, &["merge-base", &recorded, other]).ok_or(Error::SubmoduleCommit(recorded))?;
    Ok(own.ok().filter(|own| own.commit == commit).unwrap_or(Base { reference: outer, commit }))
}

/// For a submodule, the ref that was used in the repository around it, and the submodule's commit there.
fn recorded_outside(folder: &Path, parameter: &str, reference: &str) -> Option<(String, String)> {
    let outer = PathBuf::from(line(folder, &["rev-parse", "--show-superproject-working-tree"])?);
    let top = PathBuf::from(line(folder, &["rev-parse", "--show-toplevel"])?);
    let path = top.strip_prefix(&outer).ok()?.to_str()?.replace('\\', "/");
    let base = find(&outer, parameter, reference).ok()?;
    Some((base.reference, line(&outer, &["rev-parse", "--verify", "--quiet", &format!("{}:{path}", base.commit)])?))
}

fn find_here(folder: &Path, parameter: &str, reference: &str) -> Result<Base> {
    let with_commit = |name: String| {
        line(folder, &["rev-parse", "--verify", "--quiet", &format!("{name}^{{commit}}")]).map(|commit| (name, commit))
    };
    let found =
        with_commit(reference.to_owned()).or_else(|| stand_ins(folder, reference).into_iter().find_map(with_commit));
    let is_shallow = || line(folder, &["rev-parse", "--is-shallow-repository"]).as_deref() == Some("true");
    let shared = found.as_ref().and_then(|(_, commit)| line(folder, &["merge-base", commit, "HEAD"]));
    match (found, shared) {
        (Some((reference, _)), Some(commit)) => Ok(Base { reference, commit }),
        _ if is_shallow() => Err(Error::TooShallow { reference: reference.to_owned(), branches: branches(folder)? }),
        (Some((reference, _)), None) => Err(Error::NoMergeBase(reference)),
        (None, _) => Err(Error::UnknownRef {
            reference: reference.to_owned(),
            parameter: parameter.to_owned(),
            branches: branches(folder)?,
        }),
    }
}

/// What may be meant by a branch that is not there: the remote's, as in CI, and for `main` the default branch.
fn stand_ins(folder: &Path, branch: &str) -> Vec<String> {
    let mut names = vec![format!("origin/{branch}")];
    if branch == USUAL_BRANCH {
        let remote_heads = output(folder, &["for-each-ref", "--format=%(symref:short)", "refs/remotes/*/HEAD"]);
        names.extend(remote_heads.unwrap_or_default().split_whitespace().map(str::to_owned));
        names.extend(line(folder, &["config", "init.defaultBranch"]).filter(|name| !name.starts_with('-')));
        names.extend(["master", "origin/master"].map(str::to_owned));
    }
    names
}

/// The first few branches, as a list for a message.
fn branches(folder: &Path) -> Result<String> {
    let arguments = ["for-each-ref", MOST_BRANCHES, "--format=%(refname:short)", "refs/heads", "refs/remotes"];
    let branches = output(folder, &arguments)?.lines().collect::<Vec<_>>().join(", ");
    Ok(if branches.is_empty() { "none".to_owned() } else { branches })
}

/// The first line that a command prints, if it succeeds.
fn line(folder: &Path, arguments: &[&str]) -> Option<String> {
    output(folder, arguments).ok()?.lines().next().map(str::to_owned)
}
