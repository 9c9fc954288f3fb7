//! Whether an index still matches its dump.
//!
//! A worker scans the dump once, and from then on looks only at the paths that the system reports. It keeps no
//! mapping of the index open in between, so the file can be replaced at any time.

mod events;
mod findings;
mod status;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gyrfalcon_index::{About, Scope};
use gyrfalcon_store::{Interrupt, Snapshot};

use self::events::Pending;
use self::findings::Findings;
pub use self::status::{Stale, State, Status};
use self::worker::Worker;

/// How long an answer waits to learn of changes, before it says that a scan is running.
const CHECK_PATIENCE: Duration = Duration::from_millis(300);
/// The same during the first scan, so that a server's first answer comes at once.
const START_PATIENCE: Duration = Duration::from_millis(40);
/// How long it waits for an automatic update, before it says that the index is behind.
const UPDATE_PATIENCE: Duration = Duration::from_secs(10);

/// Scans a dump now. `None` means that the index is fresh.
pub fn check(db: &Path) -> Option<Stale> {
    let mut findings = Findings { about: about(db).ok(), ..Findings::default() };
    findings.absorb(gyrfalcon_index::changes(db, Scope::Everything).map_err(|error| error.to_string()));
    findings.stale(false)
}

fn about(db: &Path) -> gyrfalcon_store::Result<About> {
    About::of(&Snapshot::open(db)?)
}

/// Follows one index and its dump until it is dropped.
pub struct Freshness(Arc<Shared>);

struct Shared {
    db: PathBuf,
    auto_update: bool,
    stop: Interrupt,
    board: Mutex<Board>,
    /// Signals any change to the board.
    changed: Condvar,
}

/// What the worker, the system's events and the answers tell each other.
#[derive(Default)]
struct Board {
    pending: Pending,
    findings: Findings,
    /// How many times an answer has asked the worker to look, and how many of those it has served.
    asked: u64,
    served: u64,
    /// Since when the worker has had changes that it has not finished with.
    busy_since: Option<Instant>,
    is_compacting: bool,
}

impl Board {
    fn is_scanning(&self) -> bool {
        self.busy_since.is_some() || !self.pending.is_empty() || !self.findings.has_scanned
    }
}

impl Shared {
    fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn post<T>(&self, change: impl FnOnce(&mut Board) -> T) -> T {
        let result = change(&mut self.board());
        self.changed.notify_all();
        result
    }

    /// Waits while a condition holds, up to a limit.
    fn wait(&self, limit: Duration, is_waiting: impl FnMut(&mut Board) -> bool) -> MutexGuard<'_, Board> {
        self.changed.wait_timeout_while(self.board(), limit, is_waiting).unwrap_or_else(PoisonError::into_inner).0
    }
}

impl Freshness {
    /// Starts the first scan in the background. With `auto_update`, changes are also applied, though never by a build.
    pub fn start(db: &Path, auto_update: bool) -> Self {
        let (stop, board, changed) = Default::default();
        let shared = Arc::new(Shared { db: db.to_owned(), auto_update, stop, board, changed });
        let worker = Worker::new(shared.clone());
        if let Err(cause) = std::thread::Builder::new().name("freshness".to_owned()).spawn(move || worker.run()) {
            shared.board().findings.absorb(Err(format!("cannot start a thread to scan the sources: {cause}")));
            shared.stop.cancel();
        }
        Self(shared)
    }

    /// Waits, within a limit, until what has changed so far is known, and applied if updates are automatic.
    pub fn catch_up(&self) {
        let (ticket, spent, has_scanned) = self.0.post(|board| {
            board.asked += 1;
            (board.asked, board.busy_since.map(|since| since.elapsed()), board.findings.has_scanned)
        });
        let patience = match (self.0.auto_update, has_scanned) {
            (true, _) => UPDATE_PATIENCE,
            (false, true) => CHECK_PATIENCE,
            (false, false) => START_PATIENCE,
        };
        // A long scan holds up the answers of its first moments, not every one.
        let limit = patience.saturating_sub(spent.unwrap_or_default());
        let is_needed = |board: &Board| !board.is_compacting || !board.pending.is_empty();
        drop(self.0.wait(limit, |board| board.served < ticket && is_needed(board) && self.0.stop.check().is_ok()));
    }

    /// What an answer says about freshness; `None` for a fresh index.
    pub fn stale(&self) -> Option<Stale> {
        let board = self.0.board();
        board.findings.stale(board.is_scanning())
    }

    pub fn status(&self) -> Status {
        let board = self.0.board();
        board.findings.status(board.is_scanning())
    }
}

impl Drop for Freshness {
    fn drop(&mut self) {
        self.0.post(|_| self.0.stop.cancel());
    }
}
