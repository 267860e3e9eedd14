//! The three problems and their limits.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::time::Duration;

/// The greatest population, and the greatest L and R, of `settle`.
pub(crate) const MAX_PEOPLE: i32 = 100;
/// The most rounds that an input of `settle` may take.
pub(crate) const MAX_ROUNDS: usize = 2000;
/// The greatest K of `spread`.
pub(crate) const MAX_POINTS: usize = 100_000;
/// The greatest height of `band`.
pub(crate) const MAX_HEIGHT: i32 = 1_000_000;

/// A contest problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// Baekjoon 16234.
    Settle,
    /// Baekjoon 14868.
    Spread,
    /// Baekjoon 2842.
    Band,
}

impl Problem {
    /// The three problems.
    pub const ALL: [Self; 3] = [Self::Settle, Self::Spread, Self::Band];

    /// The name of the command that solves it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Settle => "settle",
            Self::Spread => "spread",
            Self::Band => "band",
        }
    }

    /// Its number at Baekjoon.
    pub fn number(self) -> &'static str {
        match self {
            Self::Settle => "16234",
            Self::Spread => "14868",
            Self::Band => "2842",
        }
    }

    /// The contest's time limit, before any extra for a slow language.
    pub fn time_limit(self) -> Duration {
        Duration::from_secs(if self == Self::Band { 3 } else { 2 })
    }

    /// The contest's memory limit, before any extra for a language.
    pub fn memory_limit_mb(self) -> u64 {
        if self == Self::Band { 256 } else { 512 }
    }

    /// The contest's limits on N.
    pub fn sizes(self) -> RangeInclusive<usize> {
        match self {
            Self::Settle => 1..=50,
            Self::Spread => 2..=2000,
            Self::Band => 2..=50,
        }
    }
}

/// A list for each problem that is the same in every run, made when it is first needed.
pub(crate) struct OncePerProblem<T>([OnceLock<Vec<T>>; Problem::ALL.len()]);

impl<T> OncePerProblem<T> {
    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; Problem::ALL.len()])
    }

    pub fn get_or_make(&self, problem: Problem, make: impl FnOnce() -> Vec<T>) -> &[T] {
        self.0[problem as usize].get_or_init(make)
    }
}
