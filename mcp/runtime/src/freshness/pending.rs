//! File-system events, gathered until the worker takes them.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Events are taken once none has come for this long…
const QUIET: Duration = Duration::from_millis(200);
/// …or once the first has waited this long.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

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

    /// Records that an event has just come.
    pub fn stamp(&mut self) {
        let now = Instant::now();
        self.times = Some((self.times.map_or(now, |(first, _)| first), now));
    }
}
