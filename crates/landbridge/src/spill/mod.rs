//! Keeping grids and lists that do not fit in memory in temporary storage.

mod grid;
mod paged;
mod store;
mod tiled;

pub use grid::{GridPiece, SpilledGrid};
pub(crate) use paged::Paged;
pub use store::Spill;
pub(crate) use store::Store;
pub(crate) use tiled::Tiled;

use std::io;
use std::ops::Range;

use crate::grid::Shape;
use crate::{Result, try_collect};

/// Some rows and some columns.
pub(crate) type Extent = [Range<usize>; 2];

/// The memory and the storage that an analysis of a [`SpilledGrid`] may use. Its result is the same for every choice.
#[derive(Clone, Copy, Debug)]
pub struct Workspace {
    /// The most memory. A result takes at most half of that while it is read.
    pub bytes: usize,
    /// Makes more storage, such as an empty temporary file.
    pub new_spill: fn() -> io::Result<Box<dyn Spill>>,
    /// The most rows or columns in a strip, a tile or a page. Tests cap it, so that small grids are cut too.
    pub max_side: usize,
}

/// The most that joining tiles holds for a cell on the border of one.
const BYTES_A_BORDER_CELL: usize = 96;
/// More cells than this at a time are no faster.
const ENOUGH_CELLS: usize = 1 << 23;

impl Workspace {
    /// The most that any analysis holds for a cell of a strip or a tile.
    const BYTES_A_CELL: usize = 64;

    /// Whether it holds a few rows of a grid of this many rows and columns.
    pub fn suits_strips_of(&self, (_, cols): (usize, usize)) -> bool {
        4 * cols * Self::BYTES_A_CELL <= self.bytes / 2
    }

    /// Whether it holds the borders of all tiles too. No tile is held while they are joined.
    pub fn suits_tiles_of(&self, (rows, cols): (usize, usize)) -> bool {
        let [high, wide] = self.tile_sides(Shape::new(rows, cols));
        let borders = 2 * (rows * cols.div_ceil(wide) + cols * rows.div_ceil(high));
        self.suits_strips_of((rows, cols)) && borders <= self.bytes / 4 * 3 / BYTES_A_BORDER_CELL
    }

    /// New storage.
    ///
    /// # Errors
    /// [`Error::Spill`](crate::Error::Spill).
    pub fn spill(&self) -> Result<Box<dyn Spill>> {
        (self.new_spill)().map_err(store::failed)
    }

    pub(crate) fn store(&self) -> Result<Store> {
        self.spill().map(Store::new)
    }

    /// The same with so many hundredths of the memory.
    pub(crate) fn share(&self, percent: usize) -> Self {
        Self { bytes: self.bytes / 100 * percent, ..*self }
    }

    /// How many cells half of the memory holds.
    pub(crate) fn cells_at_a_time(&self) -> usize {
        (self.bytes / 2 / Self::BYTES_A_CELL).max(1)
    }

    /// Strips of rows that take half of the memory.
    pub(crate) fn strips(&self, shape: Shape) -> impl DoubleEndedIterator<Item = Range<usize>> + use<> {
        let rows = self.cells_at_a_time().min(ENOUGH_CELLS) / shape.cols.max(1);
        pieces(shape.rows, rows.min(self.max_side).max(1))
    }

    /// Tiles that take half of the memory, row by row, and how many make a row. Squares have the shortest borders.
    pub(crate) fn tiles(&self, shape: Shape) -> Result<(Vec<Extent>, usize)> {
        let [high, wide] = self.tile_sides(shape);
        let in_row = move |rows: Range<usize>| pieces(shape.cols, wide).map(move |cols| [rows.clone(), cols]);
        Ok((try_collect(pieces(shape.rows, high).flat_map(in_row))?, shape.cols.div_ceil(wide)))
    }

    fn tile_sides(&self, shape: Shape) -> [usize; 2] {
        let cells = self.cells_at_a_time();
        let wide = cells.isqrt().max(cells / shape.rows.max(1)).min(shape.cols).max(1);
        [cells / wide, wide].map(|side| side.min(self.max_side).max(1))
    }
}

fn pieces(count: usize, len: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    (0..count.div_ceil(len)).map(move |piece| piece * len..count.min((piece + 1) * len))
}
