//! The outline of a map's cell on a raster. Mostly that is its four corners, but not across a seam or a tear in the
//! raster's system, around a pole, or at the edge of the globe.

use landbridge::{Cell, try_push};
use landbridge_formats::Result;
use landbridge_geo::{Warp, Window};

use super::second::SecondRaster;

/// A cell that its corners do not show is cut down to parts of this side. Those that are still unclear are left out.
const SHORTEST_SIDE: f64 = 1.0 / 64.0;
/// The part of its extent by which an outline's centre may lie from the mean of its corners. At a tear it is a quarter.
const MOST_OFF_CENTRE: f64 = 0.15;

/// Four positions on the raster, in order.
pub type Corners = [[f64; 2]; 4];

/// A part of a cell of a tile.
pub struct Part {
    /// Counted in the tile.
    pub cell: Cell,
    pub corners: Corners,
    /// Its share of the cell, which is 0 if it is left out.
    pub share: f64,
}

/// Moves the corners of an outline that lies across the seam of a raster of `turn` columns to its far side, and tells
/// whether it did.
#[inline]
pub fn unwrap(corners: &mut Corners, turn: f64) -> bool {
    let is_across = corners.iter().any(|corner| (corner[1] - corners[0][1]).abs() > turn / 2.0);
    if is_across {
        corners.iter_mut().filter(|corner| corner[1] < turn / 2.0).for_each(|corner| corner[1] += turn);
    }
    is_across
}

pub struct Outlines<'a> {
    warp: &'a Warp,
    /// The raster's rows and columns.
    size: [f64; 2],
    /// Its columns, if it goes all round the world.
    pub turn: Option<f64>,
}

impl<'a> Outlines<'a> {
    pub fn on(second: &'a SecondRaster) -> Self {
        let raster = second.raster.georeference();
        let size = [raster.dim().0 as f64, raster.dim().1 as f64];
        Self { warp: &second.warp, size, turn: raster.wraps().then_some(size[1]) }
    }

    /// The parts of those cells of a tile that their corners do not show, in the order of the cells.
    pub fn parts_of_unclear_cells(&self, tile: Window, points: &[[f64; 2]]) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        let is_close =
            |point: &[f64; 2]| (0..2).all(|axis| (point[axis] - points[0][axis]).abs() < self.size[axis] / 8.0);
        if self.warp.is_upright() || points.iter().all(is_close) {
            return Ok(parts);
        }
        for cell in (0..tile.rows).flat_map(|row| (0..tile.cols).map(move |col| Cell::new(row, col))) {
            let corners = [(0, 0), (0, 1), (1, 1), (1, 0)]
                .map(|(down, right)| points[(cell.row + down) * (tile.cols + 1) + cell.col + right]);
            let top_left = [(tile.origin.row + cell.row) as f64, (tile.origin.col + cell.col) as f64];
            if !self.is_clear(corners, top_left, 1.0) {
                self.cut(cell, top_left, 1.0, &mut parts)?;
            }
        }
        Ok(parts)
    }

    fn cut(&self, cell: Cell, [top, left]: [f64; 2], side: f64, parts: &mut Vec<Part>) -> Result<()> {
        let half = side / 2.0;
        let points =
            [0.0, half, side].map(|down| [0.0, half, side].map(|right| self.warp.position([top + down, left + right])));
        for (row, col) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let corners = [points[row][col], points[row][col + 1], points[row + 1][col + 1], points[row + 1][col]];
            let top_left = [top + row as f64 * half, left + col as f64 * half];
            match self.is_clear(corners, top_left, half) {
                false if half > SHORTEST_SIDE => self.cut(cell, top_left, half, parts)?,
                is_clear => try_push(parts, Part { cell, corners, share: if is_clear { half * half } else { 0.0 } })?,
            }
        }
        Ok(())
    }

    /// Whether the corners show what a square of the map covers of the raster, which may be nothing.
    fn is_clear(&self, mut corners: Corners, [top, left]: [f64; 2], side: f64) -> bool {
        let off_the_globe = corners.iter().filter(|corner| corner[0].is_nan()).count();
        if off_the_globe > 0 {
            return off_the_globe == corners.len();
        }
        let is_across = self.turn.is_some_and(|turn| unwrap(&mut corners, turn));
        let ends = [0, 1].map(|axis| {
            [f64::min, f64::max].map(|choose| corners.iter().map(|corner| corner[axis]).fold(f64::NAN, choose))
        });
        let extent = ends.map(|[low, high]| high - low);
        if self.turn.is_some_and(|turn| extent[1] > turn / 4.0) {
            return false;
        }
        let is_small = (0..2).all(|axis| extent[axis] <= self.size[axis] / 2.0);
        if is_small || is_across || (0..2).any(|axis| ends[axis][1] <= 0.0 || ends[axis][0] >= self.size[axis]) {
            return true;
        }
        let centre = self.warp.position([top + side / 2.0, left + side / 2.0]);
        let off_centre =
            |axis: usize| (centre[axis] - corners.iter().map(|corner| corner[axis]).sum::<f64>() / 4.0).abs();
        (0..2).all(|axis| off_centre(axis) <= MOST_OFF_CENTRE * extent[0].max(extent[1]))
    }
}
