//! Arrays as large as a grid.

use bytemuck::Zeroable;

use crate::{Error, Result};

/// Allocates `len` zeros for an array as large as a grid, on huge pages where the system offers them.
///
/// On a large grid, faulting in small pages costs as much as labelling it.
///
/// # Errors
/// [`Error::OutOfMemory`], where `vec!` would abort.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    let bytes = len.saturating_mul(size_of::<T>());
    let cells = bytemuck::allocation::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory { bytes })?;
    #[cfg(target_os = "linux")]
    advise_huge_pages(&cells);
    Ok(cells)
}

/// An empty vector with room for `len` items. Only the part that gets used is ever paged in.
pub(crate) fn reserved<T>(len: usize) -> Result<Vec<T>> {
    let mut cells = Vec::new();
    cells.try_reserve_exact(len).map_err(|_| Error::OutOfMemory { bytes: len.saturating_mul(size_of::<T>()) })?;
    #[cfg(target_os = "linux")]
    advise_huge_pages(cells.spare_capacity_mut());
    Ok(cells)
}

#[cfg(target_os = "linux")]
fn advise_huge_pages<T>(cells: &[T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = cells.as_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let len = size_of_val(cells).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the range is page-aligned and lies inside `cells`, and this advice changes neither the contents
        // nor the permissions of memory. A refusal only leaves the pages small.
        unsafe { libc::madvise(start.add(skipped).cast_mut().cast(), len, libc::MADV_HUGEPAGE) };
    }
}

/// Starts loading an item into the cache, where the processor can. The index may be anything.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect but on speed, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
}
