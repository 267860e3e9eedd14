//! Choosing the vector instructions as the program runs.

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
use super::neon::Neon;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};

/// Vector instructions that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(pub(crate) Backend);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(Neon),
}

impl InstructionSet {
    /// Plain Rust, which runs everywhere.
    pub const PORTABLE: Self = Self(Backend::Portable);

    /// The fastest set that this processor has: AVX-512, AVX2, NEON or the portable one.
    pub fn best() -> Self {
        Self::all().last().expect("the portable set is among them")
    }

    /// Every set that this processor has, from the slowest.
    pub fn all() -> impl Iterator<Item = Self> {
        let vector_sets = cfg_select! {
            target_arch = "x86_64" => {
                [Avx2::detect().map(Backend::Avx2), Avx2::detect().and_then(Avx512::detect).map(Backend::Avx512)]
            }
            all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => [Some(Backend::Neon(Neon))],
            _ => [None],
        };
        std::iter::once(Self::PORTABLE).chain(vector_sets.into_iter().flatten().map(Self))
    }
}

/// Evaluates `$body` with `$simd` bound to the chosen [`Simd`], compiled with that set's instructions.
/// Only what is inlined into `$body` gets them. Variables from outside it stay in memory, so a loop that updates one
/// is not vectorised.
///
/// AVX2 stands in for AVX-512, since most loops gain too little from it to be compiled once more.
macro_rules! with_simd {
    ($instructions:expr, $simd:ident => $body:expr) => {
        match $instructions.0 {
            $crate::kernels::Backend::Portable => {
                let $simd = $crate::kernels::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::Backend::Avx2($simd)
            | $crate::kernels::Backend::Avx512($crate::kernels::Avx512 { avx2: $simd, .. }) => $simd.enter(
                #[inline(always)]
                || $body,
            ),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            $crate::kernels::Backend::Neon($simd) => $body,
        }
    };
}

/// [`with_simd`] for the loops that do gain from AVX-512.
macro_rules! with_widest_simd {
    ($instructions:expr, $simd:ident => $body:expr) => {{
        let instructions: $crate::InstructionSet = $instructions;
        match instructions.0 {
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::Backend::Avx512($simd) => $simd.enter(
                #[inline(always)]
                || $body,
            ),
            _ => $crate::kernels::with_simd!(instructions, $simd => $body),
        }
    }};
}
pub(crate) use {with_simd, with_widest_simd};
