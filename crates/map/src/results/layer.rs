//! A grid of results.

use landbridge::{Values, View};
use ndarray::Array2;

/// An array that a result holds, or that was made when asked for.
#[derive(Debug)]
pub enum Cells<'a> {
    /// It lives as long as the result.
    Borrowed(View<'a>),
    /// It is the caller's.
    Owned(Values),
}

/// One value for each cell of the map, and what the values mean.
#[derive(Debug)]
#[non_exhaustive]
pub enum Layer<'a> {
    /// Numbers of regions, sources or groups, with 0 for none.
    Numbers(Cells<'a>),
    /// The IDs of sources, where some are 0 or less, and the number that stands for none.
    Ids(Cells<'a>, i64),
    /// Floats, with NaN for none.
    Measures(Cells<'a>),
    /// New stored values for the map's cells, with its units and its invalid cells.
    MapValues(Cells<'a>),
    /// Like [`MapValues`](Self::MapValues), but they are still the map's classes, and keep its colour table.
    MapClasses(Cells<'a>),
    /// Like [`MapValues`](Self::MapValues), but only the cells that are true in the mask have one.
    SomeMapValues(Cells<'a>, Array2<bool>),
}

impl Cells<'_> {
    /// Borrows the array.
    pub fn view(&self) -> View<'_> {
        match self {
            Self::Borrowed(view) => *view,
            Self::Owned(values) => values.view(),
        }
    }
}

impl<'a> Layer<'a> {
    /// The array, whatever it means.
    pub fn into_cells(self) -> Cells<'a> {
        match self {
            Self::Numbers(cells) | Self::Measures(cells) | Self::MapValues(cells) | Self::MapClasses(cells) => cells,
            Self::SomeMapValues(cells, _) | Self::Ids(cells, _) => cells,
        }
    }
}
