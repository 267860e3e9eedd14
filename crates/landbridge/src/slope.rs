//! How steep the ground is, by Horn's method.

use ndarray::Array2;

use crate::execution::{in_parallel, split_rows};
use crate::grid::Rows;
use crate::{Cell, Execution, Grid, Result, Spacing, Task, try_filled, zeroed};

/// The slope of each cell in degrees, or NaN if it is invalid. One step of the heights is `step_length` long.
///
/// Beside a void or the border, each of Horn's three lines takes the difference that it has, from end to end or from
/// its middle to one end. So a plane has its slope wherever a cell has neighbours both ways.
///
/// # Errors
/// [`Error::BadSpacing`](crate::Error::BadSpacing).
///
/// # Examples
/// ```
/// use landbridge::{Execution, Grid, Spacing, slopes};
/// let ramp = ndarray::array![[0, 30, 60]];
/// let degrees = slopes(&Grid::new(ramp.view()), &Spacing::rectangle(30.0, 30.0), 1.0, &Execution::default())?;
/// assert_eq!(degrees[(0, 0)].round(), 45.0);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn slopes(heights: &Grid, spacing: &Spacing, step_length: f64, execution: &Execution) -> Result<Array2<f64>> {
    let shape = heights.checked_shape()?;
    spacing.validate(shape.rows)?;
    let mut degrees: Vec<f64> = zeroed(shape.len())?;
    let task = Task::begin("measuring the slopes", shape.len() as u64);
    let strips = split_rows(&execution.strips(shape), &mut degrees, shape.cols);
    let outcomes = in_parallel(strips, |(rows, degrees)| {
        let mut reader = Rows::new(heights, execution.instructions)?;
        let mut read = |row: usize, padded: &mut [f64]| {
            padded.fill(f64::NAN);
            if row < shape.rows {
                reader.floats(row, &mut padded[1..=shape.cols]);
            }
            if shape.wraps {
                (padded[0], padded[shape.cols + 1]) = (padded[shape.cols], padded[1]);
            }
        };
        let blank = || try_filled(f64::NAN, shape.cols + 2);
        let mut lines = [blank()?, blank()?, blank()?];
        read(rows.start.wrapping_sub(1), &mut lines[1]);
        read(rows.start, &mut lines[2]);
        let mut pace = task.pace();
        for (row, degrees) in rows.zip(degrees.chunks_mut(shape.cols)) {
            lines.rotate_left(1);
            read(row + 1, &mut lines[2]);
            let common = (!matches!(spacing, Spacing::Curved(_))).then(|| spacing.step_products(Cell::new(row, 0)));
            for (col, slope) in degrees.iter_mut().enumerate() {
                let around = lines.each_ref().map(|line| [line[col], line[col + 1], line[col + 2]]);
                let products = common.unwrap_or_else(|| spacing.step_products(Cell::new(row, col)));
                *slope = libm::atan(gradient(around, products) * step_length).to_degrees();
            }
            pace.advance(shape.cols)?;
        }
        Ok(())
    });
    outcomes.into_iter().collect::<Result<()>>()?;
    Ok(shape.array(degrees))
}

/// The steepest rise for each unit of length, at the middle of nine heights.
#[inline]
fn gradient(around: [[f64; 3]; 3], [across, down, mixed]: [f64; 3]) -> f64 {
    if around[1][1].is_nan() {
        return f64::NAN;
    }
    let by_col = rise(around);
    let by_row = rise([0, 1, 2].map(|col| around.map(|line| line[col])));
    let squared = down * by_col * by_col - 2.0 * mixed * by_col * by_row + across * by_row * by_row;
    (squared / (across * down - mixed * mixed)).max(0.0).sqrt()
}

/// The rise from one cell to the next along three lines, of which the middle one counts twice.
#[inline]
fn rise(lines: [[f64; 3]; 3]) -> f64 {
    let (mut total, mut weights) = (0.0, 0.0);
    for ([before, middle, after], weight) in lines.into_iter().zip([1.0, 2.0, 1.0]) {
        if let Some(rise) =
            [(after - before) / 2.0, after - middle, middle - before].into_iter().find(|rise| !rise.is_nan())
        {
            total += weight * rise;
            weights += weight;
        }
    }
    if weights > 0.0 { total / weights } else { 0.0 }
}
