//! A limit on what the table functions and transient indexes of a process hold, which SQLite's own limit does not see.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::{Error, Result};

static HELD: AtomicUsize = AtomicUsize::new(0);
static LIMIT: AtomicUsize = AtomicUsize::new(usize::MAX);

/// Sets the bytes that all [`Held`] together may count. Until then there is no limit.
pub fn limit_memory(bytes: usize) {
    LIMIT.store(bytes, Ordering::Relaxed);
}

/// Counts memory that grows with an argument or with the index, until it is dropped.
#[derive(Default)]
pub struct Held(usize);

impl Held {
    /// Counts this many bytes against the limit until the value is dropped. It fails past the limit.
    pub fn bytes(bytes: usize) -> Result<Self> {
        let mut held = Self::default();
        held.add(bytes).map(|()| held)
    }

    /// Counts memory that only saves time. `None` unless half of the limit stays free for work that cannot do without.
    pub(crate) fn if_spare(bytes: usize) -> Option<Self> {
        let held = Self::bytes(bytes).ok()?;
        (HELD.load(Ordering::Relaxed) <= LIMIT.load(Ordering::Relaxed) / 2).then_some(held)
    }

    /// Counts the items themselves, and not what they point to.
    pub fn items<T>(items: &[T]) -> Result<Self> {
        Self::bytes(size_of_val(items))
    }

    /// Counts more bytes against the limit. It fails past the limit.
    pub fn add(&mut self, bytes: usize) -> Result<()> {
        self.0 += bytes;
        let limit = LIMIT.load(Ordering::Relaxed);
        if HELD.fetch_add(bytes, Ordering::Relaxed) + bytes > limit {
            return Err(Error::refused(format!(
                "the memory limit of {} MiB for table functions was reached. Ask them for less, or join fewer of them",
                limit >> 20
            )));
        }
        Ok(())
    }

    /// Counts this many bytes from now on, unless it counts more.
    pub fn grow_to(&mut self, bytes: usize) -> Result<()> {
        if bytes > self.0 { self.add(bytes - self.0) } else { Ok(()) }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if self.0 > 0 {
            HELD.fetch_sub(self.0, Ordering::Relaxed);
        }
    }
}
