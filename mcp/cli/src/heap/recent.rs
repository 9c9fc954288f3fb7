//! Hands out again the small blocks that a thread has just freed, while they are still in the processor's cache.
//!
//! mimalloc reuses a freed block only after the rest of its page, so in a build nearly every allocation waited for memory.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};

use mimalloc::MiMalloc;

/// Small blocks are rounded up to a multiple of this, and aligned to it.
const STEP: usize = 16;
const LARGEST: usize = 1024;
/// How many blocks of one size a thread keeps, once [`keep_recent_blocks`] has been called.
const KEPT_BLOCKS: usize = 63;

static IS_ON: AtomicBool = AtomicBool::new(false);

thread_local! {
    static STACKS: [Stack; LARGEST / STEP] = const { [const { Stack::new() }; LARGEST / STEP] };
}

/// Turns the reuse on. A thread that ends loses the blocks that it kept, so this is for a process that ends soon.
pub fn keep_recent_blocks() {
    IS_ON.store(true, Ordering::Relaxed);
}

/// Free blocks of one size. Their addresses are kept apart from them, so that neither end waits for a block's memory.
struct Stack {
    len: Cell<usize>,
    blocks: [Cell<*mut u8>; KEPT_BLOCKS],
}

impl Stack {
    const fn new() -> Self {
        Self { len: Cell::new(0), blocks: [const { Cell::new(ptr::null_mut()) }; KEPT_BLOCKS] }
    }

    #[inline]
    fn pop(&self) -> Option<*mut u8> {
        let top = self.len.get().wrapping_sub(1);
        let block = self.blocks.get(top)?.get();
        self.len.set(top);
        Some(block)
    }

    /// Says whether the block was kept.
    #[inline]
    fn push(&self, block: *mut u8) -> bool {
        let len = self.len.get();
        let Some(place) = self.blocks.get(len).filter(|_| IS_ON.load(Ordering::Relaxed)) else { return false };
        place.set(block);
        self.len.set(len + 1);
        true
    }
}

/// The place of a small block's stack, and the layout that all its blocks have.
#[inline]
fn class_of(layout: Layout) -> Option<(usize, Layout)> {
    let place = layout.size().wrapping_sub(1) / STEP;
    if place >= LARGEST / STEP || layout.align() > STEP {
        return None;
    }
    Some((place, Layout::from_size_align((place + 1) * STEP, STEP).ok()?))
}

/// mimalloc, behind each thread's stacks of recently freed blocks.
pub struct Allocator;

// SAFETY: every block comes from mimalloc, and goes back with the layout that it was asked for there: its class's if it
// is small, and else the caller's. A block on a stack has no other owner.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let class = class_of(layout);
        let kept = class.and_then(|(place, _)| STACKS.with(|stacks| stacks[place].pop()));
        // SAFETY: the size is not zero.
        kept.unwrap_or_else(|| unsafe { MiMalloc.alloc(class.map_or(layout, |(_, rounded)| rounded)) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the size is not zero.
        unsafe { MiMalloc.alloc_zeroed(class_of(layout).map_or(layout, |(_, rounded)| rounded)) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives up a block of this layout.
        unsafe {
            match class_of(layout) {
                Some((place, _)) if STACKS.with(|stacks| stacks[place].push(block)) => {}
                Some((_, rounded)) => MiMalloc.dealloc(block, rounded),
                None => MiMalloc.dealloc(block, layout),
            }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller gives a block of this layout, and a size that is valid with its alignment.
        unsafe {
            let wanted = Layout::from_size_align_unchecked(size, layout.align());
            match (class_of(layout), class_of(wanted)) {
                (None, None) => MiMalloc.realloc(block, layout, size),
                (old, new) if old == new => block,
                _ => {
                    let moved = self.alloc(wanted);
                    if !moved.is_null() {
                        ptr::copy_nonoverlapping(block, moved, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}
