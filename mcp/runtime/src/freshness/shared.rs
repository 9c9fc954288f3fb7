//! The state that the worker, the system's events and the answers share.

use std::path::PathBuf;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gyrfalcon_store::Interrupt;

use super::pending::Pending;
use super::results::ScanResults;
use crate::sync::lock;

pub struct Shared {
    pub db: PathBuf,
    pub auto_update: bool,
    pub stop: Interrupt,
    /// Held by the worker whenever it may have the index file open.
    pub index_in_use: Mutex<()>,
    state: Mutex<SharedState>,
    /// Signals any change to the state.
    changed: Condvar,
}

/// What the worker, the system's events and the answers tell each other.
#[derive(Default)]
pub struct SharedState {
    pub pending: Pending,
    pub results: ScanResults,
    /// How many times an answer has asked the worker to look, and how many of those it has served.
    pub asked: u64,
    pub served: u64,
    /// Since when the worker has had changes that it has not finished with.
    pub busy_since: Option<Instant>,
    pub is_compacting: bool,
}

impl SharedState {
    pub fn is_scanning(&self) -> bool {
        self.busy_since.is_some() || !self.pending.is_empty() || !self.results.has_scanned
    }
}

impl Shared {
    pub fn new(db: PathBuf, auto_update: bool) -> Self {
        Self {
            db,
            auto_update,
            stop: Interrupt::default(),
            index_in_use: Mutex::default(),
            state: Mutex::default(),
            changed: Condvar::new(),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, SharedState> {
        lock(&self.state)
    }

    /// Changes the state, and wakes whoever waits on it.
    pub fn change<T>(&self, change: impl FnOnce(&mut SharedState) -> T) -> T {
        let result = change(&mut self.state());
        self.changed.notify_all();
        result
    }

    /// Waits while a condition holds, up to a limit.
    pub fn wait(
        &self,
        limit: Duration,
        is_waiting: impl FnMut(&mut SharedState) -> bool,
    ) -> MutexGuard<'_, SharedState> {
        self.changed.wait_timeout_while(self.state(), limit, is_waiting).unwrap_or_else(PoisonError::into_inner).0
    }
}
