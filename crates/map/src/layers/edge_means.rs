//! The means of a finer raster under cells that lie askew on it, from their edges alone.
//!
//! By Green's theorem, the sum inside an outline is the integral along it of the running sums of the rows. Each edge serves
//! two cells, which makes this about three times as fast as finding every share.

use landbridge::try_filled;
use landbridge_formats::Result;

use super::overlap::signed_area;
use super::tiles::Tile;

/// Running sums lose the digits of small values beside larger ones than this.
const LARGEST_VALUE: f64 = 1e6;
/// The parts of a cell, and of the largest value, that are only rounding.
const ROUNDING: f64 = 1e-7;
const ROUNDING_OF_A_MEAN: f64 = 1e-12;

/// A sum of values, and the area of their cells.
type Sums = [f64; 2];

/// Writes the mean under each cell of a tile, and tells whether it could: the tile must lie on the raster, in one piece.
pub fn write_means(tile: &Tile, means: &mut [f64]) -> Result<bool> {
    let (least, greatest) = tile.values.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(least, greatest), &value| {
        (if value < least { value } else { least }, if value > greatest { value } else { greatest })
    });
    let largest = least.abs().max(greatest.abs());
    if tile.is_upright || largest > LARGEST_VALUE || !tile.is_in_one_piece_on_the_raster() {
        return Ok(false);
    }
    let (running, cols) = (RunningSums::new(tile)?, tile.window.cols);
    let mut tops = try_filled([0.0; 2], cols)?;
    for (top, ends) in tops.iter_mut().zip(tile.points.windows(2)) {
        *top = running.along(ends[0], ends[1]);
    }
    for (row, means) in means.chunks_mut(cols).enumerate() {
        let (upper, lower) = tile.points[row * (cols + 1)..].split_at(cols + 1);
        let mut left = running.along(upper[0], lower[0]);
        for (col, (mean, top)) in means.iter_mut().zip(&mut tops).enumerate() {
            let (right, bottom) =
                (running.along(upper[col + 1], lower[col + 1]), running.along(lower[col], lower[col + 1]));
            let [sum, area] = [0, 1].map(|part| (top[part] - bottom[part]) + (right[part] - left[part]));
            (left, *top) = (right, bottom);
            if area / signed_area([upper[col], upper[col + 1], lower[col + 1], lower[col]]) > ROUNDING {
                // Equal values have just that mean.
                let (found, middle) =
                    (sum / area, tile.value_at([0, 1].map(|axis| 0.5 * (upper[col][axis] + lower[col + 1][axis]))));
                *mean = if (found - middle).abs() <= ROUNDING_OF_A_MEAN * largest {
                    middle
                } else {
                    found.clamp(least, greatest)
                };
            }
        }
    }
    Ok(true)
}

/// For each row of the raster under a tile, the sums to the left of each cell and past the last.
struct RunningSums {
    sums: Vec<Sums>,
    width: usize,
    origin: [f64; 2],
}

impl RunningSums {
    fn new(tile: &Tile) -> Result<Self> {
        let (width, origin) = (tile.under.cols + 1, [tile.under.origin.row as f64, tile.under.origin.col as f64]);
        let mut sums = try_filled([0.0; 2], tile.under.rows * width)?;
        for (sums, values) in sums.chunks_mut(width).zip(tile.values.chunks(tile.under.cols)) {
            let mut so_far = [0.0; 2];
            for (sums, &value) in sums[1..].iter_mut().zip(values) {
                let terms = if value.is_nan() { [0.0; 2] } else { [value, 1.0] };
                so_far = [so_far[0] + terms[0], so_far[1] + terms[1]];
                *sums = so_far;
            }
        }
        Ok(Self { sums, width, origin })
    }

    /// The integral along an edge, by its height. Within one cell the running sums are linear.
    #[inline(always)]
    fn along(&self, from: [f64; 2], to: [f64; 2]) -> Sums {
        let (step, from) =
            ([0, 1].map(|axis| to[axis] - from[axis]), [0, 1].map(|axis| from[axis] - self.origin[axis]));
        let mut cell = from.map(|place| place as i64);
        // As shares of the edge: how far apart its crossings of rows and of columns are, and where the next ones lie.
        let apart = step.map(|step| (step.abs() + f64::MIN_POSITIVE).recip());
        let onward = step.map(|step| if step < 0.0 { -1 } else { 1 });
        let mut next =
            [0, 1].map(|axis| ((cell[axis] + i64::from(step[axis] >= 0.0)) as f64 - from[axis]).abs() * apart[axis]);
        let (mut total, mut done) = ([0.0; 2], 0.0);
        loop {
            let crosses_a_row = next[0] < next[1];
            let crossing = if crosses_a_row { next[0] } else { next[1] };
            let end = if crossing < 1.0 { crossing } else { 1.0 };
            let into_the_cell = from[1] + step[1] * 0.5 * (done + end) - cell[1] as f64;
            let sums = &self.sums[cell[0] as usize * self.width + cell[1] as usize..][..2];
            total = [0, 1].map(|part| {
                total[part] + (end - done) * (sums[0][part] + into_the_cell * (sums[1][part] - sums[0][part]))
            });
            if crossing >= 1.0 {
                return total.map(|total| total * step[0]);
            }
            done = end;
            if crosses_a_row {
                (cell[0], next[0]) = (cell[0] + onward[0], next[0] + apart[0]);
            } else {
                (cell[1], next[1]) = (cell[1] + onward[1], next[1] + apart[1]);
            }
        }
    }
}
