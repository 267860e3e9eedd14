//! What holds the cells of a map, going through them, and making new grids.

use std::fmt::Debug;

use landbridge::{Cell, Grid, Number, Values, View};
use landbridge_formats::Result;
use ndarray::{Array2, ArrayView2, ShapeBuilder};

/// What holds the cells of a map. The Python bindings lend NumPy's arrays through it.
pub trait Cells: Debug + Send + Sync {
    /// The stored numbers, invalid ones too.
    fn values(&self) -> View<'_>;

    /// False or 0 where a cell is masked.
    fn mask(&self) -> Option<View<'_>> {
        None
    }
}

#[derive(Debug)]
pub struct OwnCells {
    pub values: Values,
    pub mask: Option<Array2<bool>>,
}

impl Cells for OwnCells {
    fn values(&self) -> View<'_> {
        self.values.view()
    }

    fn mask(&self) -> Option<View<'_>> {
        self.mask.as_ref().map(|mask| mask.view().into())
    }
}

/// So many rows and columns of zeros, which take no memory.
#[derive(Debug)]
pub struct Zeros(pub (usize, usize));

impl Cells for Zeros {
    fn values(&self) -> View<'_> {
        ArrayView2::from_shape(self.0.strides((0, 0)), &[0_u8]).expect("a side is below 2³¹").into()
    }
}

/// The valid cells and their stored values, row by row. It is slow for each cell, so it suits a search that ends early.
pub fn valid_cells(grid: &Grid) -> impl Iterator<Item = (Cell, Number)> {
    let cells = (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Cell::new(row, col)));
    cells.filter_map(|cell| Some((cell, grid.get(cell)?)))
}

pub fn validity(grid: &Grid) -> Result<Array2<bool>> {
    map_cells(grid, |value| !value.is_nan())
}

/// `convert` of each cell, which is given NaN for the invalid ones.
pub fn map_cells<T: bytemuck::Zeroable>(grid: &Grid, convert: impl Fn(f64) -> T) -> Result<Array2<T>> {
    let mut converted = zeros((grid.rows(), grid.cols()))?;
    grid.for_each_row(|row, values| -> Result<()> {
        for (cell, &value) in converted.row_mut(row).iter_mut().zip(values) {
            *cell = convert(value);
        }
        Ok(())
    })?;
    Ok(converted)
}

/// Like `Array2::zeros`, but running out of memory is an error.
pub fn zeros<T: bytemuck::Zeroable>((rows, cols): (usize, usize)) -> Result<Array2<T>> {
    let cells = landbridge::zeroed(rows * cols)?;
    Ok(Array2::from_shape_vec((rows, cols), cells).expect("one value for each cell"))
}
