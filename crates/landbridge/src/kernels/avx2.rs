//! [`Simd`] for x86-64 processors with AVX2.

use std::arch::x86_64::*;

use super::simd::SET_BITS;
use super::{Fresh, RunWindow, RunWord, Simd};
use crate::cells::bits::count_through;

/// Proof that the processor has the features of [`Avx2::enter`]: only [`Avx2::detect`] makes one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    /// Runs `work`, compiled with these instructions as far as it is inlined.
    #[inline(always)]
    pub fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that `detect` found each of these features.
        unsafe { enabled(work) }
    }
}

/// For each byte and each of its bits, how many of the bits from 1 up to that one are set.
static LATER_STARTS: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        table[byte][bit] = (byte & ((2 << bit) - 2)).count_ones();
        entry += 1;
    }
    table
};

/// Each of these handles the 8 cells of one `group`, which is below 8.
impl Avx2 {
    #[inline(always)]
    fn look_up(self, table: &[[u32; 8]; 256], word: u64, group: usize) -> __m256i {
        bytemuck::cast(table[usize::from((word >> (8 * group)) as u8)])
    }

    /// All ones in the lane of each set bit.
    #[inline(always)]
    fn lanes(self, word: u64, group: usize) -> __m256i {
        let bits = bytemuck::cast([0, 1, 2, 3, 4, 5, 6, 7].map(|lane| 1_u32 << (8 * (group % 4) + lane)));
        // SAFETY: `self` proves AVX2, and these instructions touch no memory.
        unsafe {
            _mm256_cmpeq_epi32(_mm256_and_si256(_mm256_set1_epi32((word >> (32 * (group / 4))) as i32), bits), bits)
        }
    }

    /// For each cell, `last` and one more for each of `starts` at or before it.
    #[inline(always)]
    fn count_up(self, starts: u64, last: u32, group: usize) -> __m256i {
        let first = last + count_through(starts, 8 * group) as u32;
        // SAFETY: `self` proves AVX2, and these instructions touch no memory.
        unsafe { _mm256_add_epi32(_mm256_set1_epi32(first as i32), self.look_up(&LATER_STARTS, starts, group)) }
    }

    /// The label of the latest run to start at or before each cell.
    #[inline(always)]
    fn spread_runs(self, starts: u64, runs: &RunWindow, group: usize) -> __m256i {
        let window = bytemuck::pod_read_unaligned(bytemuck::cast_slice(&runs[count_through(starts, 8 * group)..][..8]));
        // SAFETY: `self` proves AVX2, and this instruction touches no memory.
        unsafe { _mm256_permutevar8x32_epi32(window, self.look_up(&LATER_STARTS, starts, group)) }
    }
}

impl Simd for Avx2 {
    #[inline(always)]
    fn pack(self, flags: &[u8; 64]) -> u64 {
        let [low, high]: [__m256i; 2] = bytemuck::cast(*flags);
        // SAFETY: `self` proves AVX2, and these instructions touch no memory.
        let (low, high) = unsafe { (_mm256_movemask_epi8(low), _mm256_movemask_epi8(high)) };
        u64::from(low as u32) | u64::from(high as u32) << 32
    }

    #[inline(always)]
    fn paint(self, starts: u64, on: u64, runs: &RunWindow, out: &mut [u32; 64]) {
        for (group, out) in out.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            // SAFETY: `self` proves AVX2, and this instruction touches no memory.
            *out = bytemuck::cast(unsafe {
                _mm256_and_si256(self.spread_runs(starts, runs, group), self.lanes(on, group))
            });
        }
    }

    #[inline(always)]
    fn inherit(self, word: RunWord, runs: &RunWindow, fresh: Fresh, out: &mut RunWindow) {
        for group in 0..8 {
            let inherited = self.spread_runs(word.starts, runs, group);
            let fresh = match fresh {
                Fresh::Among(labels) => self.spread_runs(word.fresh, labels, group),
                Fresh::After(last_label) => self.count_up(word.fresh, last_label, group),
            };
            // SAFETY: `self` proves AVX2, and these instructions touch no memory.
            let labels: [u32; 8] = bytemuck::cast(unsafe {
                let labels = _mm256_blendv_epi8(inherited, fresh, self.lanes(word.fresh, group));
                _mm256_permutevar8x32_epi32(labels, self.look_up(&SET_BITS, word.deciders, group))
            });
            let written = (word.deciders & ((1 << (8 * group)) - 1)).count_ones() as usize;
            out[written..][..8].copy_from_slice(&labels);
        }
    }
}
