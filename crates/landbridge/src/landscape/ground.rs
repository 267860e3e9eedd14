//! The ground that sources spread over.

use super::options::{Metric, SpreadOptions};
use crate::grid::{BitGrid, Shape};
use crate::{Cell, Connectivity, Execution, Result, Spacing, Task};

#[derive(Clone, Debug)]
pub(crate) struct Ground {
    pub shape: Shape,
    /// `None` when every cell is valid.
    valid: Option<BitGrid>,
    pub metric: Metric,
    pub connectivity: Connectivity,
    no_squeeze: bool,
    pub spacing: Spacing,
    pub execution: Execution,
}

impl Ground {
    pub fn new(shape: Shape, valid: Option<BitGrid>, options: &SpreadOptions) -> Self {
        let SpreadOptions { metric, execution, .. } = *options;
        Self {
            shape,
            valid: valid.filter(|valid| !valid.is_full()),
            metric,
            connectivity: options.neighbours(),
            no_squeeze: options.no_squeeze && metric != Metric::Straight,
            spacing: options.spacing.clone(),
            execution,
        }
    }

    pub fn for_each_invalid(&self, visit: impl FnMut(usize)) -> Result<()> {
        match &self.valid {
            Some(valid) => valid.for_each_clear(visit),
            None => Ok(()),
        }
    }

    /// Whether a move between valid neighbours passes between two invalid cells. Only a diagonal one can.
    #[inline]
    pub fn is_squeeze(&self, from: Cell, to: Cell) -> bool {
        let Some(valid) = &self.valid else { return false };
        !valid.get(Cell::new(from.row, to.col)) && !valid.get(Cell::new(to.row, from.col))
    }

    /// Whether the move between the valid neighbours with these indices may be made.
    #[inline(always)]
    pub fn allows(&self, from: usize, to: usize) -> bool {
        !self.no_squeeze || !self.is_squeeze(self.shape.cell(from), self.shape.cell(to))
    }

    /// Whether any path can hold a squeeze.
    pub fn has_squeezes(&self) -> bool {
        self.metric != Metric::Straight
            && self.connectivity == Connectivity::Eight
            && !self.is_open()
            && !self.no_squeeze
    }

    /// Each valid cell is a step, though obstacles may keep the sources from some.
    pub fn begin_growing(&self) -> Task {
        Task::begin("growing the sources", self.open_cells() as u64)
    }

    /// Whether every move between valid neighbours may be made.
    pub fn allows_all(&self) -> bool {
        !self.no_squeeze
    }

    /// The number of valid cells.
    pub fn open_cells(&self) -> usize {
        self.valid.as_ref().map_or(self.shape.len(), BitGrid::count)
    }

    /// Whether nothing is in the way.
    pub fn is_open(&self) -> bool {
        self.valid.is_none()
    }
}
