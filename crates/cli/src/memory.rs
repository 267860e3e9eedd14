//! Running out of memory is an error like any other, wherever it happens. Rust's default is to abort.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::Mutex;

use landbridge::Error;

use crate::exit::BAD_USAGE;

/// The file last opened, as the start of a message.
static PLACE: Mutex<String> = Mutex::new(String::new());

/// Names the file that the memory is needed for from now on.
pub(crate) fn set_file_in_use(file: String) {
    let place = file + ": ";
    _ = PLACE.lock().map(|mut last| *last = place);
}

/// glibc sets 64 MiB of addresses aside for each thread's heap, and `ulimit -v` counts them as used. Under such a cap,
/// this lets threads share heaps. It must be called before the first thread starts.
pub(crate) fn share_heaps_under_a_cap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const CAP_FOR_EACH_HEAP: libc::rlim_t = 1 << 30;
        let mut cap = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: the call only fills in `cap`.
        unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut cap) };
        if let Ok(heaps) = u8::try_from(cap.rlim_cur / CAP_FOR_EACH_HEAP) {
            // SAFETY: this sets a number that the allocator reads when a thread first allocates.
            unsafe { libc::mallopt(libc::M_ARENA_MAX, heaps.max(1).into()) };
        }
    }
}

/// The system's allocator, which ends the program in good order when it fails.
pub struct Allocator;

#[inline]
fn checked(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() { give_up(bytes) } else { block }
}

/// Allocates nothing. It keeps the lock, so that a second thread that runs out adds no second message.
#[cold]
fn give_up(bytes: usize) -> ! {
    let place = PLACE.lock();
    // The progress bar is left alone, since clearing it allocates.
    let start = place.as_ref().map_or("", |place| place.as_str());
    _ = writeln!(io::stderr(), "error: {start}{}", Error::OutOfMemory { bytes });
    landbridge_formats::output::try_remove_staged_files();
    std::process::exit(BAD_USAGE.into())
}

// SAFETY: each method hands its arguments, and so its caller's promises, to `System`, and returns that result or
// never returns. Nothing unwinds.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: see above.
        checked(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: see above.
        checked(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: see above.
        checked(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: see above.
        unsafe { System.dealloc(block, layout) }
    }
}
