//! File-system events, gathered until the worker takes them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::{Board, Shared};

/// Events are taken once none has come for this long…
const QUIET: Duration = Duration::from_millis(200);
/// …or once the first has waited this long.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// Past this many paths a scan of the whole dump is quicker, and takes less memory.
const MOST_PATHS: usize = 20_000;

/// What the worker has yet to look at.
#[derive(Default)]
pub struct Pending {
    pub paths: BTreeSet<PathBuf>,
    pub needs_scan: bool,
    /// The watch may have lost folders, and is set again.
    pub needs_watch: bool,
    /// When the first and the last event came.
    times: Option<(Instant, Instant)>,
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && !self.needs_scan
    }

    /// Whether events have come, and then calmed down.
    pub fn is_due(&self) -> bool {
        self.times.is_some_and(|(first, last)| last.elapsed() >= QUIET || first.elapsed() >= LONGEST_WAIT)
    }

    /// How soon to ask [`Pending::is_due`] again.
    pub fn pause(&self) -> Option<Duration> {
        self.times.map(|(_, last)| QUIET.saturating_sub(last.elapsed()))
    }

    fn stamp(&mut self) {
        let now = Instant::now();
        self.times = Some((self.times.map_or(now, |(first, _)| first), now));
    }
}

/// Watches a folder for as long as the result lives.
pub fn watch(folder: &Path, shared: &Arc<Shared>) -> notify::Result<RecommendedWatcher> {
    let (top, shared) = (folder.to_owned(), shared.clone());
    let on_event = move |event: notify::Result<Event>| match event {
        Ok(event) if event.need_rescan() => shared.post(|board| lose_events(board, "the watch overflowed")),
        Ok(event) => {
            let paths: Vec<_> = event.paths.into_iter().filter(|path| matters(event.kind, &top, path)).collect();
            if !paths.is_empty() {
                shared.post(|board| note(&mut board.pending, &top, paths));
            }
        }
        Err(cause) => shared.post(|board| lose_events(board, &format!("the watch failed ({cause})"))),
    };
    let mut watcher = RecommendedWatcher::new(on_event, Config::default().with_event_kinds(EventKindMask::CORE))?;
    watcher.watch(folder, RecursiveMode::Recursive)?;
    Ok(watcher)
}

/// Lets the events that the system has already queued come through, so that an answer knows of an edit just before it.
pub fn flush(watcher: &mut RecommendedWatcher) {
    // This changes nothing, but is answered by the watcher's thread, which takes what came earlier first.
    let _ = watcher.configure(Config::default());
}

fn note(pending: &mut Pending, top: &Path, paths: Vec<PathBuf>) {
    pending.stamp();
    for path in paths {
        if path == top {
            (pending.needs_scan, pending.needs_watch) = (true, true);
        } else if pending.paths.len() < MOST_PATHS {
            pending.paths.insert(path);
        } else {
            pending.needs_scan = true;
        }
    }
}

fn lose_events(board: &mut Board, cause: &str) {
    board.pending.stamp();
    (board.pending.needs_scan, board.pending.needs_watch) = (true, true);
    board.findings.watch_error =
        Some(format!("{cause} at {:.0}, so the dump was scanned again", jiff::Timestamp::now()));
}

fn matters(kind: EventKind, top: &Path, path: &Path) -> bool {
    let is_hidden = |name: &str| name.starts_with('.') && !matches!(name, ".gitignore" | ".gyrfalcon");
    let is_skipped =
        path.strip_prefix(top).is_ok_and(|inside| inside.iter().any(|name| is_hidden(&name.to_string_lossy())));
    // Windows also reports the folder of each file that is written.
    let is_echo = || matches!(kind, EventKind::Modify(ModifyKind::Any | ModifyKind::Data(_))) && path.is_dir();
    !kind.is_access() && !is_skipped && !is_echo()
}
