//! Going over a map tile by tile, with the cells of a second raster that lie under each. Few of those are held at a time.

use std::ops::Range;

use landbridge::{Cell, Task, try_filled};
use landbridge_formats::Result;
use landbridge_geo::{EDGE, Window};
use ndarray::Array2;
use rayon::prelude::*;

use super::outlines::{Corners, Outlines, Part, unwrap};
use super::overlap::{Shares, in_rectangle, signed_area};
use super::second::SecondRaster;
use crate::cells::map_cells;
use crate::map::Map;

/// A tile's points, and the raster's cells under it, fit in a processor's cache.
pub const LONGEST_SIDE: usize = 128;
/// How many of the raster's cells are read at a time, where memory is not short.
pub const CELLS_AT_A_TIME: usize = 1 << 23;
const TILES_A_THREAD: usize = 8;

/// The points of each cell of the map that are found on the raster.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Points {
    Centres,
    Corners,
}

/// One pass over some cells of a map. It runs on rayon's current pool.
pub struct Pass<'a> {
    pub second: &'a SecondRaster,
    pub points: Points,
    pub cells_at_a_time: usize,
    /// Tiles for which it is false are passed over.
    pub is_wanted: &'a (dyn Fn(Window) -> bool + Sync),
}

impl Pass<'_> {
    /// Does `work` on each tile, and hands the outcomes to `take` in an order that does not depend on the threads.
    pub fn run<T: Send>(
        &self,
        part: Window,
        work: impl Fn(Tile) -> Result<T> + Sync,
        mut take: impl FnMut(Window, T) -> Result<()>,
    ) -> Result<()> {
        let fitting = LONGEST_SIDE as f64 * 2.0 / self.second.warp.cells_in_a_cell().sqrt();
        let side = 1 << (fitting as usize).clamp(1, LONGEST_SIDE).ilog2();
        let task = Task::begin("reading a layer", part.len() as u64);
        let mut waiting = vec![part];
        while let Some(stage) = waiting.pop() {
            let under = self.second.around(stage, 3.0);
            if let Some([first, second]) = halves(stage, side).filter(|_| under.len() > self.cells_at_a_time) {
                waiting.extend([second, first]);
                continue;
            }
            let mut tiles = tiles(stage, side).filter(|&tile| (self.is_wanted)(tile)).peekable();
            let is_worth_reading = tiles.peek().is_some() && !under.is_empty() && !self.second.is_in_memory();
            let held = is_worth_reading.then(|| self.second.read(under)).transpose()?.map(|cells| (under, cells));
            let mut done = 0;
            while tiles.peek().is_some() {
                let batch: Vec<Window> = tiles.by_ref().take(TILES_A_THREAD * rayon::current_num_threads()).collect();
                let outcomes: Vec<Result<T>> =
                    batch.par_iter().map(|&tile| work(self.tile(tile, side, held.as_ref())?)).collect();
                for (tile, outcome) in batch.into_iter().zip(outcomes) {
                    take(tile, outcome?)?;
                    task.advance(tile.len() as u64)?;
                    done += tile.len();
                }
            }
            task.advance((stage.len() - done) as u64)?;
        }
        Ok(())
    }

    fn tile(&self, window: Window, side: usize, held: Option<&(Window, Map)>) -> Result<Tile> {
        let (warp, raster) = (&self.second.warp, self.second.raster.georeference());
        let points = points_of(self.second, window, side, self.points)?;
        let outlines = Outlines::on(self.second);
        let parts =
            if self.points == Points::Corners { outlines.parts_of_unclear_cells(window, &points)? } else { Vec::new() };
        let under = raster.cells_around(points.iter().copied().chain(parts.iter().flat_map(|part| part.corners)), 1.0);
        let cells = match held {
            _ if under.is_empty() => None,
            Some((read, cells)) if under.within(*read) == under => Some(cells.cut_to(under.counted_from(*read))),
            _ => Some(self.second.read(under)?),
        };
        let values = cells.map(|cells| map_cells(&cells.grid(), |value| value)).transpose()?;
        let (under, values) = values.map_or((Window::whole((0, 0)), Array2::zeros((0, 0))), |values| (under, values));
        Ok(Tile {
            window,
            points,
            under,
            values: values.into_raw_vec_and_offset().0,
            is_upright: warp.is_upright(),
            turn: outlines.turn,
            parts,
        })
    }
}

/// The positions on the raster of the points of a window that lies in one tile, row by row.
pub fn points_of(second: &SecondRaster, window: Window, side: usize, points: Points) -> Result<Vec<[f64; 2]>> {
    let (lattice, shift) = match points {
        Points::Centres => (window, 0.5),
        Points::Corners => (Window { rows: window.rows + 1, cols: window.cols + 1, ..window }, 0.0),
    };
    let mut positions = try_filled([0.0; 2], lattice.len())?;
    let corner = Cell::new(window.origin.row / side * side, window.origin.col / side * side);
    second.warp.fill(corner, side, lattice, shift, &mut positions);
    let raster = second.raster.georeference();
    if points == Points::Centres && raster.wraps() {
        // The last edge is the first.
        let cols = raster.dim().1 as f64;
        positions.iter_mut().filter(|[_, col]| col + EDGE >= cols).for_each(|[_, col]| *col = (*col - cols).max(0.0));
    }
    Ok(positions)
}

/// The tiles are the map's, whatever the part, so that a cell lies in the same place however the work is cut.
pub fn tiles(part: Window, side: usize) -> impl Iterator<Item = Window> {
    let starts = move |cells: Range<usize>| (cells.start / side * side..cells.end).step_by(side);
    let of_row = move |top| starts(part.col_range()).map(move |left| Window::of(top..top + side, left..left + side));
    starts(part.row_range()).flat_map(of_row).map(move |tile| tile.within(part))
}

/// Cuts between tiles, and keeps whole rows if it can, since files store those together.
fn halves(part: Window, side: usize) -> Option<[Window; 2]> {
    let cut = |cells: Range<usize>| {
        let middle = (cells.start / side + cells.end.div_ceil(side)) / 2 * side;
        (middle > cells.start).then_some([cells.start..middle, middle..cells.end])
    };
    let by_rows = cut(part.row_range()).map(|halves| halves.map(|rows| Window::of(rows, part.col_range())));
    by_rows.or_else(|| Some(cut(part.col_range())?.map(|cols| Window::of(part.row_range(), cols))))
}

/// Some cells of the map, and the raster's cells under them.
pub struct Tile {
    pub window: Window,
    /// Row by row.
    pub points: Vec<[f64; 2]>,
    pub under: Window,
    /// The stored values of `under`, row by row, with NaN for the invalid ones.
    pub values: Vec<f64>,
    pub is_upright: bool,
    /// The columns in a turn of the world, if the raster goes all round it.
    turn: Option<f64>,
    /// Of the cells whose corners do not show them, in order.
    parts: Vec<Part>,
}

impl Tile {
    /// The value of a cell of `under`.
    #[inline]
    pub fn value(&self, cell: Cell) -> f64 {
        self.values[(cell.row - self.under.origin.row) * self.under.cols + (cell.col - self.under.origin.col)]
    }

    /// The value at a position, or NaN off the raster. An edge belongs to the cell with the higher index.
    #[inline]
    pub fn value_at(&self, [row, col]: [f64; 2]) -> f64 {
        let Window { origin, rows, cols } = self.under;
        let (row, col) = (row + EDGE - origin.row as i64 as f64, col + EDGE - origin.col as i64 as f64);
        let is_held = row >= 0.0 && col >= 0.0 && row < rows as i64 as f64 && col < cols as i64 as f64;
        if is_held { self.values[row as i64 as usize * cols + col as i64 as usize] } else { f64::NAN }
    }

    /// Whether every point lies well within `under`, and none across a seam from the next.
    pub fn is_in_one_piece_on_the_raster(&self) -> bool {
        let inner = |cells: Range<usize>| cells.start as f64 + 0.5..cells.end as f64 - 0.5;
        let (rows, cols) = (inner(self.under.row_range()), inner(self.under.col_range()));
        self.parts.is_empty()
            && self.turn.is_none_or(|turn| self.under.cols as f64 <= turn / 2.0)
            && self.points.iter().all(|[row, col]| rows.contains(row) && cols.contains(col))
    }

    /// The corners of some cells of one of the tile's rows, in order. Only an upright tile may be asked for several.
    #[inline]
    fn corners(&self, row: usize, cols: Range<usize>) -> Corners {
        let corner = |row: usize, col: usize| self.points[row * (self.window.cols + 1) + col];
        [corner(row, cols.start), corner(row, cols.end), corner(row + 1, cols.end), corner(row + 1, cols.start)]
    }

    /// Visits the raster's cells that those cells overlap, with the share of each that they hold, and the share of them
    /// that this is.
    #[inline]
    pub fn overlaps(
        &self,
        row: usize,
        cols: Range<usize>,
        shares: &mut Shares,
        mut visit: impl FnMut(Cell, f64, f64),
    ) -> Result<()> {
        let first = self.parts.partition_point(|part| (part.cell.row, part.cell.col) < (row, cols.start));
        let mut parts = self.parts[first..].iter().take_while(|part| part.cell == Cell::new(row, cols.start));
        if parts.clone().next().is_none() {
            return self.overlaps_of(self.corners(row, cols), 1.0, shares, visit);
        }
        let visit: &mut dyn FnMut(Cell, f64, f64) = &mut visit;
        parts.try_for_each(|part| self.overlaps_of(part.corners, part.share, shares, &mut *visit))
    }

    /// The same for an outline that is this share of those cells.
    #[inline]
    fn overlaps_of(
        &self,
        mut corners: Corners,
        share: f64,
        shares: &mut Shares,
        mut visit: impl FnMut(Cell, f64, f64),
    ) -> Result<()> {
        let crossed_turn = self.turn.filter(|&turn| !self.is_upright && unwrap(&mut corners, turn));
        let in_a_cell = share / signed_area(corners).abs();
        if !in_a_cell.is_normal() {
            return Ok(());
        }
        let mut visit = |cell, share| visit(cell, share, share * in_a_cell);
        if self.is_upright {
            in_rectangle([corners[0], corners[2]], self.under, visit);
            return Ok(());
        }
        if let Some(turn) = crossed_turn {
            shares.in_quadrilateral(corners.map(|[row, col]| [row, col - turn]), self.under, &mut visit)?;
        }
        shares.in_quadrilateral(corners, self.under, visit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_and_tiles_hold_each_cell_once() {
        let part = Window::of(3..9, 5..21);
        assert_eq!(tiles(part, 4).map(Window::len).sum::<usize>(), part.len());
        assert_eq!(halves(part, 4), Some([Window::of(3..4, 5..21), Window::of(4..9, 5..21)]));
        assert_eq!(halves(Window::of(4..8, 5..21), 4), Some([Window::of(4..8, 5..12), Window::of(4..8, 12..21)]));
        assert_eq!(halves(Window::of(5..8, 9..11), 4), None);
    }
}
