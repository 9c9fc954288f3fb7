//! What the scans so far have shown.

use std::collections::{BTreeMap, HashSet};

use gyrfalcon_index::{About, Changes, GitState};

use super::status::{Stale, State, Status};

const EXAMPLES: usize = 3;
const SHORT_COMMIT: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Since {
    BeforeStart,
    WhileRunning,
}

#[derive(Default)]
pub struct ScanResults {
    pub about: Option<About>,
    /// The repository now; `None` if git cannot tell.
    pub git: Option<GitState>,
    pub has_scanned: bool,
    /// The files that differ from the index, by path.
    pub changed: BTreeMap<String, Since>,
    /// Why the last scan could not tell everything.
    pub scan_error: Option<String>,
    pub update_error: Option<String>,
    pub is_watching: bool,
    /// There is no watch, and the last call came too soon after a scan to have its own.
    pub is_unverified: bool,
    /// Why there is no watch, or when it last lost events.
    pub watch_error: Option<String>,
}

impl ScanResults {
    /// Replaces what was known of the paths that a scan looked at with what it found there.
    pub fn absorb(&mut self, scan: Result<Changes, String>) {
        let since = if self.has_scanned { Since::WhileRunning } else { Since::BeforeStart };
        self.has_scanned = true;
        let changes = match scan {
            Ok(changes) => changes,
            Err(error) => return self.scan_error = Some(error),
        };
        let found = changes.files.into_iter().map(|path| {
            let since = self.changed.get(&path).copied().unwrap_or(since);
            (path, since)
        });
        let found: Vec<_> = found.collect();
        match &changes.examined {
            None => {
                self.changed.clear();
                self.scan_error = None;
            }
            Some(examined) => {
                let examined: HashSet<&str> = examined.iter().map(String::as_str).collect();
                let is_below = |path: &str| path.match_indices('/').any(|(at, _)| examined.contains(&path[..at]));
                self.changed.retain(|path, _| !examined.contains(path.as_str()) && !is_below(path));
            }
        }
        self.changed.extend(found);
        if let Some(unreadable) = changes.unreadable.first() {
            self.scan_error = Some(format!("{unreadable}. The index keeps what it last read there"));
        }
    }

    pub fn stale(&self, is_scanning: bool) -> Option<Stale> {
        if let Some(reason) = &self.scan_error {
            let also = match self.changed.len() {
                0 => String::new(),
                count => format!(". Files known to have changed: {count}"),
            };
            return Some(Stale::CannotCheck { reason: format!("{reason}{also}") });
        }
        if let Some(reason) = self.watch_error.clone().filter(|_| self.is_unverified && self.changed.is_empty()) {
            return Some(Stale::CannotCheck { reason });
        }
        if self.changed.is_empty() {
            let reason = match self.has_scanned {
                false => "the first scan of the sources is still running",
                true => "the sources or the index have just been written to, and are being compared",
            };
            return is_scanning.then_some(Stale::Scanning { reason });
        }
        let updated_at = self.about.as_ref().and_then(|about| about.updated_at);
        Some(Stale::Behind {
            changed_files: self.changed.len(),
            examples: self.examples(),
            age_seconds: updated_at.map(|then| jiff::Timestamp::now().duration_since(then).as_secs().max(0)),
            git: self.moved_git().map(|(then, now)| format!("indexed at {}, now at {}", describe(then), describe(now))),
            advice: self.update_error.clone().unwrap_or_else(|| "Run `gyrfalcon update`".to_owned()),
        })
    }

    pub fn status(&self, is_scanning: bool) -> Status {
        let count = |since| self.has_scanned.then(|| self.changed.values().filter(|&&each| each == since).count());
        let reasons: Vec<&str> = [&self.scan_error, &self.update_error, &self.watch_error]
            .into_iter()
            .filter_map(Option::as_deref)
            .collect();
        let now = self.git.clone().unwrap_or_default();
        let then = self.moved_git().map(|(then, _)| then.clone()).unwrap_or_default();
        Status {
            state: self.stale(is_scanning).map_or(State::Fresh, |stale| stale.state()),
            changed_before_start: count(Since::BeforeStart),
            changed_while_running: count(Since::WhileRunning),
            watching: self.is_watching,
            examples: self.examples(),
            reason: (!reasons.is_empty()).then(|| reasons.join("; ")),
            git_commit: now.commit,
            git_branch: now.branch,
            indexed_commit: then.commit,
            indexed_branch: then.branch,
        }
    }

    fn examples(&self) -> Vec<String> {
        self.changed.keys().take(EXAMPLES).cloned().collect()
    }

    /// The repository when the index was written and now, if they differ.
    fn moved_git(&self) -> Option<(&GitState, &GitState)> {
        self.about.as_ref().map(|about| &about.git).zip(self.git.as_ref()).filter(|(then, now)| then != now)
    }
}

fn describe(git: &GitState) -> String {
    let commit: String = git.commit.as_deref().unwrap_or("no commit").chars().take(SHORT_COMMIT).collect();
    format!("{commit} ({})", git.branch.as_deref().unwrap_or("no branch"))
}
