//! The diagonal moves that may not be made.

use super::{BitGrid, Shape};
use crate::cells::bits;
use crate::{Cell, Result};

/// A bit for each diagonal move that is closed, kept at its lower cell.
#[derive(Clone, Debug)]
pub(crate) struct ClosedCorners {
    /// The move up and to the left.
    pub up_left: BitGrid,
    /// The move up and to the right.
    pub up_right: BitGrid,
}

impl ClosedCorners {
    pub fn none(shape: Shape) -> Result<Self> {
        Ok(Self { up_left: BitGrid::new(shape)?, up_right: BitGrid::new(shape)? })
    }

    /// Calls `visit` with each closed move, both ways, as its cell and its position in [`MOVES`](super::MOVES).
    pub fn for_each(&self, mut visit: impl FnMut(Cell, usize)) {
        for (closed, direction) in [(&self.up_left, 4), (&self.up_right, 6)] {
            for row in 0..closed.shape.rows {
                bits::for_each_set(closed.row(row), |col| {
                    let cell = Cell::new(row, col);
                    visit(cell, direction);
                    visit(closed.shape.beside(cell, direction), direction ^ 1);
                });
            }
        }
    }

    /// Whether any closed move joins two of these cells.
    pub fn part_any_of(&self, cells: &BitGrid) -> bool {
        let mut any = false;
        self.for_each(|cell, direction| any |= cells.get(cell) && cells.get(cells.shape.beside(cell, direction)));
        any
    }
}
