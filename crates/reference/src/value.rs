//! The arithmetic that differs between whole numbers and floats.

use std::cmp::Ordering;
use std::fmt::Debug;

/// A cell's value: `i128` for integers of up to 64 bits, whose sums it holds exactly, and finite `f64` for floats.
pub trait Value: Copy + PartialOrd + Debug {
    /// `|self - other|`. Between floats it is rounded to `f64`, and infinite past the largest one.
    fn difference(self, other: Self) -> Self;

    /// The mean of one or more values; that of integers is rounded toward minus infinity.
    fn mean(values: &[Self]) -> Self;

    /// Orders two `(low, high)` ranges by their width.
    fn compare_widths(a: (Self, Self), b: (Self, Self)) -> Ordering;
}

/// Orders two values. A NaN is an invalid cell, which a grid holds as `None`.
pub(crate) fn compare<V: Value>(a: &V, b: &V) -> Ordering {
    a.partial_cmp(b).expect("a valid cell is never NaN")
}

impl Value for i128 {
    fn difference(self, other: Self) -> Self {
        (self - other).abs()
    }

    fn mean(values: &[Self]) -> Self {
        // `/` would round a negative mean up, toward zero.
        values.iter().sum::<i128>().div_euclid(values.len() as i128)
    }

    fn compare_widths(a: (Self, Self), b: (Self, Self)) -> Ordering {
        (a.1 - a.0).cmp(&(b.1 - b.0))
    }
}

impl Value for f64 {
    fn difference(self, other: Self) -> Self {
        (self - other).abs()
    }

    fn mean(values: &[Self]) -> Self {
        const TWO_TO_THE_64: f64 = (1u128 << 64) as f64;
        let count = values.len() as f64;
        let mut mean = compensated_sum(values.iter().copied()) / count;
        if !mean.is_finite() {
            // The sum overflowed. Scaling by a power of two makes room without rounding the large values.
            mean = compensated_sum(values.iter().map(|value| value / TWO_TO_THE_64)) / count * TWO_TO_THE_64;
        }
        // Rounding can carry the mean just outside the values that it came from.
        let least = values.iter().copied().fold(f64::INFINITY, f64::min);
        let greatest = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        mean.clamp(least, greatest)
    }

    fn compare_widths(a: (Self, Self), b: (Self, Self)) -> Ordering {
        let both_overflow = (a.1 - a.0).is_infinite() && (b.1 - b.0).is_infinite();
        let scale = if both_overflow { 0.5 } else { 1.0 };
        let width = |(low, high): (f64, f64)| high * scale - low * scale;
        // Widths that round to the same float are told apart by what the rounding lost.
        let lost = |range: (f64, f64)| compensated_sum([range.1 * scale, -range.0 * scale, -width(range)].into_iter());
        compare(&width(a), &width(b)).then_with(|| compare(&lost(a), &lost(b)))
    }
}

/// Neumaier's sum: what each addition rounds away is collected, and added back at the end.
fn compensated_sum(values: impl Iterator<Item = f64>) -> f64 {
    let (mut sum, mut lost) = (0.0_f64, 0.0);
    for value in values {
        let next = sum + value;
        lost += if sum.abs() >= value.abs() { (sum - next) + value } else { (value - next) + sum };
        sum = next;
    }
    sum + lost
}
