//! The vector code, and all of the engine's `unsafe`.
//!
//! A hot loop is written once, generic over [`Simd`], and [`with_simd`] compiles it for each instruction set.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod compare;
mod element;
mod memory;
mod portable;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use compare::{compare_pairs, mark_within, test_word};
pub(crate) use element::Element;
pub use memory::zeroed;
pub(crate) use memory::{prefetch, reserved};
pub(crate) use portable::Portable;

/// Vector instructions that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(pub(crate) Backend);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl InstructionSet {
    /// Plain Rust, which runs everywhere.
    pub const PORTABLE: Self = Self(Backend::Portable);

    /// The fastest set that this processor has: AVX2 or the portable one.
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self(Backend::Avx2(avx2));
        }
        Self::PORTABLE
    }
}

/// The few operations that the compiler does not vectorise by itself.
pub(crate) trait Simd: Copy {
    /// Packs 64 bytes, each 0 or 255, into one bit each, the first in the lowest bit.
    fn pack(self, flags: &[u8; 64]) -> u64;

    /// Writes 64 labels. A cell whose `on` bit is clear gets 0, and any other `runs[n]`,
    /// where `n` counts the bits of `starts` up to and including its own.
    fn paint(self, starts: u64, on: u64, runs: &RunWindow, out: &mut [u32; 64]);

    /// Writes a label for each bit of `deciders`, in order, to the front of `out`, and anything after them.
    /// A bit that is also in `fresh` gets the next label after `last_label`;
    /// any other gets what [`Simd::paint`] would give its cell from `starts` and `runs`.
    fn inherit(self, word: RunWord, runs: &RunWindow, last_label: u32, out: &mut RunWindow);
}

/// The bits that label the runs of 64 cells from the row above.
#[derive(Clone, Copy)]
pub(crate) struct RunWord {
    pub deciders: u64,
    pub fresh: u64,
    pub starts: u64,
}

/// The run that is open on entry, 64 more, and room for a whole vector load at the last.
pub(crate) const RUN_WINDOW: usize = 73;
pub(crate) type RunWindow = [u32; RUN_WINDOW];

/// Evaluates `$body` with `$simd` bound to the chosen [`Simd`], compiled with that set's instructions.
/// Only what is inlined into `$body` gets them.
macro_rules! with_simd {
    ($instructions:expr, $simd:ident => $body:expr) => {
        match $instructions.0 {
            $crate::kernels::Backend::Portable => {
                let $simd = $crate::kernels::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::Backend::Avx2($simd) => $simd.enter(
                #[inline(always)]
                || $body,
            ),
        }
    };
}
pub(crate) use with_simd;
