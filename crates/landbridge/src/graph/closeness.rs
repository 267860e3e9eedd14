//! What a pair of nodes adds to an index, by how far apart they are.

use crate::{Error, Result};

/// How the chance of a move falls with its length: `probability ^ (length / distance)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dispersal {
    /// The chance is `exp(-decay × length)`.
    decay: f64,
    least_probability: f64,
}

impl Dispersal {
    /// A move of length `distance` has this `probability`.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the distance is finite and above 0, and the probability is between 0 and 1.
    pub fn new(distance: f64, probability: f64) -> Result<Self> {
        if !(probability > 0.0 && probability < 1.0) {
            return Err(Error::OutOfRange {
                what: "the probability",
                range: "above 0 and below 1",
                value: probability,
            });
        }
        let decay = -libm::log(probability) / distance;
        if !(decay > 0.0 && decay.is_finite()) {
            return Err(Error::OutOfRange {
                what: "the dispersal distance",
                range: "finite and above 0",
                value: distance,
            });
        }
        Ok(Self { decay, least_probability: (probability / 10.0).min(0.01) })
    }

    /// The chance of a move of this length.
    pub fn probability(self, length: f64) -> f64 {
        libm::exp(-self.decay * length)
    }

    /// The usual limit on a link's length, at which its chance has fallen to 1%, or to a tenth of the given one if that is less.
    pub fn longest_link(self) -> f64 {
        self.length_at(self.least_probability)
    }

    /// The length at which the chance has fallen to `probability`.
    pub fn length_at(self, probability: f64) -> f64 {
        -libm::log(probability) / self.decay
    }
}

#[derive(Clone, Copy)]
pub(super) enum Closeness {
    Probability(Dispersal),
    /// Every link has the length 1.
    Hops,
}

impl Closeness {
    #[inline]
    pub fn at(self, distance: f64) -> f64 {
        match self {
            Self::Probability(dispersal) => dispersal.probability(distance),
            Self::Hops => 1.0 / (1.0 + distance),
        }
    }
}
