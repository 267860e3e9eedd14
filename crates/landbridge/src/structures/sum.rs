//! Adding floats without losing the small ones or overflowing.

/// Dividing by this is exact, and makes room for the sum of any number of floats that a grid can hold.
const HEADROOM: f64 = (1_u128 << 64) as f64;

/// A running sum that keeps its rounding errors, so that the order of the terms hardly ever matters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloatSum {
    sum: f64,
    error: f64,
    /// Whether the sum would have overflowed, and so is held divided by [`HEADROOM`].
    scaled: bool,
}

impl FloatSum {
    pub const ZERO: Self = Self { sum: 0.0, error: 0.0, scaled: false };

    #[inline]
    pub fn add(&mut self, term: f64) {
        self.add_times(term, 1.0);
    }

    /// Adds `times` copies of a term.
    #[inline(always)]
    pub fn add_times(&mut self, mut term: f64, times: f64) {
        if !self.scaled && (self.sum + term * times).is_infinite() {
            *self = Self { sum: self.sum / HEADROOM, error: self.error / HEADROOM, scaled: true };
        }
        if self.scaled {
            term /= HEADROOM;
        }
        let product = term * times;
        if times != 1.0 {
            self.error += term.mul_add(times, -product);
        }
        let (sum, lost) = exact_sum(self.sum, product);
        (self.sum, self.error) = (sum, self.error + lost);
    }

    pub fn divided_by(self, count: f64) -> f64 {
        (self.sum + self.error) / count * if self.scaled { HEADROOM } else { 1.0 }
    }
}

/// The rounded sum, and exactly what the rounding lost.
#[inline(always)]
pub(crate) fn exact_sum(a: f64, b: f64) -> (f64, f64) {
    let (larger, smaller) = if a.abs() >= b.abs() { (a, b) } else { (b, a) };
    let sum = larger + smaller;
    (sum, smaller - (sum - larger))
}
