//! Where the cells of one grid lie on another, which may be in another coordinate system.

use landbridge::Cell;

use super::grid::Georeference;
use crate::{Error, Reprojection, Result, Window};

/// The part of a cell, of whichever grid has the smaller, by which a point between exact ones may be off.
const TOLERANCE: f64 = 1e-4;
/// The steps along each side of the lattice of points from which a whole grid is judged.
const STEPS: usize = 16;
const NOWHERE: [f64; 2] = [f64::NAN; 2];

/// Takes fractional rows and columns, counted from the top left corner, from one grid to another.
#[derive(Debug)]
pub struct Warp {
    from: Georeference,
    to: Georeference,
    way: Way,
    cells_in_a_cell: f64,
}

#[derive(Debug)]
enum Way {
    /// The grids have one lattice, and this is added.
    Offset([i64; 2]),
    OneSystem,
    Converted(Box<Reprojection>),
}

impl Warp {
    /// From the cells of a map to those of a raster that goes with it.
    ///
    /// # Errors
    /// If they have no lattice in common, and one has no system, or one that cannot be converted.
    pub fn new(map: &Georeference, raster: &Georeference) -> Result<Self> {
        let is_placed = map.transform().is_some() && raster.transform().is_some();
        let way = match (map.offset_on(raster), map.system(), raster.system()) {
            (Some(offset), ..) => Ok(Way::Offset(offset)),
            _ if is_placed && map.shares_lattice_with(raster) && map.shares_system_with(raster) => Ok(Way::OneSystem),
            (None, Some(system), Some(_)) => {
                match Reprojection::new(system, &map.samples().collect::<Vec<_>>(), raster) {
                    Ok(conversion) => {
                        Ok(conversion.map_or(Way::OneSystem, |conversion| Way::Converted(conversion.into())))
                    }
                    Err(error) => Err(error.to_string()),
                }
            }
            (None, _, None) => Err("it has no coordinate system".into()),
            (None, None, _) => Err("the map has no coordinate system (give it one with `crs`)".into()),
        };
        let way = way.map_err(|cause| {
            let (theirs, ours) = (raster.extent(), map.extent());
            Error::invalid(format!(
                "it is not on the map's lattice, and {cause}: it has {theirs}, and the map has {ours}"
            ))
        })?;
        let mut warp = Self { from: map.clone(), to: raster.clone(), way, cells_in_a_cell: 1.0 };
        warp.cells_in_a_cell = warp.typical_area();
        Ok(warp)
    }

    /// The row and column in the raster of the map's first cell, if they lie on one lattice.
    pub fn offset(&self) -> Option<[i64; 2]> {
        if let Way::Offset(offset) = self.way { Some(offset) } else { None }
    }

    /// How many of the raster's cells have the area of a typical cell of the map.
    pub fn cells_in_a_cell(&self) -> f64 {
        self.cells_in_a_cell
    }

    /// Whether each row of the map is straight along the raster's rows, and each column along its columns.
    pub fn is_upright(&self) -> bool {
        match self.way {
            Way::Offset(_) => true,
            Way::OneSystem => {
                let [first, .., last] = self.from.corners();
                let is_in_one_turn = self.turn_for(first[0]) == self.turn_for(last[0]);
                !self.from.is_rotated() && !self.to.is_rotated() && is_in_one_turn
            }
            Way::Converted(_) => false,
        }
    }

    /// What to tell the user if the conversion may be off by 10 m or more.
    pub fn warnings(&self) -> Vec<String> {
        let Way::Converted(conversion) = &self.way else { return Vec::new() };
        conversion.warnings().map(str::to_owned).collect()
    }

    /// Where one point lies; NaN if the raster's system does not reach it.
    pub fn position(&self, [row, col]: [f64; 2]) -> [f64; 2] {
        let point = match &self.way {
            Way::Offset([down, right]) => return [row + *down as f64, col + *right as f64],
            Way::OneSystem => Some(self.from.point(row, col)),
            Way::Converted(conversion) => conversion.point(self.from.point(row, col)),
        };
        point.map_or(NOWHERE, |[x, y]| self.to.position([x + self.turn_for(x), y]))
    }

    /// That of the raster, which may have no system but lie on the map's lattice.
    fn degrees_per_unit(&self) -> Option<f64> {
        if self.to.system().is_some() { &self.to } else { &self.from }.degrees_per_unit()
    }

    /// What brings a longitude nearest to the middle of the raster.
    fn turn_for(&self, x: f64) -> f64 {
        let (Some(degrees), (rows, cols)) = (self.degrees_per_unit(), self.to.dim()) else { return 0.0 };
        let [middle, _] = self.to.point(rows as f64 / 2.0, cols as f64 / 2.0);
        // The edge of a raster of the whole world keeps its side, whatever rounding does.
        ((middle - x) * degrees / (360.0 + 1e-6)).round() * 360.0 / degrees
    }

    /// The positions of a lattice of points over a window of the map, from edge to edge.
    pub fn samples(&self, window: Window) -> impl Iterator<Item = [f64; 2]> {
        lattice(window).map(|point| self.position(point))
    }

    /// The cells of the map that the box around the raster overlaps.
    pub fn extent_on_the_map(&self) -> Window {
        /// A long side bends on the map, so it is followed closely.
        const STEPS_ALONG_A_SIDE: u32 = 256;
        let (map, (rows, cols)) = (Window::whole(self.from.dim()), self.to.dim());
        let (rows, cols) = (rows as f64, cols as f64);
        if let Some([down, right]) = self.offset() {
            let corners = [[0.0, 0.0], [rows, cols]].map(|[row, col]| [row - down as f64, col - right as f64]);
            return Window::under(corners.into_iter(), 0.0, map.dim());
        }
        let Ok(back) = Self::new(&self.to, &self.from) else { return map };
        let shares = (0..=STEPS_ALONG_A_SIDE).map(|step| f64::from(step) / f64::from(STEPS_ALONG_A_SIDE));
        let sides = shares
            .flat_map(|share| [[0.0, share * cols], [rows, share * cols], [share * rows, 0.0], [share * rows, cols]]);
        let outline: Vec<[f64; 2]> = sides.map(|point| back.position(point)).collect();
        if outline.iter().any(|point| point[0].is_nan()) {
            return map;
        }
        // The outline of a raster of the whole world encloses nothing.
        let covered = lattice(map).filter(|&point| self.is_on_the_raster(self.position(point), -1.0));
        self.from.cells_around(outline.into_iter().chain(covered), 0.0)
    }

    /// Whether a position lies on the raster, or within `margin` cells of it.
    pub fn is_on_the_raster(&self, [row, col]: [f64; 2], margin: f64) -> bool {
        let (rows, cols) = self.to.dim();
        (-margin..rows as f64 + margin).contains(&row) && (-margin..cols as f64 + margin).contains(&col)
    }

    fn typical_area(&self) -> f64 {
        let area_at = |[row, col]: [f64; 2]| {
            let [here, right, down] =
                [[row, col], [row, col + 0.25], [row + 0.25, col]].map(|point| self.position(point));
            let area = (right[0] - here[0]) * (down[1] - here[1]) - (right[1] - here[1]) * (down[0] - here[0]);
            Some(16.0 * area.abs()).filter(|area| area.is_normal())
        };
        let mut areas: Vec<f64> = lattice(Window::whole(self.from.dim())).filter_map(area_at).collect();
        areas.sort_by(f64::total_cmp);
        areas.get(areas.len() / 2).copied().unwrap_or(1.0)
    }

    /// Writes the positions of the points of `window`, each moved by `shift` rows and columns, row by row.
    ///
    /// They must lie in the square of `side` cells, a power of two, whose top left corner is `corner`. Most are found
    /// between exact ones, in a way that depends on the square and not on the window.
    pub fn fill(&self, corner: Cell, side: usize, window: Window, shift: f64, out: &mut [[f64; 2]]) {
        let rows = window.origin.row.max(corner.row)..window.row_range().end.min(corner.row + side + 1);
        let cols = window.origin.col.max(corner.col)..window.col_range().end.min(corner.col + side + 1);
        if rows.is_empty() || cols.is_empty() {
            return;
        }
        let is_small = side <= 4 || self.offset().is_some();
        let fitted =
            if is_small { None } else { self.fit([corner.row as f64 + shift, corner.col as f64 + shift], side as f64) };
        if fitted.is_none() && !is_small {
            let half = side / 2;
            for (down, right) in [(0, 0), (0, half), (half, 0), (half, half)] {
                self.fill(Cell::new(corner.row + down, corner.col + right), half, window, shift, out);
            }
            return;
        }
        let step = (side as f64).recip();
        for row in rows {
            let start = (row - window.origin.row) * window.cols + (cols.start - window.origin.col);
            let points = cols.clone().zip(&mut out[start..]);
            match &fitted {
                Some(patch) => {
                    let along = patch.along((row - corner.row) as f64 * step);
                    points.for_each(|(col, point)| *point = at(along, f64::from((col - corner.col) as i32) * step));
                }
                None => {
                    points.for_each(|(col, point)| *point = self.position([row as f64 + shift, col as f64 + shift]))
                }
            }
        }
    }

    /// A surface through nine exact points of a square, if it passes close to others.
    fn fit(&self, [top, left]: [f64; 2], side: f64) -> Option<Patch> {
        let exact = |down: f64, right: f64| self.position([top + down * side, left + right * side]);
        let rows = [0.0, 0.5, 1.0].map(|down| parabola([0.0, 0.5, 1.0].map(|right| exact(down, right))));
        let patch = Patch([0, 1, 2].map(|term| parabola(rows.map(|row| row[term]))));
        let tolerance = TOLERANCE * self.cells_in_a_cell.sqrt().min(1.0);
        let is_close = |[down, right]: [f64; 2]| {
            let (fitted, exact) = (at(patch.along(down), right), exact(down, right));
            (fitted[0] - exact[0]).abs() + (fitted[1] - exact[1]).abs() < tolerance
        };
        // A parabola misses a cubic most at about a fifth of the way from each end.
        [[0.2, 0.2], [0.2, 0.8], [0.8, 0.2], [0.8, 0.8], [0.0, 0.2], [0.8, 1.0]]
            .into_iter()
            .all(is_close)
            .then_some(patch)
    }
}

fn lattice(window: Window) -> impl Iterator<Item = [f64; 2]> {
    let spread =
        |start: usize, len: usize| (0..=STEPS).map(move |step| start as f64 + (len * step) as f64 / STEPS as f64);
    spread(window.origin.row, window.rows)
        .flat_map(move |row| spread(window.origin.col, window.cols).map(move |col| [row, col]))
}

/// The constant, linear and square terms of a row and a column.
type Parabola = [[f64; 2]; 3];

/// For each term of a parabola along the rows, the parabola by which that term changes down the columns.
struct Patch([Parabola; 3]);

impl Patch {
    fn along(&self, down: f64) -> Parabola {
        self.0.map(|term| at(term, down))
    }
}

/// The parabola through three points at 0, ½ and 1.
fn parabola([first, middle, last]: [[f64; 2]; 3]) -> Parabola {
    let bend = [0, 1].map(|axis| 2.0 * ((first[axis] - middle[axis]) + (last[axis] - middle[axis])));
    [first, [0, 1].map(|axis| last[axis] - first[axis] - bend[axis]), bend]
}

#[inline]
fn at([constant, slope, bend]: Parabola, place: f64) -> [f64; 2] {
    [0, 1].map(|axis| constant[axis] + place * (slope[axis] + place * bend[axis]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::System;

    fn grid(dim: (usize, usize), [left, top]: [f64; 2], size: f64, code: u16) -> Georeference {
        Georeference::new(dim.0, dim.1, [left, size, 0.0, top, 0.0, -size], Some(System::from_epsg(code))).unwrap()
    }

    #[test]
    fn points_between_exact_ones_are_close_even_by_a_seam_or_a_pole() {
        let world = grid((1800, 3600), [-180.0, 90.0], 0.1, 4326);
        let maps = [
            grid((100, 100), [500_000.0, 4_100_000.0], 30.0, 32612),
            grid((100, 100), [600_000.0, 7_000_000.0], 1000.0, 32660),
            grid((100, 100), [-400_000.0, 500_000.0], 10_000.0, 3031),
            grid((100, 100), [100.0, 50.0], 1.0, 4326),
        ];
        for map in maps {
            let (warp, window) =
                (Warp::new(&map, &world).unwrap(), Window { origin: Cell::new(7, 3), rows: 90, cols: 95 });
            let mut points = vec![NOWHERE; 90 * 95];
            warp.fill(Cell::default(), 128, window, 0.5, &mut points);
            for (index, point) in points.into_iter().enumerate() {
                let exact = warp.position([(7 + index / 95) as f64 + 0.5, (3 + index % 95) as f64 + 0.5]);
                assert!((0.0..=3600.0).contains(&exact[1]));
                assert!(
                    (point[0] - exact[0]).hypot(point[1] - exact[1]) < 3.0 * TOLERANCE,
                    "{point:?} is not {exact:?}"
                );
            }
        }
    }

    #[test]
    fn a_shifted_raster_on_the_lattice_has_an_offset() {
        let map = grid((4, 5), [300.0, 900.0], 30.0, 32612);
        let offset = |left, size| Warp::new(&map, &grid((9, 9), [left, 840.0], size, 32612)).unwrap().offset();
        assert_eq!([offset(210.0, 30.0), offset(215.0, 30.0), offset(210.0, 15.0)], [Some([-2, 3]), None, None]);
    }

    #[test]
    fn a_lattice_of_the_same_numbers_on_another_datum_is_another() {
        let map = grid((4, 5), [500_010.0, 4_100_010.0], 30.0, 26912);
        let offset = |code| Warp::new(&map, &grid((99, 99), [499_710.0, 4_100_610.0], 30.0, code)).unwrap().offset();
        assert_eq!([offset(32612), offset(26712)], [Some([20, 10]), None]);
    }
}
