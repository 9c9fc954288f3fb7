//! Running blocking work from requests: a few at a time, each stopped when its caller leaves.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use gyrfalcon_store::Interrupt;
use tokio::sync::Semaphore;

/// Deep code is walked by recursion.
const STACK_BYTES: usize = 16 << 20;

/// Runs a server to its end.
pub fn block_on<T>(server: impl Future<Output = Result<T>>) -> Result<T> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.thread_stack_size(STACK_BYTES).enable_all().build()?;
    let result = runtime.block_on(server);
    // A read of standard input cannot be stopped, so the wait has a bound.
    runtime.shutdown_timeout(Duration::from_millis(200));
    result
}

#[derive(Clone)]
pub struct Workers {
    free: Arc<Semaphore>,
    /// One fewer, so that slow statements never take the last worker.
    free_for_slow: Arc<Semaphore>,
}

struct CancelOnDrop(Interrupt);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Workers {
    pub fn new(count: usize) -> Self {
        let permits = |count: usize| Arc::new(Semaphore::new(count.max(1)));
        Self { free: permits(count), free_for_slow: permits(count.saturating_sub(1)) }
    }

    /// Waits for a worker, and runs work on it. Dropping the future fires the interrupt, and a panic is an error.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce(&Interrupt) -> T + Send + 'static) -> Result<T> {
        let permit = self.free.clone().acquire_owned().await?;
        let guard = CancelOnDrop(Interrupt::default());
        let cancel = guard.0.clone();
        let done = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            work(&cancel)
        });
        done.await
            .inspect_err(|fault| tracing::error!("a call was stopped: {fault}"))
            .map_err(|_| anyhow!("a fault in gyrfalcon stopped this call. Other calls still work"))
    }

    /// The same, for work that may well run until its time limit.
    pub async fn run_slow<T: Send + 'static>(&self, work: impl FnOnce(&Interrupt) -> T + Send + 'static) -> Result<T> {
        let _permit = self.free_for_slow.acquire().await?;
        self.run(work).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_its_own_calls_error_and_frees_the_worker() {
        let workers = Workers::new(1);
        let error = block_on(workers.run(|_| panic!("a fault"))).unwrap_err();
        assert!(error.to_string().contains("Other calls still work"));
        assert_eq!(block_on(workers.run(|_| 7)).unwrap(), 7);
    }
}
