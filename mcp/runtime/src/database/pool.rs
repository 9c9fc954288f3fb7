//! Warm connections to one index, with their prepared statements.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gyrfalcon_store::{BuildId, OverwriteGuard, Snapshot, limit_memory};
use rusqlite::Connection;

use super::connection::open;
use crate::sync::lock;

/// What SQLite may hold for all pooled connections together: sorters, groups and values.
pub const HEAP_BYTES: u64 = 1 << 30;
/// What our table functions may hold besides, for all calls together, unless the variable says otherwise.
const FUNCTION_MIB: u16 = 512;
const FUNCTION_MIB_VARIABLE: &str = "GYRFALCON_FUNCTION_MIB";

fn function_bytes() -> Result<usize> {
    let chosen = std::env::var_os(FUNCTION_MIB_VARIABLE).map(|value| value.to_string_lossy().trim().parse());
    let advice = || format!("{FUNCTION_MIB_VARIABLE} is not a number of MiB up to 65,535. Correct or unset it");
    Ok(usize::from(chosen.transpose().with_context(advice)?.unwrap_or(FUNCTION_MIB)) << 20)
}

pub struct Pool {
    path: PathBuf,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The generation last seen. Its build is that of every idle connection.
    snapshot: Option<Arc<Snapshot>>,
    /// The most recently used is last.
    idle: Vec<(Instant, Connection)>,
    /// How many callers of [`Pool::released`] are at work.
    releases: usize,
}

impl Pool {
    /// Opens nothing yet.
    pub fn new(path: PathBuf) -> Self {
        Self { path, state: Mutex::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The build that the path names now. Connections to an earlier one are closed.
    pub fn build_id(&self) -> Result<BuildId> {
        Ok(self.current()?.build_id())
    }

    fn current(&self) -> Result<Arc<Snapshot>> {
        // Opening reads the mapping too. Zeros there fail a checksum, so the guard need not be asked.
        OverwriteGuard::begin();
        let mut state = self.lock();
        if let Some(snapshot) = state.snapshot.as_ref().filter(|snapshot| snapshot.is_current()) {
            return Ok(snapshot.clone());
        }
        let known = state.snapshot.take().map(|snapshot| (snapshot.build_id(), snapshot.segment_count()));
        let snapshot = Arc::new(Snapshot::open(&self.path).inspect_err(|_| state.idle.clear())?);
        let build = snapshot.build_id();
        // Fewer segments mean a compaction, which keeps the build id but replaces the file. An idle connection would
        // keep the old file's disk space in use.
        if known.is_none_or(|(known, segments)| known != build || segments > snapshot.segment_count()) {
            state.idle.clear();
        }
        state.snapshot = (state.releases == 0).then(|| snapshot.clone());
        Ok(snapshot)
    }

    /// Lends a connection. One whose work panics is closed, since it may still carry that work's limits.
    pub fn with<T>(&self, work: impl FnOnce(&Connection) -> T) -> Result<T> {
        let guard = OverwriteGuard::begin();
        let opened = self.current()?;
        let build = opened.build_id();
        let warm = self.lock().idle.pop();
        let connection = warm.map_or_else(|| self.connect(), |(_, connection)| Ok(connection))?;
        let result = work(&connection);
        ensure!(
            opened.is_intact() && !guard.has_tripped(),
            "an index was written over while {} was being read. Ask again. To replace an index that is in use, copy the \
             new one beside it and rename that over it",
            self.path.display()
        );
        let mut state = self.lock();
        if state.snapshot.as_ref().is_some_and(|snapshot| snapshot.build_id() == build) {
            state.idle.push((Instant::now(), connection));
        }
        Ok(result)
    }

    /// Closes the connections that have not been used for this long, and with the last of them, the file.
    pub fn close_idle(&self, age: Duration) {
        let mut state = self.lock();
        state.idle.retain(|(since, _)| since.elapsed() < age);
        if state.idle.is_empty() {
            state.snapshot = None;
        }
    }

    /// Keeps nothing open between calls while work runs: Windows neither replaces nor deletes an open file.
    pub fn released<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore<'p>(&'p Pool);
        impl Drop for Restore<'_> {
            fn drop(&mut self) {
                self.0.lock().releases -= 1;
            }
        }
        self.lock().releases += 1;
        let _restore = Restore(self);
        self.close_idle(Duration::ZERO);
        work()
    }

    fn connect(&self) -> Result<Connection> {
        let connection = open(&self.path)?;
        // Sorts stay in memory, so that the one limit covers them and no query can fill a disk.
        connection.pragma_update(None, "temp_store", "memory")?;
        connection.pragma_update_and_check(None, "hard_heap_limit", HEAP_BYTES as i64, |_| Ok(()))?;
        limit_memory(function_bytes()?);
        Ok(connection)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }
}
