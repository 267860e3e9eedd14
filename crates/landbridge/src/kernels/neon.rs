//! [`Simd`] for 64-bit Arm processors, all of which have NEON.

use std::arch::aarch64::*;

use super::{Fresh, RunWindow, RunWord, Simd};
use crate::cells::bits::count_through;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon;

/// For each 4 bits and each of them, how many of the bits from 1 up to that one are set.
static LATER_STARTS: [[u32; 4]; 16] = {
    let mut table = [[0; 4]; 16];
    let mut entry = 0;
    while entry < 16 * 4 {
        let (bits, bit) = (entry / 4, entry % 4);
        table[bits][bit] = (bits & ((2 << bit) - 2)).count_ones();
        entry += 1;
    }
    table
};

/// For each 4 bits, the positions of those that are set.
static SET_BITS: [[u32; 4]; 16] = {
    let mut table = [[0; 4]; 16];
    let mut entry = 0;
    while entry < 16 * 4 {
        let (bits, bit) = (entry / 4, entry % 4);
        table[bits][(bits & ((1 << bit) - 1)).count_ones() as usize] = bit as u32;
        entry += 1;
    }
    table
};

// Each of these handles the 4 cells of one `group`, which is below 16.

#[inline(always)]
fn look_up(table: &[[u32; 4]; 16], word: u64, group: usize) -> uint32x4_t {
    bytemuck::cast(table[(word >> (4 * group)) as usize % 16])
}

/// All ones in the lane of each set bit.
#[inline(always)]
fn lanes(word: u64, group: usize) -> uint32x4_t {
    // SAFETY: this target has NEON, and these instructions touch no memory.
    unsafe { vtstq_u32(vdupq_n_u32((word >> (4 * group)) as u32), bytemuck::cast([1_u32, 2, 4, 8])) }
}

/// The lanes of `values` that `order` names. NEON moves bytes, so each lane's number becomes those of its four.
#[inline(always)]
fn permute(values: uint32x4_t, order: uint32x4_t) -> uint32x4_t {
    // SAFETY: this target has NEON, and these instructions touch no memory.
    unsafe {
        let bytes = vmlaq_n_u32(vdupq_n_u32(0x0302_0100), order, 0x0404_0404);
        bytemuck::cast(vqtbl1q_u8(bytemuck::cast(values), bytemuck::cast(bytes)))
    }
}

/// For each cell, `last` and one more for each of `starts` at or before it.
#[inline(always)]
fn count_up(starts: u64, last: u32, group: usize) -> uint32x4_t {
    let first = last + count_through(starts, 4 * group) as u32;
    // SAFETY: this target has NEON, and these instructions touch no memory.
    unsafe { vaddq_u32(vdupq_n_u32(first), look_up(&LATER_STARTS, starts, group)) }
}

/// The label of the latest run to start at or before each cell.
#[inline(always)]
fn spread_runs(starts: u64, runs: &RunWindow, group: usize) -> uint32x4_t {
    let window = bytemuck::pod_read_unaligned(bytemuck::cast_slice(&runs[count_through(starts, 4 * group)..][..4]));
    permute(window, look_up(&LATER_STARTS, starts, group))
}

impl Simd for Neon {
    #[inline(always)]
    fn pack(self, flags: &[u8; 64]) -> u64 {
        let weights: uint8x16_t = bytemuck::cast([0x8040_2010_0804_0201_u64; 2]);
        let quarters: [uint8x16_t; 4] = bytemuck::cast(*flags);
        // SAFETY: this target has NEON, and these instructions touch no memory.
        let sums: [u64; 2] = bytemuck::cast(unsafe {
            // Each byte keeps a different bit, and three rounds of adding neighbours gather eight of them.
            let [first, second, third, fourth] = quarters.map(|quarter| vandq_u8(quarter, weights));
            let fours = vpaddq_u8(vpaddq_u8(first, second), vpaddq_u8(third, fourth));
            vpaddq_u8(fours, fours)
        });
        sums[0]
    }

    #[inline(always)]
    fn paint(self, starts: u64, on: u64, runs: &RunWindow, out: &mut [u32; 64]) {
        for (group, out) in out.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            // SAFETY: this target has NEON, and this instruction touches no memory.
            *out = bytemuck::cast(unsafe { vandq_u32(spread_runs(starts, runs, group), lanes(on, group)) });
        }
    }

    #[inline(always)]
    fn inherit(self, word: RunWord, runs: &RunWindow, fresh: Fresh, out: &mut RunWindow) {
        for group in 0..16 {
            let fresh = match fresh {
                Fresh::Among(labels) => spread_runs(word.fresh, labels, group),
                Fresh::After(last_label) => count_up(word.fresh, last_label, group),
            };
            // SAFETY: this target has NEON, and this instruction touches no memory.
            let labels = unsafe { vbslq_u32(lanes(word.fresh, group), fresh, spread_runs(word.starts, runs, group)) };
            let labels: [u32; 4] = bytemuck::cast(permute(labels, look_up(&SET_BITS, word.deciders, group)));
            let written = (word.deciders & ((1 << (4 * group)) - 1)).count_ones() as usize;
            out[written..][..4].copy_from_slice(&labels);
        }
    }
}
