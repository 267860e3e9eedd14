//! Which neighbours even out, how means are rounded, and when to stop.

use crate::{Connectivity, Execution, Number};

/// What becomes of a mean that is not whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// It is rounded toward minus infinity. The grid must hold whole values.
    Floor,
    /// It is kept as nearly as the grid's float type can. An integer grid first becomes `f64`.
    None,
}

/// The options of [`settle`](crate::settle).
#[derive(Clone, Debug)]
pub struct SettleOptions {
    /// The least difference at which neighbours join.
    pub min_diff: Number,
    /// The greatest difference at which neighbours join.
    pub max_diff: Number,
    /// By default, [`Rounding::Floor`] on integer grids and [`Rounding::None`] on float grids.
    pub rounding: Option<Rounding>,
    /// The most rounds to run; by default 1,000,000.
    pub max_rounds: u64,
    /// Which cells are neighbours; by default 4.
    pub connectivity: Connectivity,
    /// Threads and instructions.
    pub execution: Execution,
}

impl SettleOptions {
    /// The defaults, with these limits on the difference.
    pub fn new(min_diff: impl Into<Number>, max_diff: impl Into<Number>) -> Self {
        Self {
            min_diff: min_diff.into(),
            max_diff: max_diff.into(),
            rounding: None,
            max_rounds: 1_000_000,
            connectivity: Connectivity::Four,
            execution: Execution::default(),
        }
    }
}
