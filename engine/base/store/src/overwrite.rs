//! Outliving a program that writes over a mapped index, as `cp new.db config.db` does.
//!
//! That cuts the file short, and on Unix a read of a page that is gone raises SIGBUS. Our handler puts zeros in place
//! of the whole mapping and counts the fault. The reader goes on, and whoever asked must then throw its result away.
//! Windows does not let a mapped file be cut.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};

/// A fault in any further mapping ends the process, as it would with no handler.
const MOST_MAPPINGS: usize = 4096;

/// A signal handler may take no lock, so the mappings are in a fixed table of atomics.
static SLOTS: [Slot; MOST_MAPPINGS] =
    [const { Slot { start: AtomicUsize::new(0), end: AtomicUsize::new(0) } }; MOST_MAPPINGS];
static FAULTS: AtomicU64 = AtomicU64::new(0);

/// Free while `start` is 0, and empty while `end` is.
struct Slot {
    start: AtomicUsize,
    end: AtomicUsize,
}

/// Keeps a mapping's addresses known to the handler. It must be dropped before they are unmapped.
pub(crate) struct Registration(Option<&'static Slot>);

impl Registration {
    pub fn of(mapped: &[u8]) -> Self {
        let Range { start, end } = mapped.as_ptr_range();
        let slot = SLOTS.iter().find(|slot| slot.start.compare_exchange(0, start.addr(), SeqCst, SeqCst).is_ok());
        Self(slot.inspect(|slot| slot.end.store(end.addr(), SeqCst)))
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            slot.end.store(0, SeqCst);
            slot.start.store(0, SeqCst);
        }
    }
}

/// Tells whether a mapping was lost while some work ran.
pub struct OverwriteGuard(u64);

impl OverwriteGuard {
    /// The first call sets this process's handler of SIGBUS, so a library in another's process must not make it.
    pub fn begin() -> Self {
        #[cfg(unix)]
        handler::install();
        Self(FAULTS.load(SeqCst))
    }

    /// Whether any index of this process has read as zeros since the guard began.
    pub fn has_tripped(&self) -> bool {
        FAULTS.load(SeqCst) != self.0
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod handler {
    use std::ffi::{c_int, c_void};
    use std::ptr::null_mut;
    use std::sync::OnceLock;

    use super::{FAULTS, SLOTS, SeqCst};

    /// Rust's own handler, which reports a stack overflow.
    static PREVIOUS: OnceLock<libc::sigaction> = OnceLock::new();

    pub fn install() {
        // SAFETY: zeros are a valid `sigaction`, and the handler has the signature that `SA_SIGINFO` asks for.
        PREVIOUS.get_or_init(|| unsafe {
            let mut ours: libc::sigaction = std::mem::zeroed();
            let mut previous = ours;
            ours.sa_sigaction = on_fault as *const () as usize;
            ours.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            libc::sigaction(libc::SIGBUS, &ours, &mut previous);
            previous
        });
    }

    /// When it returns, the read that faulted is made again.
    extern "C" fn on_fault(_signal: c_int, info: *mut libc::siginfo_t, _context: *mut c_void) {
        // SAFETY: the system passes a valid record.
        let address = unsafe { (*info).si_addr() }.addr();
        if !blank_mapping_at(address) {
            // SAFETY: the action is one that the system gave us, or the default.
            unsafe {
                match PREVIOUS.get() {
                    Some(previous) => _ = libc::sigaction(libc::SIGBUS, previous, null_mut()),
                    None => _ = libc::signal(libc::SIGBUS, libc::SIG_DFL),
                }
            }
        }
    }

    fn blank_mapping_at(address: usize) -> bool {
        let mapping = SLOTS.iter().find_map(|slot| {
            let range = slot.start.load(SeqCst)..slot.end.load(SeqCst);
            // The slot may have passed to another mapping between the two loads.
            let is_whole = range.start != 0 && slot.start.load(SeqCst) == range.start;
            (is_whole && range.contains(&address)).then_some(range)
        });
        let Some(mapping) = mapping else { return false };
        FAULTS.fetch_add(1, SeqCst);
        let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON;
        // SAFETY: the range is exactly one of our mappings, which the faulting thread borrows and so keeps alive.
        unsafe {
            libc::mmap(mapping.start as *mut c_void, mapping.len(), libc::PROT_READ, flags, -1, 0) != libc::MAP_FAILED
        }
    }
}
