//! Named kinds of input. What a kind makes from a seed is a promise: add kinds, but never change one.

mod band;
mod crawl;
mod paths;
mod settle;
mod spread;

use std::ops::RangeInclusive;

use crate::case::Input;
use crate::random::Random;
use crate::{Case, Problem};

/// A family of inputs, such as mazes or flat maps.
#[derive(Debug)]
pub struct Kind {
    problem: Problem,
    name: &'static str,
    about: &'static str,
    /// The sizes to draw from when none is given.
    sizes: RangeInclusive<usize>,
    /// How many of this kind the suite runs at full size.
    pub(crate) extremes: usize,
    make: fn(&mut Random, usize) -> Input,
}

impl Problem {
    /// Its kinds of input. The first is `random`.
    pub fn kinds(self) -> &'static [Kind] {
        match self {
            Self::Settle => settle::KINDS,
            Self::Spread => spread::KINDS,
            Self::Band => band::KINDS,
        }
    }
}

impl Kind {
    /// One lower-case word.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What its inputs look like, in a line.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The input for this seed, with N = `size` if that is given. `None` if `size` is outside [`Problem::sizes`].
    ///
    /// ```
    /// let flat = landbridge_judge::Problem::Band.kinds().iter().find(|kind| kind.name() == "flat").unwrap();
    /// assert_eq!(flat.generate(Some(7), 1).unwrap().answer(), 0);
    /// assert_eq!(flat.generate(Some(51), 1), None);
    /// ```
    pub fn generate(&self, size: Option<usize>, seed: u64) -> Option<Case> {
        let mut random = Random::new(seed);
        let size = size.unwrap_or_else(|| random.count(self.sizes.clone()));
        self.problem.sizes().contains(&size).then(|| within_limits(|| (self.make)(&mut random, size)))
    }
}

/// A random case that is rich in ties and borderline values, of about this [`Case::scale`].
pub(crate) fn small(problem: Problem, random: &mut Random, scale: usize) -> Case {
    within_limits(|| match problem {
        Problem::Settle => settle::tied(random, scale),
        Problem::Spread => spread::few(random, scale),
        Problem::Band => band::tied(random, scale),
    })
}

/// Draws again in the unlikely event that a random map takes too many rounds.
fn within_limits(draw: impl FnMut() -> Input) -> Case {
    std::iter::repeat_with(draw).take(100).find_map(Case::new).expect("every generator aims within the limits")
}
