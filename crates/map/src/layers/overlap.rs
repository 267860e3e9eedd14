//! How much of each cell of a raster lies in a rectangle or a quadrilateral. Points are fractional rows and columns.

use landbridge::{Cell, try_filled};
use landbridge_formats::Result;
use landbridge_geo::{EDGE, Window};

/// A share of a cell, or of the shape, that is only rounding.
const NOTHING: f64 = 1e-9;

/// Visits the cells of `window` that an upright rectangle overlaps, with the share of each that it holds.
#[inline]
pub fn in_rectangle([one, other]: [[f64; 2]; 2], window: Window, mut visit: impl FnMut(Cell, f64)) {
    let ends = |axis: usize| [snapped(one[axis].min(other[axis])), snapped(one[axis].max(other[axis]))];
    let ([top, bottom], [left, right]) = (ends(0), ends(1));
    let cells = Window::of(top as usize..ceiling(bottom), left as usize..ceiling(right)).within(window);
    let share = |index: usize, low: f64, high: f64| least(real(index) + 1.0, high) - greatest(real(index), low);
    for row in cells.row_range() {
        let height = share(row, top, bottom);
        for col in cells.col_range() {
            visit(Cell::new(row, col), height * share(col, left, right));
        }
    }
}

/// The area of a quadrilateral whose corners are in order. Its sign tells which way they go round.
#[inline]
pub fn signed_area([a, b, c, d]: [[f64; 2]; 4]) -> f64 {
    ((c[1] - a[1]) * (d[0] - b[0]) - (c[0] - a[0]) * (d[1] - b[1])) / 2.0
}

/// Room for the shares of one quadrilateral at a time.
#[derive(Default)]
pub struct Shares(Vec<f64>);

impl Shares {
    /// [`in_rectangle`] for any four corners, in order.
    #[inline]
    pub fn in_quadrilateral(
        &mut self,
        corners: [[f64; 2]; 4],
        window: Window,
        mut visit: impl FnMut(Cell, f64),
    ) -> Result<()> {
        let span = |axis: usize| {
            let places = corners.map(|corner| corner[axis]);
            [least, greatest].map(|choose| choose(choose(places[0], places[1]), choose(places[2], places[3])))
        };
        let ([top, bottom], [left, right], area) = (span(0), span(1), signed_area(corners));
        let cells = Window::of(top as usize..ceiling(bottom), left as usize..ceiling(right)).within(window);
        if cells.is_empty() {
            return Ok(());
        }
        let origin = [real(cells.origin.row), real(cells.origin.col)];
        if top >= origin[0] && left >= origin[1] && bottom <= origin[0] + 1.0 && right <= origin[1] + 1.0 {
            visit(cells.origin, area.abs());
            return Ok(());
        }
        if self.0.len() < cells.len() {
            self.0 = try_filled(0.0, 2 * cells.len())?;
        }
        let shares = &mut self.0[..cells.len()];
        let corners = corners.map(|[row, col]| [row - origin[0], col - origin[1]]);
        for side in 0..4 {
            add_area_left_of(corners[side], corners[(side + 1) % 4], cells.dim(), shares);
        }
        let smallest = NOTHING * least(area.abs(), 1.0);
        for (row, shares) in cells.row_range().zip(shares.chunks_mut(cells.cols)) {
            for (col, share) in cells.col_range().zip(shares) {
                let share = std::mem::take(share) * area.signum();
                if share > smallest {
                    visit(Cell::new(row, col), share);
                }
            }
        }
        Ok(())
    }
}

/// Adds to each cell its area to the left of a side that goes down, or takes it away if the side goes up.
#[inline]
fn add_area_left_of(from: [f64; 2], to: [f64; 2], (rows, cols): (usize, usize), shares: &mut [f64]) {
    let (sign, upper, lower) = if from[0] < to[0] { (1.0, from, to) } else { (-1.0, to, from) };
    if upper[0] == lower[0] {
        return;
    }
    let lean = (lower[1] - upper[1]) / (lower[0] - upper[0]);
    for row in upper[0] as usize..ceiling(lower[0]).min(rows) {
        let (top, bottom) = (greatest(real(row), upper[0]), least(real(row) + 1.0, lower[0]));
        let [start, end] = [top, bottom].map(|place| upper[1] + (place - upper[0]) * lean);
        let (left, right, height) = (least(start, end), greatest(start, end), sign * (bottom - top));
        let (shares, first) = (&mut shares[row * cols..][..cols], (left as usize).min(cols));
        shares[..first].iter_mut().for_each(|share| *share += height);
        for (col, share) in shares.iter_mut().enumerate().take(ceiling(right)).skip(first) {
            let (low, high) = (greatest(left, real(col)), least(right, real(col) + 1.0));
            let width = 0.5 * (low + high) - real(col);
            let is_all_here = low == left && high == right;
            *share +=
                height * if is_all_here { width } else { ((high - low) * width + (right - high)) / (right - left) };
        }
    }
}

/// On a cell's edge if only rounding keeps it off.
#[inline]
fn snapped(place: f64) -> f64 {
    let edge = (place + 0.5) as i64 as f64;
    if (place - edge).abs() < EDGE { edge } else { place }
}

// These are several times as fast as the library's, which must handle NaN and older processors.

#[inline]
fn ceiling(place: f64) -> usize {
    let whole = place as i64;
    (whole.saturating_add(i64::from((whole as f64) < place))).max(0) as usize
}

#[inline]
fn real(index: usize) -> f64 {
    index as i64 as f64
}

#[inline]
fn least(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

#[inline]
fn greatest(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;

    use super::*;

    #[test]
    fn shares_equal_those_of_any_polygon() {
        let (mut rng, mut shares) = (fastrand::Rng::with_seed(1), Shares::default());
        for case in 0..3000 {
            let size = [0.2, 1.0, 3.0, 20.0][case % 4];
            let is_upright = case % 3 == 0;
            let mut place = |scale: f64| if case % 5 == 0 { (rng.f64() * scale).round() } else { rng.f64() * scale };
            let (middle, height, width) =
                ([place(10.0) - 2.0, place(10.0) - 2.0], place(size) + 0.5, place(size) + 0.5);
            let (turn, mirror) = (if is_upright { 0.0 } else { place(7.0) }, if case % 2 == 0 { 1.0 } else { -1.0 });
            let corners = [[0.0, 0.0], [0.0, width], [height, width], [height, 0.0]].map(|[down, right]| {
                let (down, right) = (down * size.min(1.0), right * mirror * size.min(1.0));
                [middle[0] + down * turn.cos() + right * turn.sin(), middle[1] + right * turn.cos() - down * turn.sin()]
            });
            let mut expected = Array2::<f64>::zeros((6, 7));
            let fill = |row, cols, share| expected.slice_mut(ndarray::s![row, cols]).fill(share);
            landbridge::cover_shares(&[corners.to_vec()], (6, 7), fill).unwrap();

            let (mut found, window) = (Array2::<f64>::zeros((6, 7)), Window::whole((6, 7)));
            let add = |cell: Cell, share| found[(cell.row, cell.col)] += share;
            if is_upright && case % 7 > 0 {
                in_rectangle([corners[0], corners[2]], window, add);
            } else {
                shares.in_quadrilateral(corners, window, add).unwrap();
            }
            assert!((found - expected).iter().all(|error| error.abs() < 1e-6), "{corners:?}");
        }
    }
}
