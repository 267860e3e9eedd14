//! A grid of results.

use landbridge::{Values, View};
use ndarray::Array2;

/// An array that a result holds, or that was made when asked for.
#[derive(Debug)]
pub enum GridCells<'a> {
    /// It lives as long as the result.
    Borrowed(View<'a>),
    /// It is the caller's.
    Owned(Values),
}

/// One value for each cell of the map, and what the values mean.
#[derive(Debug)]
pub enum OutputGrid<'a> {
    /// Numbers of regions, sources or groups, with 0 for none.
    Numbers(GridCells<'a>),
    /// The IDs of sources, where some are 0 or less, and the number that stands for none.
    Ids(GridCells<'a>, i64),
    /// True or false, which a file has as 1 and 0.
    Flags(Array2<bool>),
    /// Floats, with NaN for none.
    Measures(GridCells<'a>),
    /// New stored values for the map's cells, with its units and its invalid cells.
    MapValues(GridCells<'a>),
    /// Like [`MapValues`](Self::MapValues), but they are still the map's classes, and keep its colour table.
    MapClasses(GridCells<'a>),
    /// Like [`MapValues`](Self::MapValues), but only the cells that are true in the mask have one.
    SomeMapValues(GridCells<'a>, Array2<bool>),
}

impl GridCells<'_> {
    /// Borrows the array.
    pub fn view(&self) -> View<'_> {
        match self {
            Self::Borrowed(view) => *view,
            Self::Owned(values) => values.view(),
        }
    }
}

impl<'a> OutputGrid<'a> {
    /// The array, whatever it means.
    pub fn into_cells(self) -> GridCells<'a> {
        match self {
            Self::Numbers(cells) | Self::Measures(cells) | Self::MapValues(cells) | Self::MapClasses(cells) => cells,
            Self::Flags(flags) => GridCells::Owned(flags.into()),
            Self::SomeMapValues(cells, _) | Self::Ids(cells, _) => cells,
        }
    }
}
