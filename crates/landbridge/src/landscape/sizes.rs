//! How large the sources are, and where.

use crate::cells::bits;
use crate::grid::BitGrid;
use crate::{Cell, Result, Spacing, Task, try_filled};

/// The size and place of one source.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SourceStats {
    /// Its number of cells.
    pub cells: usize,
    /// Its area, in the square of the spacing's unit.
    pub area: f64,
    /// Its cell that is nearest to its centre, which a patch need not hold.
    pub middle: Cell,
}

/// `for_each_cell` visits each cell of a source, with that source counted from 0.
pub(crate) fn measure_sources(
    sources: usize,
    spacing: &Spacing,
    for_each_cell: impl Fn(&mut dyn FnMut(Cell, usize)) -> Result<()>,
) -> Result<Vec<SourceStats>> {
    let _task = Task::begin("measuring the sources", 0);
    let mut stats = try_filled(SourceStats::default(), sources)?;
    let mut sums = try_filled([0.0; 2], sources)?;
    // An area on the globe is slow to work out, so those of the latest row are kept.
    let mut latest_row = 0;
    let mut sizes = spacing.row_sizes(0);
    for_each_cell(&mut |cell, source| {
        if latest_row != cell.row {
            latest_row = cell.row;
            sizes = spacing.row_sizes(cell.row);
        }
        stats[source].cells += 1;
        stats[source].area += sizes.area(cell.col);
        let [row_sum, col_sum] = &mut sums[source];
        *row_sum += cell.row as f64;
        *col_sum += cell.col as f64;
    })?;
    let mut least = try_filled(f64::INFINITY, sources)?;
    for_each_cell(&mut |cell, source| {
        let [row, col] = sums[source].map(|sum| sum / stats[source].cells as f64);
        let squared = (cell.row as f64 - row).powi(2) + (cell.col as f64 - col).powi(2);
        if squared < least[source] {
            least[source] = squared;
            stats[source].middle = cell;
        }
    })?;
    Ok(stats)
}

/// The area of some cells, in the square of the spacing's unit.
pub(crate) fn area_of(cells: &BitGrid, spacing: &Spacing) -> f64 {
    let of_row = |row: usize| match spacing {
        Spacing::Curved(_) => bits::stretches(cells.row(row)).map(|cols| spacing.area_of(row, cols)).sum(),
        _ => spacing.area_of(row, 0..bits::count(cells.row(row))),
    };
    (0..cells.shape.rows).map(of_row).sum()
}
