//! The cells that a line touches.

use std::ops::Range;

use crate::{Result, Task};

/// A line that passes a cell by less than this part of its side touches it, so that rounding opens no gap.
const NEAR: f64 = 1e-9;

/// Visits the cells that a line touches, at an edge or a corner too, so that no diagonal move can cross it.
/// A cell may be visited more than once. A segment with an end that is not finite is left out.
///
/// Takes time in proportion to the segments and the rows that they cross.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled).
///
/// # Examples
/// ```
/// let mut covered = [[0; 3]; 2];
/// landbridge::cover_line(&[[0.5, 0.5], [1.5, 2.5]], (2, 3), |row, cols| covered[row][cols].fill(1))?;
/// assert_eq!(covered, [[1, 1, 0], [0, 1, 1]]);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn cover_line(points: &[[f64; 2]], dim: (usize, usize), visit: impl FnMut(usize, Range<usize>)) -> Result<()> {
    // The last point makes a segment with itself, which serves a line of one point.
    let segments = points.iter().copied().zip(points.iter().skip(1).chain(points.last()).copied());
    cover_segments(segments, NEAR, dim, visit)
}

/// Visits the cells that some segments meet, once each cell has grown by `margin` on every side. It may be negative.
pub(super) fn cover_segments(
    segments: impl Iterator<Item = ([f64; 2], [f64; 2])>,
    margin: f64,
    (rows, cols): (usize, usize),
    mut visit: impl FnMut(usize, Range<usize>),
) -> Result<()> {
    let task = Task::unnamed();
    let mut pace = task.pace();
    for (start, end) in segments {
        if !start.iter().chain(&end).all(|coordinate| coordinate.is_finite()) {
            continue;
        }
        let [top, bottom] = if start[0] <= end[0] { [start, end] } else { [end, start] };
        for row in met(top[0], bottom[0], margin, rows) {
            let [entry, exit] = columns_within(top, bottom, row as f64 - margin, row as f64 + 1.0 + margin);
            let columns = met(entry.min(exit), entry.max(exit), margin, cols);
            pace.advance(1 + columns.len())?;
            if !columns.is_empty() {
                visit(row, columns);
            }
        }
    }
    Ok(())
}

/// Where a segment, which runs downward, enters and leaves the strip between two heights.
pub(super) fn columns_within(top: [f64; 2], bottom: [f64; 2], upper: f64, lower: f64) -> [f64; 2] {
    let column_at = |row: f64| top[1] + (row - top[0]) / (bottom[0] - top[0]) * (bottom[1] - top[1]);
    if top[0] == bottom[0] {
        return [top[1], bottom[1]];
    }
    let entry = if upper <= top[0] { top[1] } else { column_at(upper) };
    let exit = if lower >= bottom[0] { bottom[1] } else { column_at(lower) };
    [entry, exit]
}

/// Those of `0..len` whose unit interval, with a margin at each end, meets `low..=high`.
pub(super) fn met(low: f64, high: f64, margin: f64, len: usize) -> Range<usize> {
    // The casts saturate at 0.
    let first = (low - margin).floor() as usize;
    let end = ((high + margin).floor() + 1.0) as usize;
    first..end.min(len)
}
