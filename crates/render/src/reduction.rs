//! A large grid made small enough to show, by letting one cell stand for each square block.

use landbridge::{Cell, Grid};
use ndarray::Array2;

/// Square blocks of cells, counted from the top left. Those at the bottom and right edges may be cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reduction {
    /// The side of a block in cells: 1 if the grid is not reduced.
    pub factor: usize,
    /// The number of rows of blocks.
    pub rows: usize,
    /// The number of columns of blocks.
    pub cols: usize,
    full_shape: (usize, usize),
}

impl Reduction {
    /// The least reduction that leaves no more than `longest_side` blocks along either side.
    pub fn to_fit(rows: usize, cols: usize, longest_side: usize) -> Self {
        let factor = rows.max(cols).div_ceil(longest_side).max(1);
        Self { factor, rows: rows.div_ceil(factor), cols: cols.div_ceil(factor), full_shape: (rows, cols) }
    }

    /// The number of rows and of columns of blocks.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// The block that holds a cell.
    pub fn reduced(&self, cell: Cell) -> Cell {
        Cell::new(cell.row / self.factor, cell.col / self.factor)
    }

    /// The cell that stands for a block: its middle one, or the nearest to that on the grid.
    pub fn representative(&self, block: Cell) -> Cell {
        let middle = |index: usize, count: usize| (index * self.factor + self.factor / 2).min(count - 1);
        Cell::new(middle(block.row, self.full_shape.0), middle(block.col, self.full_shape.1))
    }

    /// What `value_at` gives for each block's representative.
    pub fn sample_with<T>(&self, mut value_at: impl FnMut(Cell) -> T) -> Array2<T> {
        Array2::from_shape_fn(self.shape(), |(row, col)| value_at(self.representative(Cell::new(row, col))))
    }

    /// The stored value of each block's representative, or NaN where that is invalid.
    pub fn sample_grid(&self, grid: &Grid) -> Array2<f64> {
        self.sample_with(|cell| grid.get(cell).map_or(f64::NAN, |value| value.to_f64()))
    }

    /// The element of each block's representative.
    pub fn sample<T: Copy>(&self, array: &Array2<T>) -> Array2<T> {
        self.sample_with(|cell| array[(cell.row, cell.col)])
    }

    /// Whether any cell of each block is set, which keeps the thin lines that sampling would break.
    pub fn any(&self, cells: &Array2<bool>) -> Array2<bool> {
        let mut blocks = Array2::from_elem(self.shape(), false);
        for ((row, col), _) in cells.indexed_iter().filter(|(_, is_set)| **is_set) {
            blocks[(row / self.factor, col / self.factor)] = true;
        }
        blocks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_block_holds_its_representative() {
        let reduction = Reduction::to_fit(10, 1, 4);
        assert_eq!((reduction.factor, reduction.shape()), (3, (4, 1)));
        for block in (0..4).map(|row| Cell::new(row, 0)) {
            assert_eq!(reduction.reduced(reduction.representative(block)), block);
        }
        assert_eq!(reduction.sample_with(|cell| cell.row), ndarray::array![[1], [4], [7], [9]]);
    }
}
