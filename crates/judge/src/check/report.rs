//! The outcome of a check.

use std::time::Duration;

use super::verdict::{Fault, Run};
use crate::Hint;

/// What a check found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The cases that were run, without the attempts to shrink one.
    pub cases: usize,
    /// The name and the processor time of the slowest case that passed.
    pub slowest: Option<(String, Duration)>,
    /// The most bytes that a passing case held, where the system tells.
    pub peak_memory: Option<u64>,
    /// `None` if every case passed.
    pub failure: Option<Failure>,
}

/// An input on which a solution fails.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The name of the case that failed first.
    pub name: String,
    /// Whether `input` is a smaller one than that case.
    pub is_shrunk: bool,
    /// The whole input.
    pub input: String,
    /// The right answer.
    pub expected: u64,
    /// How the solution fails.
    pub fault: Fault,
    /// What the solution did on `input`.
    pub run: Run,
    /// What its outputs match, or what was seen.
    pub hint: Option<Hint>,
}
