//! The regions of a grid, and the size, values and extent of each.

use ndarray::Array2;

use super::tally::{LabelledRow, RegionStats, Tally};
use crate::grid::Rows;
use crate::kernels::reserved;
use crate::lists::try_resize;
use crate::{Grid, InstructionSet, Result, Spacing, Task, zeroed};

/// The regions of a grid.
#[derive(Clone, Debug)]
pub struct Labels {
    /// Each cell's region, from 1 in the order in which a row-by-row scan meets them.
    /// Invalid and background cells have 0.
    pub labels: Array2<u32>,
    /// The number of regions.
    pub count: usize,
}

impl Labels {
    /// Measures the regions, in order, on the grid that they were found on. Takes linear time.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`](crate::Error::ShapeMismatch) if the grid has another shape;
    /// [`Error::BadSpacing`](crate::Error::BadSpacing).
    pub fn measure(&self, grid: &Grid, spacing: &Spacing) -> Result<impl Iterator<Item = RegionStats> + use<>> {
        grid.expect_shape("the array of labels", self.labels.dim())?;
        spacing.validate(grid.rows())?;
        let task = Task::begin("measuring the regions", self.labels.len() as u64);
        let mut pace = task.pace();
        let mut tallies = reserved(self.count)?;
        try_resize(&mut tallies, self.count, Tally::EMPTY)?;

        let mut rows = Rows::new(grid, InstructionSet::best())?;
        let mut keys = zeroed(grid.cols())?;
        let mut floats = zeroed(grid.cols())?;
        let all_labels = self.labels.as_standard_layout();
        let all_labels = all_labels.as_slice().expect("the layout is standard");
        let labels_of = |row: usize| all_labels.chunks(grid.cols().max(1)).nth(row);
        for row in 0..grid.rows() {
            let Some(labels) = labels_of(row) else { break };
            rows.keys(row, &mut keys);
            rows.floats(row, &mut floats);
            let labelled = LabelledRow {
                row,
                above: row.checked_sub(1).and_then(labels_of),
                labels,
                below: labels_of(row + 1),
                keys: &keys,
                floats: &floats,
                sizes: spacing.row_sizes(row),
                is_even: spacing.common_area().is_some(),
                wraps: grid.wraps(),
            };
            for (label, cols) in labelled.runs() {
                // Label 0 wraps round to a place past the last tally.
                if let Some(tally) = tallies.get_mut((label as usize).wrapping_sub(1)) {
                    tally.add_run(&labelled, cols);
                }
            }
            pace.advance(grid.cols())?;
        }
        let (value_type, spacing) = (grid.value_type(), spacing.clone());
        Ok(tallies.into_iter().map(move |tally| RegionStats::of(tally.totals(), value_type, &spacing)))
    }
}
