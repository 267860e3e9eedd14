//! Adding floats without losing the small ones or overflowing.

/// Dividing by this is exact, and makes room for the sum of any number of floats that a grid can hold.
const HEADROOM: f64 = (1_u128 << 64) as f64;

/// A running sum that keeps its rounding errors, so that the order of the terms hardly ever matters.
#[derive(Clone, Copy, Debug)]
pub struct FloatSum {
    sum: f64,
    error: f64,
    /// Whether the sum would have overflowed, and so is held divided by [`HEADROOM`].
    scaled: bool,
}

impl FloatSum {
    /// The sum of nothing.
    pub const ZERO: Self = Self { sum: 0.0, error: 0.0, scaled: false };

    /// Adds a term.
    #[inline(always)]
    pub fn add(&mut self, term: f64) {
        if !self.scaled && self.sum.abs() + term.abs() < f64::MAX / 4.0 {
            (self.sum, self.error) = add_far_from_overflow(self.sum, self.error, term);
        } else {
            self.add_copies(term, 1.0);
        }
    }

    /// Adds many terms, in several sums at once so that vectors can.
    #[inline(always)]
    pub(crate) fn add_all<T: Copy>(&mut self, terms: &[T], value: impl Fn(T) -> f64) {
        const LANES: usize = 4;
        let (groups, rest) = terms.as_chunks::<LANES>();
        let (mut sums, mut errors) = ([0.0; LANES], [0.0; LANES]);
        for group in groups {
            for ((sum, error), term) in sums.iter_mut().zip(&mut errors).zip(group.map(&value)) {
                (*sum, *error) = add_far_from_overflow(*sum, *error, term);
            }
        }
        let has_overflowed = !errors.iter().all(|error| error.is_finite());
        if !has_overflowed {
            *self = sums
                .into_iter()
                .zip(errors)
                .fold(*self, |all, (sum, error)| all.plus(Self { sum, error, scaled: false }));
        }
        if has_overflowed { terms } else { rest }.iter().for_each(|&term| self.add(value(term)));
    }

    /// Adds `times` copies of a term.
    #[inline(always)]
    pub(crate) fn add_times(&mut self, term: f64, times: f64) {
        if times == 1.0 { self.add(term) } else { self.add_copies(term, times) }
    }

    #[inline(never)]
    fn add_copies(&mut self, term: f64, times: f64) {
        let scaled = (term * times).is_infinite();
        let term = if scaled { term / HEADROOM } else { term };
        let error = if times == 1.0 { 0.0 } else { term.mul_add(times, -(term * times)) };
        *self = self.plus(Self { sum: term * times, error, scaled });
    }

    #[inline(always)]
    pub(crate) fn plus(mut self, mut other: Self) -> Self {
        if self.scaled | other.scaled | (self.sum + other.sum).is_infinite() {
            for part in [&mut self, &mut other].into_iter().filter(|part| !part.scaled) {
                *part = Self { sum: part.sum / HEADROOM, error: part.error / HEADROOM, scaled: true };
            }
        }
        let (sum, lost) = exact_sum(self.sum, other.sum);
        Self { sum, error: self.error + (other.error + lost), scaled: self.scaled }
    }

    /// All of it, in a form that a file can hold.
    pub fn to_parts(self) -> [f64; 3] {
        [self.sum, self.error, self.scaled.into()]
    }

    /// The reverse.
    pub fn from_parts([sum, error, scaled]: [f64; 3]) -> Self {
        Self { sum, error, scaled: scaled != 0.0 }
    }

    /// The sum, rounded once.
    pub fn total(self) -> f64 {
        self.divided_by(1.0)
    }

    /// A mean, which is finite even if the sum is not.
    pub fn divided_by(self, count: f64) -> f64 {
        (self.sum + self.error) / count * if self.scaled { HEADROOM } else { 1.0 }
    }
}

/// A sum and its error after one more term. This needs no comparison, but near overflow the error is not finite.
#[inline(always)]
fn add_far_from_overflow(before: f64, error: f64, term: f64) -> (f64, f64) {
    let after = before + term;
    let added = after - before;
    (after, error + ((before - (after - added)) + (term - added)))
}

/// The rounded sum, and exactly what the rounding lost.
#[inline(always)]
pub(crate) fn exact_sum(a: f64, b: f64) -> (f64, f64) {
    let (larger, smaller) = if a.abs() >= b.abs() { (a, b) } else { (b, a) };
    let sum = larger + smaller;
    (sum, smaller - (sum - larger))
}
