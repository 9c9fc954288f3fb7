//! The allocator, and its settings for a command that ends soon and for a server that runs for days.

mod recent;

use std::ffi::c_long;

pub use recent::{Allocator, keep_recent_blocks};

/// How long freed memory is kept. With the allocator's 1,000 ms a busy server holds on to what each scan of the dump
/// frees; with none, calls pay for fresh pages.
const PURGE_DELAY_MS: c_long = 10;

pub fn keep_small() {
    if std::env::var_os("MIMALLOC_PURGE_DELAY").is_none() {
        mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, PURGE_DELAY_MS);
    }
    // One small block in use keeps a whole huge page in memory. A refusal costs nothing but that memory.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}
