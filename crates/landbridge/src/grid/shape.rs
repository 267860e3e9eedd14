//! The extent of a grid, and moving about within it.

use crate::{Cell, Connectivity, Error, MAX_CELLS, Result};

/// Steps in (row, column): sides first, then corners. Flipping the lowest bit of a position reverses the step.
pub(crate) const MOVES: [(isize, isize); 8] = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (-1, 1), (1, -1)];

/// The extent of a grid whose cells are stored row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub rows: usize,
    pub cols: usize,
    /// Whether the first column lies beside the last, as on a map of the whole world. There are then three or more.
    pub wraps: bool,
}

impl Shape {
    /// A shape with an edge on every side.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, wraps: false }
    }

    /// The shape, if it is small enough to analyse.
    pub fn checked(self) -> Result<Self> {
        if self.rows.max(1).saturating_mul(self.cols.max(1)) > MAX_CELLS {
            return Err(Error::TooLarge { rows: self.rows, cols: self.cols });
        }
        Ok(self)
    }

    pub fn len(self) -> usize {
        self.rows.saturating_mul(self.cols)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// The cell at an index. Indices fit in 32 bits, where division is faster.
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        let row = (index as u32 / self.cols as u32) as usize;
        Cell::new(row, index - row * self.cols)
    }

    /// The index one move away, which must be on the grid.
    #[inline(always)]
    pub fn step(self, index: usize, direction: usize) -> usize {
        if self.wraps { self.index(self.beside(self.cell(index), direction)) } else { self.offset(index, direction) }
    }

    /// [`Self::step`] for a move that does not cross the seam.
    #[inline(always)]
    pub fn offset(self, index: usize, direction: usize) -> usize {
        let (down, right) = MOVES[direction];
        index.wrapping_add_signed(down * self.cols as isize + right)
    }

    /// The cell one move away, which may be off the grid.
    #[inline(always)]
    pub fn beside(self, cell: Cell, direction: usize) -> Cell {
        let (down, right) = MOVES[direction];
        let col = match cell.col.wrapping_add_signed(right) {
            usize::MAX if self.wraps => self.cols - 1,
            col if self.wraps && col == self.cols => 0,
            col => col,
        };
        Cell::new(cell.row.wrapping_add_signed(down), col)
    }

    /// The fewest moves along a row that lead from one column to another.
    #[inline(always)]
    pub fn columns_between(self, from: usize, to: usize) -> usize {
        let apart = from.abs_diff(to);
        if self.wraps { apart.min(self.cols - apart) } else { apart }
    }

    /// Each move across the seam from the last column: its cell, its direction and the cell that it reaches.
    pub fn seam_moves(self, connectivity: Connectivity) -> impl Iterator<Item = (Cell, usize, Cell)> {
        let directions: &[usize] = if connectivity == Connectivity::Four { &[1] } else { &[1, 5, 6] };
        let cells = (0..if self.wraps { self.rows } else { 0 }).map(move |row| Cell::new(row, self.cols - 1));
        cells
            .flat_map(move |cell| {
                directions.iter().map(move |&direction| (cell, direction, self.beside(cell, direction)))
            })
            .filter(move |&(_, _, next)| self.contains(next))
    }

    /// Calls `visit` with the direction (a position in [`MOVES`]) and the index of each neighbour.
    #[inline(always)]
    pub fn for_neighbours(self, cell: Cell, connectivity: Connectivity, mut visit: impl FnMut(usize, usize)) {
        let index = self.index(cell);
        if cell.row > 0 && cell.col > 0 && cell.row + 1 < self.rows && cell.col + 1 < self.cols {
            for direction in 0..4 {
                visit(direction, self.offset(index, direction));
            }
            if connectivity == Connectivity::Eight {
                for direction in 4..8 {
                    visit(direction, self.offset(index, direction));
                }
            }
            return;
        }
        let count = if connectivity == Connectivity::Four { 4 } else { 8 };
        for direction in 0..count {
            let next = self.beside(cell, direction);
            if self.contains(next) {
                visit(direction, self.index(next));
            }
        }
    }

    /// Gives a row-major vector of this many cells its shape.
    pub fn array<T>(self, cells: Vec<T>) -> ndarray::Array2<T> {
        ndarray::Array2::from_shape_vec((self.rows, self.cols), cells).expect("one value for each cell")
    }
}
