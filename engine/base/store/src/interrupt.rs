//! Stopping long work from outside.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::error::{ErrorKind, Result};

thread_local! {
    static CURRENT: RefCell<Interrupt> = RefCell::default();
}

/// A cancellation flag and an optional deadline. Clones share the flag.
#[derive(Debug, Clone, Default)]
pub struct Interrupt {
    is_cancelled: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Interrupt {
    /// The same flag, with a deadline from now.
    pub fn within(&self, limit: Duration) -> Self {
        Self { is_cancelled: self.is_cancelled.clone(), deadline: Instant::now().checked_add(limit) }
    }

    /// Asks the work to stop. It ends with [`ErrorKind::Cancelled`] at its next check.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once the work should stop.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            return Err(ErrorKind::Cancelled.into());
        }
        match self.deadline {
            Some(deadline) if Instant::now() > deadline => Err(ErrorKind::TimedOut.into()),
            _ => Ok(()),
        }
    }

    /// The interrupt of the innermost [`Interrupt::govern`] on this thread, or one that never fires.
    ///
    /// This is how a limit reaches a table function: SQLite passes nothing down to it.
    pub fn current() -> Self {
        CURRENT.with_borrow(Clone::clone)
    }

    /// Runs work with this as the thread's current interrupt.
    pub fn govern<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Interrupt);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0.clone());
            }
        }
        let _restore = Restore(CURRENT.replace(self.clone()));
        work()
    }
}
