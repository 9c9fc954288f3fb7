//! The thread that scans a dump, and updates its index if that is wanted.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use gyrfalcon_git::StateCache;
use gyrfalcon_index::{About, Compacted, Compaction, Scope, UpdateOptions, Updated};
use notify::RecommendedWatcher;

use super::board::{Board, Shared};
use super::events;
use super::pending::Pending;
use super::scan::about;

/// How often the index file and the repository are looked at when nothing else happens.
const TICK: Duration = Duration::from_secs(1);
/// Without a watch, or after a failed scan, an answer gets a new scan once the last is this many times its length ago.
const RESCAN_RATIO: u32 = 4;
/// And with no answers, once it is also this long ago.
const IDLE_RESCAN: Duration = Duration::from_secs(30);
/// The least and the most time between two updates. Within them it is as long as the last one took.
const THROTTLE: (Duration, Duration) = (Duration::from_millis(50), Duration::from_secs(2));
/// The first and the longest pause after a failed update.
const BACKOFF: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(30));
/// A compaction holds up updates, so it waits until none has run for this long.
const CALM: Duration = Duration::from_secs(30);

pub struct Worker {
    shared: Arc<Shared>,
    /// The index that the findings are about.
    about: Option<About>,
    stamp: Option<(u64, Option<SystemTime>)>,
    git: StateCache,
    watcher: Option<RecommendedWatcher>,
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
            self.shared.post(|board| {
                board.findings.absorb(Err("a fault in gyrfalcon stopped the scans. Restart the server".to_owned()));
                (board.busy_since, board.findings.is_watching) = (None, false);
                self.shared.stop.cancel();
            });
        }
    }

    fn serve(&mut self) {
        while self.shared.stop.check().is_ok() {
            let (ticket, is_asked) = self.shared.post(|board| (board.asked, board.asked > board.served));
            self.watcher.iter_mut().filter(|_| is_asked).for_each(events::flush);
            let pending = self.shared.post(|board| {
                let is_due = is_asked || board.pending.is_due();
                let pending = if is_due { std::mem::take(&mut board.pending) } else { Pending::default() };
                board.busy_since = (!pending.is_empty()).then(Instant::now);
                pending
            });
            self.look(pending, is_asked);
            if self.shared.auto_update {
                self.update();
            }
            self.shared.post(|board| (board.served, board.busy_since) = (ticket, None));
            self.compact();
            self.rest();
        }
    }

    /// Waits for an answer, for events to calm down, or for the next tick.
    fn rest(&self) {
        let is_left_alone = |board: &Board| board.asked == board.served && self.shared.stop.check().is_ok();
        let pause = self.shared.wait(TICK, |board| is_left_alone(board) && board.pending.is_empty()).pending.pause();
        drop(self.shared.wait(pause.unwrap_or_default(), |board| is_left_alone(board)));
    }

    fn look(&mut self, mut pending: Pending, is_asked: bool) {
        if let Err(error) = self.follow_index(&mut pending) {
            return self.shared.board().findings.absorb(Err(error.to_string()));
        }
        let Some(source) = self.about.as_ref().map(|about| about.source.clone()) else { return };
        pending.needs_scan |= self.has_git_moved(&source);
        let has_failed = self.shared.board().findings.scan_error.is_some();
        // No event comes when a folder above the dump is renamed or unmounted.
        if self.watcher.is_some() && !source.is_dir() {
            (pending.needs_scan, pending.needs_watch) = (true, true);
        }
        if (has_failed || self.watcher.is_none()) && self.is_scan_due(is_asked || !pending.is_empty()) {
            pending.needs_scan = true;
            pending.needs_watch |= self.watcher.is_none() && has_failed;
        }
        if !pending.is_empty() {
            self.shared.board().busy_since.get_or_insert_with(Instant::now);
            self.scan(&source, pending);
        }
    }

    /// Notices that another program has updated or replaced the index. Then what was found says nothing about it.
    fn follow_index(&mut self, pending: &mut Pending) -> gyrfalcon_store::Result<()> {
        let stamp = std::fs::metadata(&self.shared.db).ok().map(|file| (file.len(), file.modified().ok()));
        let is_behind = !self.shared.board().findings.changed.is_empty();
        // A commit may fall in the same tick of the clock as the writes before it.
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
            self.shared.board().findings.about = Some(about.clone());
        }
        (self.about, self.stamp) = (Some(about), stamp);
        Ok(())
    }

    /// Records the repository's commit and branch, and says whether they differ from those last seen.
    fn has_git_moved(&mut self, source: &Path) -> bool {
        let Some(asked) = self.git.refresh(source) else { return false };
        let now = asked.inspect_err(|cause| tracing::info!(dump = ?source, "the commit is not known: {cause}")).ok();
        let before = std::mem::replace(&mut self.shared.board().findings.git, now.clone());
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
        let (started, paths) = (Instant::now(), Vec::from_iter(pending.paths));
        let scan = |scope| gyrfalcon_index::changes(&self.shared.db, scope).map_err(|error| error.to_string());
        // These are hashed even if their size and time are the same, so they have the last word.
        let noticed = (!paths.is_empty()).then(|| scan(Scope::Noticed(&paths)));
        let has_walked = matches!(&noticed, Some(Ok(changes)) if changes.examined.is_none());
        let whole = (pending.needs_scan && !has_walked).then(|| scan(Scope::Everything));
        if pending.needs_scan || has_walked {
            self.last_scan = Some((Instant::now(), started.elapsed()));
        }
        let findings = &mut self.shared.board().findings;
        whole.into_iter().chain(noticed).for_each(|changes| findings.absorb(changes));
    }

    fn watch(&mut self, source: &Path) {
        self.watcher = None;
        let watcher = events::watch(source, &self.shared);
        if let Err(cause) = &watcher {
            tracing::info!(dump = ?source, "cannot watch the dump: {cause}");
        }
        let findings = &mut self.shared.board().findings;
        match &watcher {
            Ok(_) if findings.is_watching => {}
            Ok(_) => findings.watch_error = None,
            Err(cause) => {
                findings.watch_error =
                    Some(format!("cannot watch the dump ({cause}), so it is scanned from time to time"));
            }
        }
        findings.is_watching = watcher.is_ok();
        self.watcher = watcher.ok();
    }

    /// Applies what was found. After a failure the files stay in the findings, and are tried again.
    fn update(&mut self) {
        let Some(source) = self.about.as_ref().map(|about| about.source.clone()) else { return };
        let paths: Vec<PathBuf> = {
            let findings = &mut self.shared.board().findings;
            if findings.changed.is_empty() {
                (findings.update_error, self.backoff) = (None, None);
            }
            // A gap may lie beside the dump. Naming the dump's own folder finds that too.
            findings
                .changed
                .keys()
                .map(|path| if path.starts_with("../") { source.clone() } else { source.join(path) })
                .collect()
        };
        let pause = self.next_update.saturating_duration_since(Instant::now());
        if paths.is_empty() || self.backoff.is_some() && !pause.is_zero() {
            return;
        }
        drop(self.shared.wait(pause.min(THROTTLE.1), |_| self.shared.stop.check().is_ok()));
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
        self.backoff = result.is_err().then(|| self.backoff.map_or(BACKOFF.0, |last| (last * 2).min(BACKOFF.1)));
        self.next_update = Instant::now() + self.backoff.unwrap_or(started.elapsed().clamp(THROTTLE.0, THROTTLE.1));
        self.is_compaction_due = result.as_ref().is_ok_and(|updated| updated.compacted == Compacted::Skipped);
        let findings = &mut self.shared.board().findings;
        findings.update_error =
            result.err().map(|error| format!("The automatic update failed, and will be tried again: {error}"));
        if findings.update_error.is_none() {
            findings.changed.clear();
        }
    }

    fn compact(&mut self) {
        if self.is_compaction_due && self.next_update.elapsed() >= CALM {
            self.is_compaction_due = false;
            self.shared.post(|board| board.is_compacting = true);
            // After a failure it is still due, and the next update says so.
            let _ = self.apply(Scope::Noticed(&[]), Compaction::WhenDue);
            self.shared.post(|board| board.is_compacting = false);
        }
    }

    fn apply(&mut self, scope: Scope, compaction: Compaction) -> Result<Updated, gyrfalcon_index::Error> {
        let (db, interrupt) = (&self.shared.db, self.shared.stop.clone());
        let updated =
            gyrfalcon_index::update(UpdateOptions { compaction, interrupt, ..UpdateOptions::new(db, scope) })?;
        // Our own commit needs no scan. One that another program has made since then does.
        let is_ours = |new: &About| {
            new.generation == updated.generation && self.about.as_ref().is_some_and(|old| old.build_id == new.build_id)
        };
        if let Some(about) = about(db).ok().filter(is_ours) {
            self.shared.board().findings.about = Some(about.clone());
            self.about = Some(about);
        }
        Ok(updated)
    }
}
