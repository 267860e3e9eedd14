//! [`Simd`] for x86-64 processors with AVX2.

use std::arch::x86_64::*;

use super::{PAINT_WINDOW, Simd};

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
static LATER_STARTS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        table[byte][bit] = (byte & ((2 << bit) - 2)).count_ones() as u8;
        entry += 1;
    }
    table
};

impl Simd for Avx2 {
    #[inline(always)]
    fn pack(self, flags: &[u8; 64]) -> u64 {
        let [low, high]: [__m256i; 2] = bytemuck::cast(*flags);
        // SAFETY: `self` proves AVX2, and these instructions touch no memory.
        let (low, high) = unsafe { (_mm256_movemask_epi8(low), _mm256_movemask_epi8(high)) };
        u64::from(low as u32) | u64::from(high as u32) << 32
    }

    #[inline(always)]
    fn paint(self, starts: u64, on: u64, runs: &[u32; PAINT_WINDOW], out: &mut [u32; 64]) {
        for group in 0..8 {
            let first_run = (starts << (63 - 8 * group)).count_ones() as usize;
            let later = &LATER_STARTS[usize::from((starts >> (8 * group)) as u8)];
            // SAFETY: `self` proves AVX2. `first_run` is at most 57, so the 8 labels read lie inside `runs`;
            // `later` has the 8 bytes read; and `group` is below 8, so the 8 labels written lie inside `out`.
            unsafe {
                let window = _mm256_loadu_si256(runs.as_ptr().add(first_run).cast());
                let offsets = _mm256_cvtepu8_epi32(_mm_loadl_epi64(later.as_ptr().cast()));
                let labels = _mm256_permutevar8x32_epi32(window, offsets);
                let lanes = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
                let lit = _mm256_and_si256(_mm256_set1_epi32((on >> (8 * group)) as i32), lanes);
                let labels = _mm256_and_si256(labels, _mm256_cmpeq_epi32(lit, lanes));
                _mm256_storeu_si256(out.as_mut_ptr().add(8 * group).cast(), labels);
            }
        }
    }
}
