//! What holds the cells of a map, going through them, and making new grids.

use std::fmt::Debug;
use std::sync::Arc;

use landbridge::{Cell, Grid, Number, Values, View, each_type};
use landbridge_formats::Result;
use landbridge_geo::Window;
use ndarray::{Array2, ArrayView2, ShapeBuilder, s};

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

impl Cells for Array2<bool> {
    fn values(&self) -> View<'_> {
        self.view().into()
    }
}

/// A window of other cells, perhaps with a mask of its own in place of theirs.
#[derive(Debug)]
pub struct PartOfCells {
    pub whole: Arc<dyn Cells>,
    pub window: Window,
    pub mask: Option<Arc<Array2<bool>>>,
}

impl PartOfCells {
    fn cut<'a>(&self, whole: View<'a>) -> View<'a> {
        each_type!(View, whole, array => array.slice_move(s![self.window.row_range(), self.window.col_range()]).into())
    }
}

impl Cells for PartOfCells {
    fn values(&self) -> View<'_> {
        self.cut(self.whole.values())
    }

    fn mask(&self) -> Option<View<'_>> {
        self.mask.as_ref().map(|mask| mask.view().into()).or_else(|| Some(self.cut(self.whole.mask()?)))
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

/// Like `mapv`, but running out of memory is an error.
pub fn converted<From: Copy, To: bytemuck::Zeroable>(
    array: ArrayView2<From>,
    convert: impl Fn(From) -> To,
) -> Result<Array2<To>> {
    let mut cells = zeros(array.dim())?;
    cells.zip_mut_with(&array, |cell, &value| *cell = convert(value));
    Ok(cells)
}

/// Likewise for `to_owned`.
pub fn copied<T: bytemuck::Zeroable + Copy>(array: ArrayView2<T>) -> Result<Array2<T>> {
    converted(array, |value| value)
}
