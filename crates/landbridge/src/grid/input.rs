//! The input of every analysis: a borrowed array, and which of its cells are valid.

use std::ops::Range;

use ndarray::s;

use super::{Rows, Shape, View};
use crate::cells::{Element, KeyRange, KeySet, bits};
use crate::{Cell, Error, Execution, Number, Result, Selection, Task, ValueType, try_push, zeroed};

/// A borrowed 2-D array of any cell type and any strides. Nothing is copied.
///
/// A cell that is NaN, infinite, equal to the nodata value or masked is *invalid*:
/// it joins nothing and no path crosses it.
///
/// # Examples
/// ```
/// use landbridge::{Cell, Grid};
/// let heights = ndarray::array![[5, -9999], [7, 8]];
/// let grid = Grid::new(heights.view()).with_nodata(-9999);
/// assert_eq!(grid.get(Cell::new(1, 0)), Some(7.into()));
/// assert_eq!(grid.get(Cell::new(0, 1)), None);
/// ```
#[derive(Clone, Debug)]
pub struct Grid<'a> {
    pub(super) values: View<'a>,
    pub(super) valid_keys: KeySet,
    /// A grid whose invalid cells are masked in this one.
    pub(super) mask: Option<Box<Self>>,
    wraps: bool,
}

impl<'a> Grid<'a> {
    /// A grid in which every finite value is valid.
    pub fn new(values: impl Into<View<'a>>) -> Self {
        let values = values.into();
        Self { values, valid_keys: KeySet::new([values.value_type().keys()]), mask: None, wraps: false }
    }

    /// Makes the cells of one value invalid. It is rounded to a float grid's type;
    /// a value that an integer type cannot hold matches no cell.
    pub fn with_nodata(self, nodata: impl Into<Number>) -> Self {
        self.without(&Selection::new().value(nodata))
    }

    /// Makes the cells of the selected values invalid.
    pub fn without(mut self, values: &Selection) -> Self {
        self.valid_keys = self.valid_keys.without(&KeySet::selected(values, self.value_type()));
        self
    }

    /// Makes every cell invalid but those of the selected values.
    pub fn only(mut self, values: &Selection) -> Self {
        self.valid_keys = self.valid_keys.intersection(&KeySet::selected(values, self.value_type()));
        self
    }

    /// Makes the cells invalid where `valid` is false or 0. It replaces an earlier mask.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] unless the mask has the grid's shape.
    pub fn with_valid(mut self, valid: impl Into<View<'a>>) -> Result<Self> {
        let valid = valid.into();
        self.expect_shape("the validity mask", valid.dim())?;
        self.mask = Some(Box::new(Self::new(valid).with_nodata(0)));
        Ok(self)
    }

    /// Makes the first column lie beside the last, in every analysis, as on a map of the whole world. With fewer than
    /// three columns it already does. A [`Spacing`](crate::Spacing) for straight lines must go round the world too.
    pub fn with_seam(mut self, wraps: bool) -> Self {
        self.wraps = wraps && self.cols() >= 3;
        self
    }

    /// Whether the first column lies beside the last across a seam.
    pub fn wraps(&self) -> bool {
        self.wraps
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.values.dim().0
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.values.dim().1
    }

    /// The type of the cells.
    pub fn value_type(&self) -> ValueType {
        self.values.value_type()
    }

    /// The value of a cell, or `None` if it is invalid or off the grid.
    pub fn get(&self, cell: Cell) -> Option<Number> {
        self.key(cell).map(|key| self.value_type().number(key))
    }

    /// How many cells are valid.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn count_valid(&self) -> Result<usize> {
        let mut rows = Rows::new(self, Execution::default().instructions)?;
        let mut valid = zeroed(bits::words(self.cols()))?;
        let task = Task::unnamed();
        let mut pace = task.pace();
        let mut count = 0;
        for row in 0..self.rows() {
            rows.valid(row, &mut valid);
            count += bits::count(&valid);
            pace.advance(self.cols())?;
        }
        Ok(count)
    }

    /// The values, valid or not.
    pub(crate) fn view(&self) -> View<'a> {
        self.values
    }

    pub(crate) fn key(&self, cell: Cell) -> Option<u64> {
        let position = (cell.row, cell.col);
        let key = crate::each_type!(View, &self.values, array => array.get(position)?.key());
        let masked = self.mask.as_ref().is_some_and(|mask| mask.key(cell).is_none());
        if masked || !self.valid_keys.contains(key) {
            return None;
        }
        Some(key)
    }

    /// The key under each site.
    pub(crate) fn site_keys(&self, sites: &[Cell]) -> Result<Vec<u64>> {
        let key = |(site, &cell): (usize, &Cell)| match self.key(cell) {
            Some(key) => Ok(key),
            None if self.shape().contains(cell) => Err(Error::SiteOnInvalidCell { site, cell }),
            None => Err(Error::SiteOffGrid { site, cell }),
        };
        let mut keys = Vec::new();
        for site in sites.iter().enumerate() {
            try_push(&mut keys, key(site)?)?;
        }
        Ok(keys)
    }

    pub(crate) fn shape(&self) -> Shape {
        Shape { rows: self.rows(), cols: self.cols(), wraps: self.wraps }
    }

    /// The shape, if the grid is small enough to analyse.
    pub(crate) fn checked_shape(&self) -> Result<Shape> {
        self.shape().checked()
    }

    pub(crate) fn expect_shape(&self, what: &'static str, found: (usize, usize)) -> Result<()> {
        let expected = self.values.dim();
        if found != expected {
            return Err(Error::ShapeMismatch { what, found, expected });
        }
        Ok(())
    }

    pub(crate) fn within(mut self, keys: KeyRange) -> Self {
        self.valid_keys = self.valid_keys.intersection(&KeySet::new([keys]));
        self
    }

    pub(crate) fn of_rows(&self, rows: Range<usize>) -> Self {
        Self {
            values: crate::each_type!(View, self.values, array => array.slice_move(s![rows.clone(), ..]).into()),
            valid_keys: self.valid_keys.clone(),
            mask: self.mask.as_ref().map(|mask| Box::new(mask.of_rows(rows))),
            wraps: self.wraps,
        }
    }

    /// The same rule of validity on other values, of the same type and shape.
    pub(crate) fn with_values(self, values: View<'a>) -> Self {
        Self { values, ..self }
    }

    pub(crate) fn transposed(mut self) -> Self {
        self.values = self.values.transposed();
        self.mask = self.mask.map(|mask| Box::new(mask.transposed()));
        self
    }
}
