//! Which voids are gaps in the data, and which are the outside of the map.

use crate::cells::bits;
use crate::grid::BitGrid;
use crate::merge_tree::Terrain;
use crate::regions::{RegionRuns, Rule, RunLister};
use crate::{Cell, Result, Task, zeroed};

/// The cells that are not among these.
pub(super) fn complement(cells: &BitGrid) -> Result<BitGrid> {
    let mut others = BitGrid::new(cells.shape)?;
    for row in 0..cells.shape.rows {
        let words = others.row_mut(row);
        bits::fill_first(words, cells.shape.cols);
        words.iter_mut().zip(cells.row(row)).for_each(|(word, taken)| *word &= !taken);
    }
    Ok(others)
}

/// The invalid cells from which no way over invalid cells leads to the border.
pub(super) fn inner_voids(terrain: &Terrain) -> Result<BitGrid> {
    let shape = terrain.valid.shape;
    let task = Task::unnamed();
    let mut pace = task.pace();
    let voids =
        RegionRuns::find(Rule::Set(&complement(&terrain.valid)?), terrain.connectivity, &terrain.execution, &task)?;
    let mut lister = RunLister::new(shape.cols)?;

    let mut is_outer: Vec<bool> = zeroed(voids.count + 1)?;
    for runs in voids.rows() {
        let is_outer_row = runs.row == 0 || runs.row + 1 == shape.rows;
        for (columns, void) in lister.list(runs) {
            let is_at_a_side = !shape.wraps && (columns.start == 0 || columns.end == shape.cols);
            is_outer[void as usize] |= is_outer_row || is_at_a_side;
        }
        pace.advance(shape.cols)?;
    }
    let mut inner = BitGrid::new(shape)?;
    for runs in voids.rows() {
        for (columns, _) in lister.list(runs).filter(|&(_, void)| !is_outer[void as usize]) {
            columns.for_each(|col| inner.set(Cell::new(runs.row, col), true));
        }
        pace.advance(shape.cols)?;
    }
    Ok(inner)
}
