//! Choosing the vector instructions as the program runs.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
use super::neon::Neon;

/// Vector instructions that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(pub(crate) Backend);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(Neon),
}

impl InstructionSet {
    /// Plain Rust, which runs everywhere.
    pub const PORTABLE: Self = Self(Backend::Portable);

    /// The fastest set that this processor has: AVX2, NEON or the portable one.
    pub fn best() -> Self {
        cfg_select! {
            target_arch = "x86_64" => { Avx2::detect().map_or(Self::PORTABLE, |avx2| Self(Backend::Avx2(avx2))) }
            all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => { Self(Backend::Neon(Neon)) }
            _ => { Self::PORTABLE }
        }
    }
}

/// Evaluates `$body` with `$simd` bound to the chosen [`Simd`], compiled with that set's instructions.
/// Only what is inlined into `$body` gets them. Variables from outside it stay in memory, so a loop that updates one
/// is not vectorised.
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
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            $crate::kernels::Backend::Neon($simd) => $body,
        }
    };
}
pub(crate) use with_simd;
