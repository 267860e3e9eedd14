//! How steep is a cell? Find how the heights rise by column and by row, and tilt a plane to match.

use crate::grid::{Cell, Grid};

/// Horn's slope in degrees, on a flat map whose columns and rows are these steps in (x, y) apart.
pub fn slope(heights: &Grid<Option<f64>>, (row, col): Cell, [col_step, row_step]: [[f64; 2]; 2]) -> Option<f64> {
    heights[row][col]?;
    let height =
        |down: isize, right: isize| *heights.get(row.checked_add_signed(down)?)?.get(col.checked_add_signed(right)?)?;
    let by_col = rise(height);
    let by_row = rise(|line, place| height(place, line));
    // The gradient is the vector whose dot products with the two steps are those rises.
    let determinant = col_step[0] * row_step[1] - col_step[1] * row_step[0];
    let by_x = (by_col * row_step[1] - by_row * col_step[1]) / determinant;
    let by_y = (by_row * col_step[0] - by_col * row_step[0]) / determinant;
    Some(by_x.hypot(by_y).atan().to_degrees())
}

/// The mean rise along the lines that have two heights. The middle line counts twice.
fn rise(height: impl Fn(isize, isize) -> Option<f64>) -> f64 {
    let of_line = |line| match [-1, 0, 1].map(|place| height(line, place)) {
        [Some(before), _, Some(after)] => Some((after - before) / 2.0),
        [Some(before), Some(after), None] | [None, Some(before), Some(after)] => Some(after - before),
        _ => None,
    };
    let rises: Vec<f64> = [-1, 0, 0, 1].into_iter().filter_map(of_line).collect();
    rises.iter().sum::<f64>() / rises.len().max(1) as f64
}
