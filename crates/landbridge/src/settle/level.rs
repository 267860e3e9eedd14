//! The types that cells are held in while they settle.

use crate::ValueType;
use crate::cells::{Differences, Element};
use crate::structures::FloatSum;

/// How a grid's keys map to levels, and what the levels must obey.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub input: ValueType,
    /// Whole levels count from this key, so that most grids fit in 16 bits with room to spare.
    pub least_key: u64,
    /// The greatest whole level.
    pub span: u64,
    /// Whether the means of floats are rounded down.
    pub floor: bool,
}

pub(super) trait Level: Copy + PartialEq + bytemuck::Zeroable + Send + 'static {
    /// Joins no cell: it stands for invalid cells and the border.
    const ABSENT: Self;
    type Limits: Copy + Send;
    type Sum: Copy + Send;
    const NO_SUM: Self::Sum;

    fn limits(differences: Differences, scale: &Scale) -> Self::Limits;
    /// Two absent cells may count as equal.
    fn joins(self, other: Self, limits: Self::Limits) -> bool;
    fn add_to(self, sum: &mut Self::Sum, times: u32);
    fn add_all(levels: &[Self], sum: &mut Self::Sum);
    fn mean(sum: Self::Sum, count: u32, scale: &Scale) -> Self;
    fn from_key(key: u64, scale: &Scale) -> Self;
    /// The key of this level in the type of the result.
    fn to_key(self, scale: &Scale) -> u64;
}

macro_rules! whole_levels {
    ($($type:ty, $unsigned:ty, $sum:ty;)*) => {$(
        /// Holds the levels from 0 up to, and not including, `-ABSENT`.
        impl Level for $type {
            const ABSENT: Self = Self::MIN / 2;
            /// The least difference, and how many differences from there on join.
            type Limits = ($unsigned, $unsigned);
            type Sum = $sum;
            const NO_SUM: $sum = 0;

            fn limits(differences: Differences, scale: &Scale) -> Self::Limits {
                match differences.whole(scale.span) {
                    Some((least, most)) => (least as $unsigned, (most - least) as $unsigned + 1),
                    None => (0, 0),
                }
            }

            #[inline(always)]
            fn joins(self, other: Self, (least, count): Self::Limits) -> bool {
                (self - other).unsigned_abs().wrapping_sub(least) < count
            }

            #[inline(always)]
            fn add_to(self, sum: &mut $sum, times: u32) {
                *sum += self as $unsigned as $sum * <$sum>::from(times);
            }

            #[inline(always)]
            fn add_all(levels: &[Self], sum: &mut $sum) {
                *sum += levels.iter().map(|&level| level as $unsigned as $sum).sum::<$sum>();
            }

            #[inline(always)]
            fn mean(sum: $sum, count: u32, _: &Scale) -> Self {
                (sum / <$sum>::from(count)) as Self
            }

            #[inline(always)]
            fn from_key(key: u64, scale: &Scale) -> Self {
                key.wrapping_sub(scale.least_key) as Self
            }

            #[inline(always)]
            fn to_key(self, scale: &Scale) -> u64 {
                (self as u64).wrapping_add(scale.least_key)
            }
        }
    )*};
}

whole_levels! {
    i16, u16, u64;
    i32, u32, u64;
    i64, u64, u128;
    i128, u128, u128;
}

macro_rules! float_levels {
    ($($type:ty),*) => {$(
        impl Level for $type {
            const ABSENT: Self = Self::NAN;
            type Limits = (f64, f64);
            /// The sum, and the least and greatest term.
            type Sum = (FloatSum, Self, Self);
            const NO_SUM: Self::Sum = (FloatSum::ZERO, Self::INFINITY, Self::NEG_INFINITY);

            fn limits(differences: Differences, _: &Scale) -> Self::Limits {
                differences.real()
            }

            #[inline(always)]
            fn joins(self, other: Self, (least, most): Self::Limits) -> bool {
                (least <= self.gap(other)) & (self.gap(other) <= most)
            }

            #[inline(always)]
            fn add_to(self, (sum, least, most): &mut Self::Sum, times: u32) {
                sum.add_times(self.to_f64(), times.into());
                *least = if self < *least { self } else { *least };
                *most = if self > *most { self } else { *most };
            }

            #[inline(always)]
            fn add_all(levels: &[Self], (sum, least, most): &mut Self::Sum) {
                sum.add_all(levels, Self::to_f64);
                *least = levels.iter().fold(*least, |least, &level| if level < least { level } else { least });
                *most = levels.iter().fold(*most, |most, &level| if level > most { level } else { most });
            }

            /// Rounding must not move the mean outside its terms, or equal cells would change.
            #[inline(always)]
            fn mean((sum, least, most): Self::Sum, count: u32, scale: &Scale) -> Self {
                let mean = sum.divided_by(count.into());
                let mean = if scale.floor { mean.floor() } else { mean };
                let held = mean as Self;
                let rounded_up = scale.floor && held.to_f64() > mean;
                let held = if rounded_up { held.next_down() } else { held };
                held.max(least).min(most)
            }

            #[inline(always)]
            fn from_key(key: u64, scale: &Scale) -> Self {
                scale.input.number(key).to_f64() as Self
            }

            #[inline(always)]
            fn to_key(self, _: &Scale) -> u64 {
                self.key()
            }
        }
    )*};
}

float_levels!(f32, f64);
