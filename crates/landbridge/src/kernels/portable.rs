//! [`Simd`] in plain Rust.

use super::{Fresh, RunWindow, RunWord, Simd};
use crate::cells::bits;

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Simd for Portable {
    #[inline(always)]
    fn pack(self, flags: &[u8; 64]) -> u64 {
        let mut bits = 0;
        for (group, bytes) in flags.as_chunks::<8>().0.iter().enumerate() {
            // Each byte keeps a different bit, and the product adds all eight up in the top byte.
            let spread = u64::from_le_bytes(*bytes) & 0x8040_2010_0804_0201;
            bits |= (spread.wrapping_mul(0x0101_0101_0101_0101) >> 56) << (8 * group);
        }
        bits
    }

    #[inline(always)]
    fn paint(self, starts: u64, on: u64, runs: &RunWindow, out: &mut [u32; 64]) {
        let mut run = 0;
        for (bit, label) in out.iter_mut().enumerate() {
            run += (starts >> bit & 1) as usize;
            *label = runs[run] * (on >> bit & 1) as u32;
        }
    }

    #[inline(always)]
    fn inherit(self, word: RunWord, runs: &RunWindow, fresh: Fresh, out: &mut RunWindow) {
        let mut taken = 0;
        for (bit, label) in bits::ones(word.deciders).zip(out) {
            let is_fresh = word.fresh >> bit & 1 == 1;
            taken += usize::from(is_fresh);
            let own = match fresh {
                Fresh::After(last_label) => last_label + taken as u32,
                Fresh::Among(labels) => labels[taken],
            };
            *label = std::hint::select_unpredictable(is_fresh, own, runs[bits::count_through(word.starts, bit)]);
        }
    }
}
