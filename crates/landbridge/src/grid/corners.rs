//! The diagonal moves that may not be made.

use super::{BitGrid, Shape};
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

    /// Whether a move to a neighbour is closed. The direction is a position in [`MOVES`](super::MOVES).
    #[inline(always)]
    pub fn closes(&self, from: Cell, direction: usize) -> bool {
        if direction < 4 {
            return false;
        }
        let lower = if direction.is_multiple_of(2) { from } else { self.up_left.shape.beside(from, direction) };
        if direction < 6 { self.up_left.get(lower) } else { self.up_right.get(lower) }
    }
}
