//! How much of each cell a polygon takes.
//!
//! Within one row, the area between a piece of a side and the grid's right edge counts for the polygon where the side
//! runs up, and against it where it runs down. What is left lies between the sides.

use std::ops::Range;

use super::line::{columns_within, met};
use super::polygon::{segments, signed_area};
use crate::structures::long_sort;
use crate::{Result, Task, try_push};

/// A smaller share is what rounding left of two that cancel.
const LEAST_SHARE: f64 = 1e-13;

/// The part of a side that lies in one cell.
#[derive(Clone, Copy)]
struct Piece {
    row: usize,
    col: usize,
    /// What it adds to the share of its own cell.
    here: f64,
    /// What it adds to that of each cell to the right.
    beyond: f64,
}

/// Visits the cells that a polygon overlaps, each once and in row order, with the share of it that the polygon takes.
/// The rings are as for [`cover_polygon`](crate::cover_polygon), and should not cross.
///
/// Takes O(c log c) time, for c crossings of a side with a cell.
///
/// # Errors
/// [`Error::OutOfMemory`](crate::Error::OutOfMemory) or [`Error::Cancelled`](crate::Error::Cancelled).
///
/// # Examples
/// ```
/// let triangle = vec![[0.0, 0.0], [1.0, 0.0], [1.0, 2.0]];
/// let mut shares = [0.0; 3];
/// landbridge::cover_shares(&[triangle], (1, 3), |_, cols, share| shares[cols].fill(share))?;
/// assert_eq!(shares, [0.75, 0.25, 0.0]);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn cover_shares(
    rings: &[Vec<[f64; 2]>],
    (rows, cols): (usize, usize),
    mut visit: impl FnMut(usize, Range<usize>, f64),
) -> Result<()> {
    let mut pieces = pieces(rings, rows, cols)?;
    long_sort(&mut pieces, |a, b| (a.row, a.col).cmp(&(b.row, b.col)))?;
    let mut visit = |row, columns: Range<usize>, share: f64| {
        if !columns.is_empty() && share.abs() > LEAST_SHARE {
            visit(row, columns, share.abs().min(1.0));
        }
    };
    for in_row in pieces.chunk_by(|a, b| a.row == b.row) {
        let row = in_row[0].row;
        let (mut next, mut carried) = (0, 0.0);
        for in_cell in in_row.chunk_by(|a, b| a.col == b.col) {
            let col = in_cell[0].col;
            visit(row, next..col, carried);
            visit(row, col..col + 1, carried + in_cell.iter().map(|piece| piece.here).sum::<f64>());
            carried += in_cell.iter().map(|piece| piece.beyond).sum::<f64>();
            next = col + 1;
        }
        visit(row, next..cols, carried);
    }
    Ok(())
}

fn pieces(rings: &[Vec<[f64; 2]>], rows: usize, cols: usize) -> Result<Vec<Piece>> {
    let task = Task::unnamed();
    let mut pace = task.pace();
    let mut pieces = Vec::new();
    for (index, ring) in rings.iter().enumerate() {
        let is_reversed = (signed_area(ring) > 0.0) != (index == 0);
        for (start, end) in segments(ring).filter(|(start, end)| start[0] != end[0]) {
            let runs_up = end[0] < start[0];
            let [top, bottom] = if runs_up { [end, start] } else { [start, end] };
            let sign = if runs_up == is_reversed { -1.0 } else { 1.0 };
            for row in met(top[0], bottom[0], 0.0, rows) {
                let (upper, lower) = (top[0].max(row as f64), bottom[0].min(row as f64 + 1.0));
                let [entry, exit] = columns_within(top, bottom, upper, lower);
                let before = pieces.len();
                split_by_columns(row, entry.min(exit), entry.max(exit), sign * (lower - upper), cols, &mut pieces)?;
                pace.advance(1 + pieces.len() - before)?;
            }
        }
    }
    Ok(pieces)
}

/// Adds the pieces of a side that rises by `height` within one row, between the columns `left` and `right`.
fn split_by_columns(row: usize, left: f64, right: f64, height: f64, cols: usize, into: &mut Vec<Piece>) -> Result<()> {
    let rise = |from: f64, to: f64| if left == right { height } else { height * (to - from) / (right - left) };
    if left < 0.0 && cols > 0 {
        let beyond = rise(left, right.min(0.0));
        try_push(into, Piece { row, col: 0, here: beyond, beyond })?;
    }
    for col in met(left, right, 0.0, cols) {
        let (from, to) = (left.max(col as f64), right.min(col as f64 + 1.0));
        let beyond = rise(from, to);
        try_push(into, Piece { row, col, here: beyond * (col as f64 + 1.0 - from.midpoint(to)), beyond })?;
    }
    Ok(())
}
