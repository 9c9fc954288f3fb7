//! The answers' side of a running worker.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::shared::{Shared, SharedState};
use super::status::{Stale, Status};
use super::worker::Worker;
use crate::sync::lock;

/// How long an answer waits to learn of changes, before it says that a scan is running.
const CHECK_PATIENCE: Duration = Duration::from_millis(300);
/// The same during the first scan, so that a server's first answer comes at once.
const START_PATIENCE: Duration = Duration::from_millis(40);
/// How long it waits for an automatic update, before it says that the index is behind.
const UPDATE_PATIENCE: Duration = Duration::from_secs(10);

/// Follows one index and its dump until it is dropped.
pub struct Freshness(Arc<Shared>);

impl Freshness {
    /// Starts the first scan in the background. With `auto_update`, changes are also applied, though never by a build.
    pub fn start(db: &Path, auto_update: bool) -> Self {
        let shared = Arc::new(Shared::new(db.to_owned(), auto_update));
        let worker = Worker::new(shared.clone());
        if let Err(cause) = std::thread::Builder::new().name("freshness".to_owned()).spawn(move || worker.run()) {
            shared.state().results.absorb(Err(format!("cannot start a thread to scan the sources: {cause}")));
            shared.stop.cancel();
        }
        Self(shared)
    }

    /// Waits, within a limit, until what has changed so far is known, and applied if updates are automatic.
    pub fn catch_up(&self) {
        let (request, spent, has_scanned) = self.0.change(|state| {
            state.asked += 1;
            (state.asked, state.busy_since.map(|since| since.elapsed()), state.results.has_scanned)
        });
        let patience = match (self.0.auto_update, has_scanned) {
            (true, _) => UPDATE_PATIENCE,
            (false, true) => CHECK_PATIENCE,
            (false, false) => START_PATIENCE,
        };
        // The patience counts from the start of the worker's current work, so a long scan delays only the first calls.
        let limit = patience.saturating_sub(spent.unwrap_or_default());
        let is_needed = |state: &SharedState| !state.is_compacting || !state.pending.is_empty();
        drop(self.0.wait(limit, |state| state.served < request && is_needed(state) && self.0.stop.check().is_ok()));
    }

    /// Does some work while the worker keeps off the index file, which Windows cannot delete as long as it is open.
    pub fn paused<T>(&self, work: impl FnOnce() -> T) -> T {
        let _index = lock(&self.0.index_in_use);
        work()
    }

    /// What an answer says about freshness; `None` for a fresh index.
    pub fn stale(&self) -> Option<Stale> {
        let state = self.0.state();
        state.results.stale(state.is_scanning())
    }

    pub fn status(&self) -> Status {
        let state = self.0.state();
        state.results.status(state.is_scanning())
    }
}

impl Drop for Freshness {
    fn drop(&mut self) {
        self.0.change(|_| self.0.stop.cancel());
    }
}
