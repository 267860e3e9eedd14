//! A lower bound on the length that is left to walk, which steers the search for a route.

use crate::grid::{MoveLengths, Shape};
use crate::landscape::squared_distance;
use crate::{Cell, Connectivity, Result, Spacing, try_collect};

pub(super) struct Remaining {
    /// The least length of a move along a row, along a column and diagonally.
    across: f64,
    down: f64,
    diagonal: f64,
    /// Toward a pole the moves grow short, and bound little. On the globe, the chord bounds it too.
    globe: Option<Globe>,
    shape: Shape,
}

struct Globe {
    /// Each row's distance from the axis and from the equator's plane, in metres.
    rows: Vec<[f64; 2]>,
    /// The cosine and the sine of each column's longitude.
    cols: Vec<[f64; 2]>,
}

impl Remaining {
    pub fn new(moves: &MoveLengths, connectivity: Connectivity, spacing: &Spacing, shape: Shape) -> Result<Self> {
        let (across, down) = (moves.limits(0..2).0, moves.limits(2..4).0);
        let mut diagonal = across + down;
        if connectivity == Connectivity::Eight {
            diagonal = diagonal.min(moves.limits(4..8).0);
        }
        let mut globe = None;
        // Where the moves are much alike, the chord is seldom the better bound and not worth its time.
        if let Spacing::Globe { longitude_step, .. } = *spacing
            && across < 0.9 * moves.limits(0..2).1
        {
            let metres = 1.0 / spacing.between_positions(1.0);
            let of_row = |row| spacing.position(Cell::new(row, 0)).map(|part| part * metres);
            let of_col = |col| libm::sincos((col as f64 * longitude_step).to_radians());
            globe = Some(Globe {
                rows: try_collect((0..shape.rows).map(of_row).map(|[radius, _, north]| [radius, north]))?,
                cols: try_collect((0..shape.cols).map(of_col).map(|(sine, cosine)| [cosine, sine]))?,
            });
        }
        // Two diagonal moves can stand in for two straight ones.
        Ok(Self { across: across.min(diagonal), down: down.min(diagonal), diagonal, globe, shape })
    }

    /// On upright cells of one size this is exact, if nothing is in the way.
    #[inline(always)]
    pub fn between(&self, from: Cell, to: Cell) -> f64 {
        let (rows, cols) = (from.row.abs_diff(to.row) as u32, self.shape.columns_between(from.col, to.col) as u32);
        let both = rows.min(cols);
        let by_moves =
            f64::from(both) * self.diagonal + f64::from(rows - both) * self.down + f64::from(cols - both) * self.across;
        let Some(globe) = &self.globe else { return by_moves };
        let [from, to] = [from, to].map(|cell| {
            let ([radius, north], [cosine, sine]) = (globe.rows[cell.row], globe.cols[cell.col]);
            [radius * cosine, radius * sine, north]
        });
        by_moves.max(squared_distance(from, to).sqrt())
    }
}
