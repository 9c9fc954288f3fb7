//! The thread that scans a dump, and updates its index if that is wanted.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use gyrfalcon_git::StateCache;
use gyrfalcon_index::{About, Compacted, Compaction, Scope, UpdateOptions, Updated};
use notify::RecommendedWatcher;

use super::events;
use super::links::Links;
use super::pending::Pending;
use super::scan::about;
use super::shared::{Shared, SharedState};
use crate::sync::lock;

/// How often the index file and the repository are looked at when nothing else happens.
const TICK: Duration = Duration::from_secs(1);
/// Without a watch, or after a failed scan, a call causes a new scan if the last ended this many times its own duration
/// ago: 2 s after a scan of 0.5 s.
const RESCAN_RATIO: u32 = 4;
/// When no calls come, the last scan must also be this old.
const IDLE_RESCAN: Duration = Duration::from_secs(30);
/// After an update the next waits for as long as that one took, within these bounds.
const LEAST_UPDATE_GAP: Duration = Duration::from_millis(50);
const MOST_UPDATE_GAP: Duration = Duration::from_secs(2);
/// The pause after a failed update, which doubles with each further failure.
const FIRST_BACKOFF: Duration = Duration::from_millis(500);
const LONGEST_BACKOFF: Duration = Duration::from_secs(30);
/// A compaction holds up updates, so it waits until none has run for this long.
const QUIET_BEFORE_COMPACTION: Duration = Duration::from_secs(30);

pub struct Worker {
    shared: Arc<Shared>,
    /// The index that the results are about.
    about: Option<About>,
    /// The size and time of the index file when `about` was read.
    stamp: Option<(u64, Option<SystemTime>)>,
    git: StateCache,
    watcher: Option<RecommendedWatcher>,
    /// As they were when the watch was set.
    links: Links,
    /// When the last scan of the whole dump ended, and how long it took.
    last_scan: Option<(Instant, Duration)>,
    next_update: Instant,
    /// Set while updates fail.
    backoff: Option<Duration>,
    is_compaction_due: bool,
}

impl Worker {
    pub fn new(shared: Arc<Shared>) -> Self {
        Self {
            shared,
            about: None,
            stamp: None,
            git: StateCache::default(),
            watcher: None,
            links: Links::default(),
            last_scan: None,
            next_update: Instant::now(),
            backoff: None,
            is_compaction_due: false,
        }
    }

    pub fn run(mut self) {
        // A worker that is gone must not leave the index looking fresh.
        if catch_unwind(AssertUnwindSafe(|| self.serve())).is_err() {
            tracing::error!(index = ?self.shared.db, "a fault stopped the scans");
            self.shared.change(|state| {
                state.results.absorb(Err("a fault in gyrfalcon stopped the scans. Restart the server".to_owned()));
                state.busy_since = None;
                state.results.is_watching = false;
                self.shared.stop.cancel();
            });
        }
    }

    fn serve(&mut self) {
        while self.shared.stop.check().is_ok() {
            let (request, is_asked) = self.shared.change(|state| (state.asked, state.asked > state.served));
            self.watcher.iter_mut().filter(|_| is_asked).for_each(events::flush);
            let pending = self.shared.change(|state| {
                let is_due = is_asked || state.pending.is_due();
                let pending = if is_due { std::mem::take(&mut state.pending) } else { Pending::default() };
                state.busy_since = (!pending.is_empty()).then(Instant::now);
                pending
            });
            let shared = self.shared.clone();
            let index_in_use = lock(&shared.index_in_use);
            self.scan_if_needed(pending, is_asked);
            if self.shared.auto_update {
                self.update();
            }
            self.shared.change(|state| (state.served, state.busy_since) = (request, None));
            self.compact();
            drop(index_in_use);
            self.wait_for_work();
        }
    }

    /// Waits for an answer, for events to calm down, or for the next tick.
    fn wait_for_work(&self) {
        let is_left_alone = |state: &SharedState| state.asked == state.served && self.shared.stop.check().is_ok();
        let pause = self.shared.wait(TICK, |state| is_left_alone(state) && state.pending.is_empty()).pending.pause();
        drop(self.shared.wait(pause.unwrap_or_default(), |state| is_left_alone(state)));
    }

    /// Scans the paths that events named, or the whole dump if events may have missed something.
    fn scan_if_needed(&mut self, mut pending: Pending, is_asked: bool) {
        if let Err(error) = self.follow_index(&mut pending) {
            return self.shared.state().results.absorb(Err(error.to_string()));
        }
        let Some(source) = self.about.as_ref().map(|about| about.source.clone()) else { return };
        pending.needs_scan |= self.has_git_moved(&source);
        let has_failed = self.shared.state().results.scan_error.is_some();
        if self.watcher.is_some() {
            self.follow_links(&mut pending);
        }
        if (has_failed || self.watcher.is_none()) && self.is_scan_due(is_asked || !pending.is_empty()) {
            pending.needs_scan = true;
            pending.needs_watch |= self.watcher.is_none() && has_failed;
        }
        if is_asked {
            self.shared.state().results.is_unverified = self.watcher.is_none() && !pending.needs_scan;
        }
        if !pending.is_empty() {
            self.shared.state().busy_since.get_or_insert_with(Instant::now);
            self.scan(&source, pending);
        }
    }

    /// No event comes when a folder above the dump is replaced, when a link is switched, or when a linked file is edited.
    fn follow_links(&mut self, pending: &mut Pending) {
        let moved = self.links.refresh();
        if moved.has_folders || pending.paths.iter().any(|path| self.links.is_new_at(path)) {
            pending.needs_scan = true;
            pending.needs_watch = true;
        }
        pending.paths.extend(moved.files);
    }

    /// Notices that another program has updated or replaced the index. Earlier scans compared the dump with the
    /// old contents, so a full scan is then due.
    fn follow_index(&mut self, pending: &mut Pending) -> gyrfalcon_store::Result<()> {
        let stamp = std::fs::metadata(&self.shared.db).ok().map(|file| (file.len(), file.modified().ok()));
        let is_behind = !self.shared.state().results.changed.is_empty();
        // A commit to the index may leave its size and time as they were, so a recently written one is read again.
        let is_recent = |time: SystemTime| time.elapsed().is_ok_and(|age| age < 3 * TICK);
        if self.about.is_some()
            && stamp == self.stamp
            && !is_behind
            && !stamp.and_then(|(_, time)| time).is_some_and(is_recent)
        {
            return Ok(());
        }
        let old = self.about.take();
        let about = about(&self.shared.db)?;
        if old.as_ref() != Some(&about) {
            pending.needs_scan = true;
            pending.needs_watch |= old.is_none_or(|old| old.source != about.source);
            self.shared.state().results.about = Some(about.clone());
        }
        self.about = Some(about);
        self.stamp = stamp;
        Ok(())
    }

    /// Records the repository's commit and branch, and says whether they differ from those last seen.
    fn has_git_moved(&mut self, source: &Path) -> bool {
        let Some(asked) = self.git.refresh(source) else { return false };
        let now = asked.inspect_err(|cause| tracing::info!(dump = ?source, "the commit is not known: {cause}")).ok();
        let before = std::mem::replace(&mut self.shared.state().results.git, now.clone());
        before != now
    }

    fn is_scan_due(&self, is_wanted: bool) -> bool {
        let least = if is_wanted { Duration::ZERO } else { IDLE_RESCAN };
        self.last_scan.is_none_or(|(ended, took)| ended.elapsed() >= least.max(took * RESCAN_RATIO))
    }

    fn scan(&mut self, source: &Path, pending: Pending) {
        // The watch comes first, so that nothing changes unseen between the two.
        if pending.needs_watch {
            self.watch(source);
        }
        let started = Instant::now();
        let paths = Vec::from_iter(pending.paths);
        let scan = |scope| gyrfalcon_index::changes(&self.shared.db, scope).map_err(|error| error.to_string());
        // Files that events named are hashed even if their size and time are the same. That is surer than the scan of
        // the whole dump, so their result is absorbed after it.
        let noticed = (!paths.is_empty()).then(|| scan(Scope::Noticed(&paths)));
        let has_walked = matches!(&noticed, Some(Ok(changes)) if changes.examined.is_none());
        let whole = (pending.needs_scan && !has_walked).then(|| scan(Scope::Everything));
        if pending.needs_scan || has_walked {
            self.last_scan = Some((Instant::now(), started.elapsed()));
        }
        let results = &mut self.shared.state().results;
        whole.into_iter().chain(noticed).for_each(|changes| results.absorb(changes));
    }

    fn watch(&mut self, source: &Path) {
        self.watcher = None;
        self.links = Links::of(source);
        let watcher = events::watch(source, &self.links, &self.shared);
        if let Err(cause) = &watcher {
            tracing::info!(dump = ?source, "cannot watch the dump: {cause}");
        }
        let results = &mut self.shared.state().results;
        match &watcher {
            Ok(_) if results.is_watching => {}
            Ok(_) => results.watch_error = None,
            Err(cause) => {
                results.watch_error =
                    Some(format!("cannot watch the dump ({cause}), so it is scanned from time to time"));
            }
        }
        results.is_watching = watcher.is_ok();
        self.watcher = watcher.ok();
    }

    /// Applies what was found. After a failure the files stay in the results, and are tried again.
    fn update(&mut self) {
        let Some(source) = self.about.as_ref().map(|about| about.source.clone()) else { return };
        let paths: Vec<PathBuf> = {
            let results = &mut self.shared.state().results;
            if results.changed.is_empty() {
                results.update_error = None;
                self.backoff = None;
            }
            // A path outside the dump, such as a root that could not be read, cannot be named to an update. Naming the
            // dump's own folder makes it look at everything, that path included.
            results
                .changed
                .keys()
                .map(|path| if path.starts_with("../") { source.clone() } else { source.join(path) })
                .collect()
        };
        let pause = self.next_update.saturating_duration_since(Instant::now());
        if paths.is_empty() || self.backoff.is_some() && !pause.is_zero() {
            return;
        }
        drop(self.shared.wait(pause.min(MOST_UPDATE_GAP), |_| self.shared.stop.check().is_ok()));
        let started = Instant::now();
        let result = self.apply(Scope::Named(&paths), Compaction::Never);
        match &result {
            Ok(updated) => tracing::info!(index = ?self.shared.db, generation = updated.generation, "updated"),
            // Of a run of failures only the first is a warning, so that the retries do not fill the log.
            Err(error) if self.backoff.is_some() => {
                tracing::debug!(index = ?self.shared.db, "the update failed again: {error}")
            }
            Err(error) => tracing::warn!(index = ?self.shared.db, "the automatic update failed: {error}"),
        }
        self.backoff =
            result.is_err().then(|| self.backoff.map_or(FIRST_BACKOFF, |last| (last * 2).min(LONGEST_BACKOFF)));
        self.next_update =
            Instant::now() + self.backoff.unwrap_or(started.elapsed().clamp(LEAST_UPDATE_GAP, MOST_UPDATE_GAP));
        self.is_compaction_due = result.as_ref().is_ok_and(|updated| updated.compacted == Compacted::Skipped);
        let results = &mut self.shared.state().results;
        results.update_error =
            result.err().map(|error| format!("The automatic update failed, and will be tried again: {error}"));
        if results.update_error.is_none() {
            results.changed.clear();
        }
    }

    fn compact(&mut self) {
        if self.is_compaction_due && self.next_update.elapsed() >= QUIET_BEFORE_COMPACTION {
            self.is_compaction_due = false;
            self.shared.change(|state| state.is_compacting = true);
            // A failure needs no handling here: the next update finds that a compaction is still due.
            let _ = self.apply(Scope::Noticed(&[]), Compaction::WhenDue);
            self.shared.change(|state| state.is_compacting = false);
        }
    }

    fn apply(&mut self, scope: Scope, compaction: Compaction) -> Result<Updated, gyrfalcon_index::Error> {
        let db = &self.shared.db;
        let interrupt = self.shared.stop.clone();
        let updated =
            gyrfalcon_index::update(UpdateOptions { compaction, interrupt, ..UpdateOptions::new(db, scope) })?;
        // Our own commit needs no scan. One that another program has made since then does.
        let is_ours = |new: &About| {
            new.generation == updated.generation && self.about.as_ref().is_some_and(|old| old.build_id == new.build_id)
        };
        if let Some(about) = about(db).ok().filter(is_ours) {
            self.shared.state().results.about = Some(about.clone());
            self.about = Some(about);
        }
        Ok(updated)
    }
}
