//! What git says has changed under a folder.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Serialize;

const MOST_BRANCHES: &str = "--count=12";

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Added,
    Changed,
    Removed,
}

pub struct ChangedFile {
    /// From the folder, with `/`.
    pub path: String,
    pub change: Change,
    /// The id of its content in the base.
    pub old_blob: Option<String>,
}

/// Git, run in a folder that lies in a repository.
pub struct Git<'p>(&'p Path);

impl<'p> Git<'p> {
    pub fn open(folder: &'p Path) -> Result<Self> {
        let shown = folder.display();
        ensure!(folder.is_dir(), "the indexed folder {shown} cannot be reached. Index the dump where it is now");
        let git = Self(folder);
        git.text(&["rev-parse", "--show-toplevel"])
            .map_err(|cause| anyhow!("cannot look for changes in {shown}: {cause}"))?;
        ensure!(
            !git.text(&["ls-files", "--cached", "--others", "--exclude-standard", "--", "."])?.is_empty(),
            "git ignores everything in {shown}, so it cannot tell what changed. Commit the dump"
        );
        Ok(git)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.current_dir(self.0).args(["-c", "core.fsmonitor=false"]).args(arguments).stdin(Stdio::null());
        // A hook's variables name its own repository, and a partial clone must not go to the network.
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        command.env("GIT_NO_LAZY_FETCH", "1").env("LC_ALL", "C");
        command
    }

    fn text(&self, arguments: &[&str]) -> Result<String> {
        let Output { status, stdout, stderr } = self.command(arguments).output().map_err(cannot_start)?;
        ensure!(status.success(), "git {} failed: {}", arguments[0], String::from_utf8_lossy(&stderr).trim());
        Ok(String::from_utf8_lossy(&stdout).into_owned())
    }

    /// The last commit that `HEAD` shares with a ref. `parameter` is what the caller calls the ref.
    pub fn merge_base(&self, parameter: &str, reference: &str) -> Result<String> {
        ensure!(!reference.starts_with('-'), "`{parameter}` must not start with `-`. Pass a branch, a tag or a commit");
        let Ok(commit) = self.text(&["rev-parse", "--verify", "--quiet", &format!("{reference}^{{commit}}")]) else {
            let listed =
                self.text(&["for-each-ref", MOST_BRANCHES, "--format=%(refname:short)", "refs/heads", "refs/remotes"])?;
            let branches = listed.lines().collect::<Vec<_>>().join(", ");
            let branches = if branches.is_empty() { "none" } else { &branches };
            bail!(
                "git knows no ref `{reference}`. Pass a branch, a tag or a commit as `{parameter}`. Branches: {branches}"
            );
        };
        let base = self.text(&["merge-base", commit.trim(), "HEAD"]).map_err(|_| {
            anyhow!("HEAD shares no commit with `{reference}`. In a shallow clone, run `git fetch --unshallow`")
        })?;
        Ok(base.trim().to_owned())
    }

    /// How the working tree differs from a commit, untracked files included. A rename is a removal and an addition.
    pub fn changed_files(&self, base: &str) -> Result<Vec<ChangedFile>> {
        let raw = self.text(&[
            "diff",
            "--raw",
            "-z",
            "--no-abbrev",
            "--no-renames",
            "--no-color",
            "--relative",
            base,
            "--",
            ".",
        ])?;
        let fields: Vec<&str> = raw.split_terminator('\0').collect();
        let mut files = std::collections::BTreeMap::new();
        for [status, path] in fields.as_chunks().0 {
            let change = match status.chars().last() {
                Some('A') => Change::Added,
                Some('D') => Change::Removed,
                _ => Change::Changed,
            };
            let old_blob = status.split(' ').nth(2).filter(|_| change != Change::Added).map(str::to_owned);
            files.insert(*path, ChangedFile { path: (*path).to_owned(), change, old_blob });
        }
        let untracked = self.text(&["ls-files", "-z", "--others", "--exclude-standard", "--", "."])?;
        for path in untracked.split_terminator('\0') {
            let added = ChangedFile { path: path.to_owned(), change: Change::Added, old_blob: None };
            files.entry(path).and_modify(|file| file.change = Change::Changed).or_insert(added);
        }
        Ok(files.into_values().collect())
    }

    /// Lets work read contents by their ids, through one git process. One over `most_bytes` is an error.
    pub fn with_blobs<T>(
        &self,
        most_bytes: u64,
        work: impl FnOnce(&mut dyn FnMut(&str) -> Result<Vec<u8>>) -> Result<T>,
    ) -> Result<T> {
        let mut command = self.command(&["cat-file", "--batch"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(cannot_start)?;
        let (mut asking, answers) = child.stdin.take().zip(child.stdout.take()).context("git has no pipes")?;
        let mut answers = BufReader::new(answers);
        let result = work(&mut move |id| {
            writeln!(asking, "{id}").context("git cat-file has stopped")?;
            let mut header = String::new();
            answers.read_line(&mut header)?;
            let size: u64 = header
                .trim()
                .rsplit(' ')
                .next()
                .and_then(|size| size.parse().ok())
                .context("git lacks its old version")?;
            let mut content = Vec::new();
            if size > most_bytes {
                std::io::copy(&mut answers.by_ref().take(size + 1), &mut std::io::sink())?;
                bail!("its old version is over {} MiB", most_bytes >> 20);
            }
            answers.by_ref().take(size + 1).read_to_end(&mut content)?;
            content.pop();
            Ok(content)
        });
        child.wait()?;
        result
    }
}

fn cannot_start(cause: std::io::Error) -> anyhow::Error {
    match cause.kind() {
        ErrorKind::NotFound => anyhow!("git is not installed, or not on the PATH. Install it to look for changes"),
        _ => anyhow!("cannot run git: {cause}"),
    }
}
