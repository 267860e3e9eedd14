//! Where each cell drains to.

use super::state::{END, OUTSIDE, back};
use crate::grid::{BitGrid, Shape};
use crate::{Cell, Connectivity, Execution, Spacing};

/// The direction of every cell, in one byte each. It borrows nothing.
#[derive(Clone, Debug)]
pub struct Drainage {
    /// The lowest cell of each depression that was kept, row by row.
    pub sinks: Vec<Cell>,
    /// How many cells were left out as the sea.
    pub sea_cells: usize,
    pub(super) shape: Shape,
    /// A direction, [`END`] or [`OUTSIDE`].
    pub(super) directions: Vec<u8>,
    /// The valid cells on the border, or beside a void that reaches it.
    pub(super) rim: BitGrid,
    pub(super) spacing: Spacing,
    /// The threads and instructions that later work on it may use.
    pub execution: Execution,
}

impl Drainage {
    /// Whether water passes a cell: it is on the grid, is not the sea, and is valid or an inner void.
    pub fn holds(&self, cell: Cell) -> bool {
        self.shape.contains(cell) && self.directions[self.shape.index(cell)] != OUTSIDE
    }

    /// The neighbour that a cell drains to, unless water ends there or does not pass it.
    ///
    /// # Panics
    /// If it is off the grid.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        let direction = self.directions[self.shape.index(cell)];
        (direction < END).then(|| self.shape.beside(cell, direction.into()))
    }

    /// The outlets and the sinks, row by row.
    pub fn ends(&self) -> impl Iterator<Item = Cell> {
        self.directions
            .iter()
            .enumerate()
            .filter(|&(_, &direction)| direction == END)
            .map(|(index, _)| self.shape.cell(index))
    }

    #[inline(always)]
    pub(super) fn next_index(&self, index: usize) -> Option<usize> {
        let direction = self.directions[index];
        (direction < END).then(|| self.shape.step(index, direction.into()))
    }

    /// A bit for each direction whose neighbour drains to a cell.
    #[inline(always)]
    pub(super) fn donors(&self, index: usize) -> u64 {
        let mut found = 0;
        self.shape.for_neighbours(self.shape.cell(index), Connectivity::Eight, |direction, next| {
            found |= u64::from(self.directions[next] == back(direction)) << direction;
        });
        found
    }
}
