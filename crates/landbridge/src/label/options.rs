//! What makes cells belong together.

use crate::cells::Differences;
use crate::regions::{Regions, Rule};
use crate::{Connectivity, Execution, Grid, Number, Result, Selection, Spacing};

/// The options of [`label`](crate::label). By default, equal values that share a side join.
#[derive(Clone, Debug)]
pub struct LabelOptions {
    /// The least difference at which neighbours join.
    pub min_diff: Number,
    /// The greatest difference at which neighbours join.
    pub max_diff: Number,
    /// If set, all neighbours with these values join, whatever their difference, and other cells are background.
    pub select: Option<Selection>,
    /// Regions of fewer cells than this become background.
    pub min_cells: usize,
    /// So do regions of less area than this, in the square of the spacing's unit. An area within a relative 1e-9 of it
    /// is enough.
    pub min_area: f64,
    /// The size of the cells, for `min_area`.
    pub spacing: Spacing,
    /// Which cells are neighbours.
    pub connectivity: Connectivity,
    /// Threads and instructions.
    pub execution: Execution,
}

impl Default for LabelOptions {
    fn default() -> Self {
        Self {
            min_diff: 0.into(),
            max_diff: 0.into(),
            select: None,
            min_cells: 1,
            min_area: 0.0,
            spacing: Spacing::default(),
            connectivity: Connectivity::Four,
            execution: Execution::default(),
        }
    }
}

impl LabelOptions {
    /// The regions of any size.
    pub(super) fn all_regions(&self, grid: &Grid) -> Result<Regions> {
        // A single column has the same regions, in the same order, as the row that it transposes to.
        let cells = if grid.cols() == 1 { grid.clone().transposed() } else { grid.clone() };
        let mut regions = self.with_rule(cells, |rule| Regions::find(rule, self.connectivity, &self.execution))?;
        regions.shape = grid.shape();
        Ok(regions)
    }

    /// Lends `find` the rule by which the cells of a grid join.
    pub(super) fn with_rule<R>(&self, grid: Grid, find: impl FnOnce(Rule) -> Result<R>) -> Result<R> {
        let differences = Differences::new(self.min_diff, self.max_diff)?;
        match &self.select {
            Some(selection) => find(Rule::Valid(&grid.only(selection))),
            None => find(Rule::Differences(&grid, differences)),
        }
    }
}
