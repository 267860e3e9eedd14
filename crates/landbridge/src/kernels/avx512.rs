//! [`Simd`] for x86-64 processors with the AVX-512 of Ice Lake, Zen 4 and later ones.

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::{Fresh, RunWindow, RunWord, Simd};
use crate::cells::bits::count_through;

/// Proof that the processor has the features of [`Avx512::enter`]: only [`Avx512::detect`] makes one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512 {
    pub avx2: Avx2,
    _proof: (),
}

impl Avx512 {
    pub fn detect(avx2: Avx2) -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vpopcntdq");
        present.then_some(Self { avx2, _proof: () })
    }

    /// Runs `work`, compiled with these instructions as far as it is inlined.
    #[inline(always)]
    pub fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that `detect` found the last five features, and its `Avx2` the others.
        unsafe { enabled(work) }
    }
}

/// The bits of the 16 cells of one `group`, which is below 4.
#[inline(always)]
fn lanes(word: u64, group: usize) -> u16 {
    (word >> (16 * group)) as u16
}

impl Avx512 {
    /// For each cell of a group, how many of `starts` lie from its second cell up to that one.
    #[inline(always)]
    fn later_starts(self, starts: u64, group: usize) -> __m512i {
        const UP_TO_EACH: [u32; 16] = {
            let mut masks = [0; 16];
            let mut lane = 0;
            while lane < 16 {
                masks[lane] = (2 << lane) - 2;
                lane += 1;
            }
            masks
        };
        // SAFETY: `self` proves the features, and these instructions touch no memory.
        unsafe {
            let starts = _mm512_set1_epi32((starts >> (16 * group)) as i32);
            _mm512_popcnt_epi32(_mm512_and_si512(starts, bytemuck::cast(UP_TO_EACH)))
        }
    }

    /// The label of the latest run to start at or before each cell.
    #[inline(always)]
    fn spread_runs(self, starts: u64, runs: &RunWindow, group: usize) -> __m512i {
        let window: [u32; 16] = *runs[count_through(starts, 16 * group)..].first_chunk().expect("a window has room");
        // SAFETY: `self` proves the features, and this instruction touches no memory.
        unsafe { _mm512_permutexvar_epi32(self.later_starts(starts, group), bytemuck::cast(window)) }
    }

    /// For each cell, `last` and one more for each of `starts` at or before it.
    #[inline(always)]
    fn count_up(self, starts: u64, last: u32, group: usize) -> __m512i {
        let first = last + count_through(starts, 16 * group) as u32;
        // SAFETY: `self` proves the features, and these instructions touch no memory.
        unsafe { _mm512_add_epi32(_mm512_set1_epi32(first as i32), self.later_starts(starts, group)) }
    }
}

impl Simd for Avx512 {
    #[inline(always)]
    fn pack(self, flags: &[u8; 64]) -> u64 {
        // SAFETY: `self` proves the features, and this instruction touches no memory.
        unsafe { _mm512_movepi8_mask(bytemuck::cast(*flags)) }
    }

    #[inline(always)]
    fn paint(self, starts: u64, on: u64, runs: &RunWindow, out: &mut [u32; 64]) {
        for (group, out) in out.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let labels = self.spread_runs(starts, runs, group);
            // SAFETY: `self` proves the features, and this instruction touches no memory.
            *out = bytemuck::cast(unsafe { _mm512_maskz_mov_epi32(lanes(on, group), labels) });
        }
    }

    #[inline(always)]
    fn inherit(self, word: RunWord, runs: &RunWindow, fresh: Fresh, out: &mut RunWindow) {
        for group in 0..4 {
            let inherited = self.spread_runs(word.starts, runs, group);
            let fresh = match fresh {
                Fresh::Among(labels) => self.spread_runs(word.fresh, labels, group),
                Fresh::After(last_label) => self.count_up(word.fresh, last_label, group),
            };
            // SAFETY: `self` proves the features, and these instructions touch no memory.
            let labels: [u32; 16] = bytemuck::cast(unsafe {
                let labels = _mm512_mask_blend_epi32(lanes(word.fresh, group), inherited, fresh);
                _mm512_mask_compress_epi32(labels, lanes(word.deciders, group), labels)
            });
            let written = (word.deciders & ((1 << (16 * group)) - 1)).count_ones() as usize;
            out[written..][..16].copy_from_slice(&labels);
        }
    }

    #[inline(always)]
    fn list(self, word: u64, first: usize, room: &mut [u32; 64]) -> usize {
        let mut listed = 0;
        for group in 0..4 {
            let all: [u32; 16] = std::array::from_fn(|lane| (first + 16 * group) as u32 + lane as u32);
            let all = bytemuck::cast(all);
            // SAFETY: `self` proves the features, and this instruction touches no memory.
            let positions: [u32; 16] =
                bytemuck::cast(unsafe { _mm512_mask_compress_epi32(all, lanes(word, group), all) });
            room[listed..][..16].copy_from_slice(&positions);
            listed += lanes(word, group).count_ones() as usize;
        }
        listed
    }
}
