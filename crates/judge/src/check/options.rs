//! The problem, the limits and the cases of a check.

use landbridge_messages::Wording;

use crate::{DEFAULT_SMALL_CASES, Limits, Problem};

/// What to check a solution against.
#[derive(Clone, Copy, Debug)]
pub struct CheckOptions {
    /// The problem.
    pub problem: Problem,
    /// The limits of each run.
    pub limits: Limits,
    /// The seed of the generated cases.
    pub seed: u64,
    /// How many small cases come between the samples and the extremes.
    pub small_cases: usize,
    /// The language in which progress is told.
    pub wording: Wording,
}

impl CheckOptions {
    /// The usual cases, within these limits.
    pub fn new(problem: Problem, limits: Limits) -> Self {
        Self { problem, limits, seed: 0, small_cases: DEFAULT_SMALL_CASES, wording: Wording::English }
    }
}
