//! The cells of a mosaic, onto which its tiles are copied one at a time.

use landbridge::{Cell, Grid, Number, Task, ValueType, Values, View, each_type};
use landbridge_geo::Window;
use ndarray::{Array2, ArrayView2, s};

use crate::memory::empty_mask;
use crate::{Result, cells};

/// The most tiles in one map.
pub const MAX_TILES: usize = 100_000;

/// Cells of a mosaic or of a tile. Unlike a window, it may start before the first row or column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rectangle {
    pub top: i64,
    pub left: i64,
    pub rows: i64,
    pub cols: i64,
}

impl Rectangle {
    /// No side or offset is greater, so sums of a few cannot overflow.
    pub const MAX_SIDE: i64 = 1 << 40;

    pub fn of_size((rows, cols): (usize, usize)) -> Self {
        let side = |len: usize| (len as u64).min(Self::MAX_SIDE as u64) as i64;
        Self { top: 0, left: 0, rows: side(rows), cols: side(cols) }
    }

    pub fn of_window(window: Window) -> Self {
        Self::of_size(window.dim()).moved(window.origin.row as i64, window.origin.col as i64)
    }

    pub fn moved(self, down: i64, right: i64) -> Self {
        Self { top: self.top + down, left: self.left + right, ..self }
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let top = self.top.max(other.top);
        let left = self.left.max(other.left);
        let rows = (self.top + self.rows).min(other.top + other.rows) - top;
        let cols = (self.left + self.cols).min(other.left + other.cols) - left;
        if rows > 0 && cols > 0 { Some(Self { top, left, rows, cols }) } else { None }
    }

    /// These cells, counted from the corner of a rectangle that holds them.
    pub fn within(self, outer: Self) -> Window {
        let origin = Cell::new((self.top - outer.top) as usize, (self.left - outer.left) as usize);
        Window { origin, rows: self.rows as usize, cols: self.cols as usize }
    }
}

pub(super) struct Canvas {
    pub values: Values,
    /// Where a cell has been copied. It is left out while the background, as the nodata value, tells that.
    pub painted: Option<Array2<bool>>,
}

impl Canvas {
    /// Cells that all hold `background`, or else zero.
    pub fn new(value_type: ValueType, dim: (usize, usize), background: Option<Number>) -> Result<Self> {
        let mut values = cells::from_bytes(value_type, dim, |_| Ok(()))?;
        if let Some(background) = background {
            let task = Task::unnamed();
            each_type!(Values, &mut values, array => {
                for mut row in array.outer_iter_mut() {
                    row.fill(Stored::nearest(background));
                    task.advance(0)?;
                }
            });
        }
        Ok(Self { values, painted: None })
    }

    pub fn value_type(&self) -> ValueType {
        self.values.view().value_type()
    }

    /// Copies a tile to `place`: the cells that are `chosen`, or else all of them.
    pub fn paint(&mut self, place: Window, tile: View<'_>, chosen: Option<&Array2<bool>>) -> Result<()> {
        each_type!(Values, &mut self.values, array => copy(array, place, tile, chosen))?;
        self.mark(place, chosen);
        Ok(())
    }

    /// Counts cells as painted, whatever they hold.
    pub fn mark(&mut self, place: Window, chosen: Option<&Array2<bool>>) {
        let Some(painted) = &mut self.painted else { return };
        let mut part = painted.slice_mut(s![place.row_range(), place.col_range()]);
        match chosen {
            Some(chosen) => part.zip_mut_with(chosen, |painted, &is_chosen| *painted |= is_chosen),
            None => part.fill(true),
        }
    }

    /// Gives the cells a type that holds all that theirs does.
    pub fn widen(&mut self, value_type: ValueType) -> Result<()> {
        let (rows, cols) = self.values.view().dim();
        let mut wider = Self::new(value_type, (rows, cols), None)?;
        wider.paint(Window { origin: Cell::default(), rows, cols }, self.values.view(), None)?;
        self.values = wider.values;
        Ok(())
    }

    /// The values, and their mask unless every cell is painted.
    pub fn finish(self) -> (Values, Option<Array2<bool>>) {
        (self.values, self.painted.filter(|painted| painted.iter().any(|&is_painted| !is_painted)))
    }
}

/// Whether each cell is valid.
pub(super) fn validity(grid: &Grid<'_>) -> Result<Array2<bool>> {
    let mut valid = empty_mask((grid.rows(), grid.cols()))?;
    grid.for_each_row(|row, floats| -> Result<()> {
        for (cell, float) in valid.row_mut(row).iter_mut().zip(floats) {
            *cell = !float.is_nan();
        }
        Ok(())
    })?;
    Ok(valid)
}

fn copy<T: Stored>(canvas: &mut Array2<T>, place: Window, tile: View<'_>, chosen: Option<&Array2<bool>>) -> Result<()> {
    let task = Task::unnamed();
    let mut part = canvas.slice_mut(s![place.row_range(), place.col_range()]);
    for (row, mut line) in part.outer_iter_mut().enumerate() {
        match (T::array_in(tile), chosen) {
            (Some(same), None) => line.assign(&same.row(row)),
            (Some(same), Some(chosen)) => {
                for ((cell, &value), &is_chosen) in line.iter_mut().zip(same.row(row)).zip(chosen.row(row)) {
                    if is_chosen {
                        *cell = value;
                    }
                }
            }
            (None, _) => {
                for (col, cell) in line.iter_mut().enumerate() {
                    if chosen.is_none_or(|chosen| chosen[[row, col]]) {
                        *cell = T::nearest(tile.get(row, col).expect("the tile has the size of its place"));
                    }
                }
            }
        }
        task.advance(0)?;
    }
    Ok(())
}

/// A type of cell.
trait Stored: Copy {
    /// A number that this type holds, or for floats the nearest that it does.
    fn nearest(number: Number) -> Self;

    /// The array, if its cells are of this type.
    fn array_in(view: View<'_>) -> Option<ArrayView2<'_, Self>>;
}

macro_rules! stored {
    ($($variant:ident $cell:ty),*) => {$(
        impl Stored for $cell {
            fn nearest(number: Number) -> Self {
                match number {
                    Number::Int(whole) => whole as Self,
                    _ => number.to_f64() as Self,
                }
            }

            fn array_in(view: View<'_>) -> Option<ArrayView2<'_, Self>> {
                if let View::$variant(array) = view { Some(array) } else { None }
            }
        }
    )*};
}
stored!(U8 u8, I8 i8, U16 u16, I16 i16, U32 u32, I32 i32, U64 u64, I64 i64, F32 f32, F64 f64);

impl Stored for bool {
    fn nearest(number: Number) -> Self {
        number.to_f64() != 0.0
    }

    fn array_in(view: View<'_>) -> Option<ArrayView2<'_, Self>> {
        if let View::Bool(array) = view { Some(array) } else { None }
    }
}
