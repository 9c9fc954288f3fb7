//! What the routes share.

use std::sync::Arc;

use anyhow::Result;
use gyrfalcon_runtime::database::Pool;
use gyrfalcon_server::Workers;
use gyrfalcon_store::Interrupt;
use rusqlite::Connection;

#[derive(Clone)]
pub struct Site {
    pub pool: Arc<Pool>,
    pub workers: Workers,
}

impl Site {
    /// Runs work on a worker and a warm connection. It is interrupted when its request is dropped.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection, &Interrupt) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let pool = self.pool.clone();
        self.workers.run(move |cancel| pool.with(|connection| work(connection, cancel))).await??
    }

    /// The same, for work that may well run until its time limit.
    pub async fn read_slowly<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection, &Interrupt) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let pool = self.pool.clone();
        self.workers.run_slow(move |cancel| pool.with(|connection| work(connection, cancel))).await??
    }
}
