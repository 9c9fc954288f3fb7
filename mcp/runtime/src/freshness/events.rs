//! Watching a dump for file-system events.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::links::{Folder, Links, MOST_LINKS, is_hidden};
use super::pending::Pending;
use super::shared::{Shared, SharedState};

/// Past this many paths a scan of the whole dump is quicker, and takes less memory.
const MOST_PATHS: usize = 20_000;

/// Watches a dump, and the folders that its links lead to, for as long as the result lives.
pub fn watch(top: &Path, links: &Links, shared: &Arc<Shared>) -> notify::Result<RecommendedWatcher> {
    // A binary that is indexed alone has no folder to watch, and is looked at as a link is.
    if links.folders.is_empty() && !top.is_file() {
        return Err(notify::Error::path_not_found());
    }
    if links.are_too_many() {
        return Err(notify::Error::generic(&format!("it holds over {MOST_LINKS} links")));
    }
    let top = top.to_owned();
    let folders = links.folders.clone();
    let shared = shared.clone();
    let on_event = move |event: notify::Result<Event>| match event {
        Ok(event) if event.need_rescan() => shared.change(|state| lose_events(state, "the watch overflowed")),
        Ok(event) => {
            let paths = event.paths.iter().filter_map(|path| in_dump(&folders, path));
            let paths: Vec<_> = paths.filter(|path| is_relevant(event.kind, &top, path)).collect();
            if !paths.is_empty() {
                shared.change(|state| note(&mut state.pending, &top, paths));
            }
        }
        Err(cause) => shared.change(|state| lose_events(state, &format!("the watch failed ({cause})"))),
    };
    let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
    let mut watcher = RecommendedWatcher::new(on_event, config)?;
    for folder in &links.folders {
        watcher.watch(&folder.real, RecursiveMode::Recursive)?;
    }
    Ok(watcher)
}

fn in_dump(folders: &[Folder], real: &Path) -> Option<PathBuf> {
    folders.iter().find_map(|folder| {
        let below = real.strip_prefix(&folder.real).ok()?;
        Some(folder.in_dump.iter().chain(below).collect())
    })
}

/// Lets the events that the system has already queued come through, so that an answer knows of an edit just before it.
pub fn flush(watcher: &mut RecommendedWatcher) {
    // Setting the default configuration changes nothing, but it returns only when the watcher's thread has handled it,
    // and that thread handles the earlier events first.
    let _ = watcher.configure(Config::default());
}

fn note(pending: &mut Pending, top: &Path, paths: Vec<PathBuf>) {
    pending.stamp();
    for path in paths {
        if path == top {
            pending.needs_scan = true;
            pending.needs_watch = true;
        } else if pending.paths.len() < MOST_PATHS {
            pending.paths.insert(path);
        } else {
            pending.needs_scan = true;
            // The paths that are dropped may be links.
            pending.needs_watch = true;
        }
    }
}

fn lose_events(state: &mut SharedState, cause: &str) {
    state.pending.stamp();
    state.pending.needs_scan = true;
    state.pending.needs_watch = true;
    state.results.watch_error =
        Some(format!("{cause} at {:.0}, so the dump was scanned again", jiff::Timestamp::now()));
}

fn is_relevant(kind: EventKind, top: &Path, path: &Path) -> bool {
    let is_skipped =
        path.strip_prefix(top).is_ok_and(|inside| inside.iter().any(|name| is_hidden(&name.to_string_lossy())));
    // Windows also reports the folder of each file that is written.
    let is_echo = || matches!(kind, EventKind::Modify(ModifyKind::Any | ModifyKind::Data(_))) && path.is_dir();
    !kind.is_access() && !is_skipped && !is_echo()
}
