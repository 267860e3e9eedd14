//! The vector code, and all of the engine's `unsafe`.
//!
//! A hot loop is written once, generic over [`Simd`], and [`with_simd`] compiles it for each instruction set.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod compare;
mod instruction_set;
mod memory;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
mod ring;
mod simd;
mod values;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx512::Avx512;
pub(crate) use compare::{compare_pairs, mark_within, test_word};
pub use instruction_set::InstructionSet;
pub(crate) use instruction_set::{Backend, with_simd, with_widest_simd};
pub(crate) use memory::{expect_headroom, no_room_for, prefetch, reserved};
pub use memory::{expect_room, zeroed};
pub(crate) use portable::Portable;
pub(crate) use ring::{RING, SIDES, arcs, earlier_neighbours, turning_points};
pub(crate) use simd::{Fresh, RUN_WINDOW, RunWindow, RunWord, Simd};
pub(crate) use values::{convert, extremes};
