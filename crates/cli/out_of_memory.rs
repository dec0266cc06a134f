//! Rust and C++ both abort when the system refuses an allocation. That is a limit, and no crash.
#![expect(unsafe_code, reason = "neither an allocator nor a signal handler can be made without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::low_level::{exit, register};

use crate::exit::Exit;

static REFUSED: AtomicBool = AtomicBool::new(false);

/// The system's allocator, remembering a refusal. The caller may still recover from it.
struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

#[inline]
fn noting(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        REFUSED.store(true, Ordering::Relaxed);
    }
    block
}

// SAFETY: every call goes to `System` with its arguments unchanged.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        noting(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        noting(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        noting(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// Turns an abort for want of memory into the exit code of a limit.
pub fn exit_on_abort() {
    let on_abort = || {
        // The solver's allocations do not pass through here, and leave only `errno`.
        let is_refused = io::Error::last_os_error().kind() == io::ErrorKind::OutOfMemory;
        if is_refused || REFUSED.load(Ordering::Relaxed) {
            let message = b"error: the system's memory limit was reached\n";
            let _ = rustix::io::write(rustix::stdio::stderr(), message);
            exit(Exit::Limit as i32);
        }
    };
    // SAFETY: the handler reads two flags, and calls `write` and `_exit`, which a handler may.
    let _ = unsafe { register(signal_hook::consts::SIGABRT, on_abort) };
}
