//! Where a raster's cells lie on the map.

use std::cmp::Reverse;

use landbridge::Cell;
use serde::{Deserialize, Serialize};

use super::cache::Measured;
use crate::{EDGE, Error, Result, System, Wgs84, Window};

/// The size of a grid, its place on the map and the map's coordinate system.
///
/// # Examples
/// ```
/// use landbridge::Cell;
/// use landbridge_geo::{Georeference, System};
///
/// let transform = [500_000.0, 30.0, 0.0, 4_700_000.0, 0.0, -30.0];
/// let map = Georeference::new(2, 3, transform, Some(System::parse("EPSG:32631")?))?;
/// assert_eq!(map.centre(Cell::new(1, 0)), [500_015.0, 4_699_955.0]);
/// assert_eq!(map.length_unit(), "m");
/// # Ok::<(), landbridge_geo::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Georeference {
    rows: usize,
    cols: usize,
    /// The rows and columns of the whole file.
    pub(super) whole: [usize; 2],
    /// Of the whole file, so that a cell has the same coordinates, to the last digit, in every window.
    #[serde(with = "crate::exact_floats")]
    transform: [f64; 6],
    /// The row and column at which the window starts in the file.
    origin: [usize; 2],
    located: bool,
    system: Option<System>,
    /// The transform as it was given, while that still holds.
    placement: Option<Placement>,
    /// The user has said that it has no system, so its coordinates are no degrees.
    pub(super) is_known_flat: bool,
    #[serde(skip)]
    pub(super) measured: Measured,
}

/// A transform as the GeoTIFF standard spells it, kept so that it can be written back to the last digit.
/// A list that was not given is empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Placement {
    /// The size of a cell in x, y and z.
    #[serde(with = "crate::exact_floats")]
    pub pixel_scale: Vec<f64>,
    /// For each point, its column, row and value, then its x, y and z.
    #[serde(with = "crate::exact_floats")]
    pub tie_points: Vec<f64>,
    /// A 4 × 4 matrix, row by row.
    #[serde(with = "crate::exact_floats")]
    pub matrix: Vec<f64>,
}

impl Georeference {
    /// No georeferencing: the centre of the cell (row, col) is at x = col, y = row.
    pub fn plain(rows: usize, cols: usize) -> Self {
        let transform = [-0.5, 1.0, 0.0, -0.5, 0.0, 1.0];
        Self {
            rows,
            cols,
            whole: [rows, cols],
            transform,
            origin: [0, 0],
            located: false,
            system: None,
            placement: None,
            is_known_flat: false,
            measured: Measured::default(),
        }
    }

    /// A grid whose cell corners are placed by an affine transform in GDAL's order: the x of the top left corner,
    /// the steps in x by column and by row, the y of that corner, and the steps in y by column and by row.
    ///
    /// # Errors
    /// If a term is not finite, or the cells have no area.
    pub fn new(rows: usize, cols: usize, transform: [f64; 6], system: Option<System>) -> Result<Self> {
        let placed = Self { transform, located: true, system, ..Self::plain(rows, cols) };
        if !transform.iter().all(|term| term.is_finite()) || !placed.determinant().is_normal() {
            return Err(Error::invalid("the georeferencing gives the cells no finite size or place"));
        }
        Ok(placed)
    }

    /// The same cells in the system that the user gives. With `None`, lengths are in map units, however much the
    /// coordinates look like degrees.
    pub fn with_given_system(self, system: Option<System>) -> Self {
        Self { is_known_flat: system.is_none(), system, placement: None, measured: Measured::default(), ..self }
    }

    /// The grid of which this is a [`window`](Self::window).
    pub(super) fn whole(&self) -> Self {
        Self { rows: self.whole[0], cols: self.whole[1], origin: [0, 0], ..self.clone() }
    }

    /// Remembers the spelling from which the transform was worked out.
    pub fn with_placement(self, placement: Placement) -> Self {
        Self { placement: Some(placement), ..self }
    }

    /// The spelling from which the transform was worked out, unless a window has moved the corner since.
    pub fn placement(&self) -> Option<&Placement> {
        self.placement.as_ref()
    }

    /// The coordinate system, if there is one.
    pub fn system(&self) -> Option<&System> {
        self.system.as_ref()
    }

    /// The row and column of the first cell in the grid of which this is a [`window`](Self::window).
    pub fn origin(&self) -> Cell {
        Cell::new(self.origin[0], self.origin[1])
    }

    /// The number of rows and of columns.
    pub fn dim(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// The affine transform of cell corners in GDAL's order, or `None` with no georeferencing.
    pub fn transform(&self) -> Option<[f64; 6]> {
        if !self.located {
            return None;
        }
        let [_, x_by_col, x_by_row, _, y_by_col, y_by_row] = self.transform;
        let [left, top] = self.point(0.0, 0.0);
        Some([left, x_by_col, x_by_row, top, y_by_col, y_by_row])
    }

    /// Whether x and y are longitude and latitude.
    pub fn is_lon_lat(&self) -> bool {
        self.degrees_per_unit().is_some()
    }

    /// The (x, y) of a cell's centre.
    pub fn centre(&self, cell: Cell) -> [f64; 2] {
        self.point(cell.row as f64 + 0.5, cell.col as f64 + 0.5)
    }

    /// The (x, y) of a cell's top left corner. The row and column may be one past the last.
    #[inline]
    pub fn corner(&self, cell: Cell) -> [f64; 2] {
        self.point(cell.row as f64, cell.col as f64)
    }

    /// The cell that holds (x, y), if it is on the map. An edge belongs to the cell with the higher index.
    pub fn cell_at(&self, point: [f64; 2]) -> Option<Cell> {
        self.cell(self.index_at(point)?)
    }

    /// The centres of a lattice of cells, from edge to edge.
    pub(crate) fn samples(&self) -> impl Iterator<Item = [f64; 2]> {
        // An odd number, so that the middle of the map is among the samples.
        const SAMPLES: usize = 9;
        let spread = |len: usize| (0..SAMPLES).map(move |step| len.saturating_sub(1) * step / (SAMPLES - 1));
        let cells = spread(self.rows).flat_map(move |row| spread(self.cols).map(move |col| Cell::new(row, col)));
        cells.map(|cell| self.centre(cell))
    }

    /// The size and the outer edges, in words.
    pub fn extent(&self) -> String {
        let size = format!("{} rows × {} columns", self.rows, self.cols);
        let corners = self.corners();
        let span = |axis: usize| {
            let (low, high) = extremes(corners.map(|corner| corner[axis]));
            format!("{} to {}", rounded(low), rounded(high))
        };
        let [x, y] = if self.is_lon_lat() { ["longitude", "latitude"] } else { ["x", "y"] };
        format!("{size}, {x} {}, {y} {}", span(0), span(1))
    }

    /// [`Self::extent`] with the coordinate system.
    pub fn extent_and_system(&self) -> String {
        let system = match self.system().map(|system| (system.epsg(), system.definition())) {
            None => return self.extent(),
            Some((Some(code), _)) => format!("EPSG:{code}"),
            Some((None, Some(definition))) => format!("{definition:?}"),
            Some((None, None)) => "a system with no code".into(),
        };
        format!("{}, in {system}", self.extent())
    }

    /// The conversion between the map's coordinates and WGS 84.
    ///
    /// # Errors
    /// If the raster has no coordinate system, or one that cannot be converted.
    pub fn wgs84(&self) -> Result<Wgs84> {
        match &self.system {
            Some(system) => Wgs84::around(system, self.samples()),
            None => Err(Error::unsupported("the raster has no coordinate system")),
        }
    }

    /// The text of a .prj file for the coordinate system, where it can be given.
    pub fn prj(&self) -> Option<String> {
        self.system.as_ref()?.to_prj()
    }

    /// The georeference of a part of the grid.
    pub fn window(mut self, window: Window) -> Self {
        if window.origin != Cell::default() {
            self.placement = None;
        }
        self.origin[0] += window.origin.row;
        self.origin[1] += window.origin.col;
        self.measured = self.measured.of_a_window();
        self.rows = window.rows;
        self.cols = window.cols;
        self
    }

    /// The cells that overlap `[xmin, ymin, xmax, ymax]`.
    ///
    /// # Errors
    /// If the bounds are out of order, hold no cell, or hold cells at both ends of a map of the whole globe.
    pub fn cells_within(&self, bounds: [f64; 4]) -> Result<Window> {
        let [left, bottom, right, top] = bounds;
        let fault = |cause: &str| {
            let extent = self.extent();
            Error::invalid(format!("the bounds {left},{bottom},{right},{top} {cause}; the raster has {extent}"))
        };
        if !(left < right && bottom < top && (right - left + top - bottom).is_finite()) {
            return Err(fault("must be XMIN,YMIN,XMAX,YMAX, with each minimum below its maximum"));
        }
        let overlaps = self.turns().map(|turn| self.overlap([left + turn, bottom, right + turn, top]));
        let mut parts: Vec<Window> = overlaps.filter(|part| part.rows > 0 && part.cols > 0).collect();
        parts.sort_by_key(|part| Reverse(part.cols));
        match parts[..] {
            [] => Err(fault("hold no cell")),
            [widest, other, ..] if widest.cols < self.cols && other.cols > 1 => {
                Err(fault("cross the meridian at which the raster is cut"))
            }
            [widest, ..] => Ok(widest),
        }
    }

    /// The cells around some fractional rows and columns. Those may lie on both sides of a seam.
    pub fn cells_around(&self, positions: impl Iterator<Item = [f64; 2]>, margin: f64) -> Window {
        let window = Window::under(positions, margin, self.dim());
        if 2 * window.cols > self.cols && self.wraps() { Window::of(window.row_range(), 0..self.cols) } else { window }
    }

    /// The cells under a rectangle, which may be none.
    fn overlap(&self, [left, bottom, right, top]: [f64; 4]) -> Window {
        let corners = [[left, bottom], [left, top], [right, bottom], [right, top]].map(|corner| self.position(corner));
        Window::under(corners.into_iter(), 0.0, self.dim())
    }

    /// Whether rows and columns run askew to x and y.
    pub fn is_rotated(&self) -> bool {
        self.transform[2] != 0.0 || self.transform[4] != 0.0
    }

    /// The row and column that hold a point, even off the map. Of a longitude's turns, the nearest to the map is taken.
    pub fn index_at(&self, [x, y]: [f64; 2]) -> Option<[i64; 2]> {
        if !x.is_finite() || !y.is_finite() {
            return None;
        }
        let last_col = (self.cols as i64 - 1).max(0);
        let index = |turn: f64| self.position([x + turn, y]).map(|index| (index + EDGE).floor() as i64);
        self.turns().map(index).min_by_key(|&[_, col]| col.abs_diff(col.clamp(0, last_col)))
    }

    /// The cell with this row and column, if it is on the map.
    pub fn cell(&self, [row, col]: [i64; 2]) -> Option<Cell> {
        let cell = Cell::new(row.try_into().ok()?, col.try_into().ok()?);
        (cell.row < self.rows && cell.col < self.cols).then_some(cell)
    }

    /// What may be added to an x without moving it: nothing, then a turn of the globe each way.
    fn turns(&self) -> impl Iterator<Item = f64> {
        let turns = self.degrees_per_unit().map(|degrees| [360.0 / degrees, -360.0 / degrees]);
        std::iter::once(0.0).chain(turns.into_iter().flatten())
    }

    /// The fractional row and column of a point, from the top left corner.
    pub fn position(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [left, x_by_col, x_by_row, top, y_by_col, y_by_row] = self.transform;
        let x = x - left;
        let y = y - top;
        let row = (y * x_by_col - x * y_by_col) / self.determinant();
        let col = (x * y_by_row - y * x_by_row) / self.determinant();
        [row - self.origin[0] as f64, col - self.origin[1] as f64]
    }

    #[inline]
    pub(super) fn point(&self, row: f64, col: f64) -> [f64; 2] {
        let [left, x_by_col, x_by_row, top, y_by_col, y_by_row] = self.transform;
        let row = row + self.origin[0] as f64;
        let col = col + self.origin[1] as f64;
        [left + col * x_by_col + row * x_by_row, top + col * y_by_col + row * y_by_row]
    }

    pub(super) fn corners(&self) -> [[f64; 2]; 4] {
        let (rows, cols) = (self.rows as f64, self.cols as f64);
        [self.point(0.0, 0.0), self.point(0.0, cols), self.point(rows, 0.0), self.point(rows, cols)]
    }

    fn determinant(&self) -> f64 {
        self.transform[1] * self.transform[5] - self.transform[2] * self.transform[4]
    }

    pub(super) fn degrees_per_unit(&self) -> Option<f64> {
        self.system.as_ref()?.degrees_per_unit()
    }
}

/// The least and the greatest of a coordinate over four corners.
pub(super) fn extremes(values: [f64; 4]) -> (f64, f64) {
    let least = values.into_iter().fold(f64::INFINITY, f64::min);
    let greatest = values.into_iter().fold(f64::NEG_INFINITY, f64::max);
    (least, greatest)
}

/// To six decimals. Adding zero turns -0 into 0.
fn rounded(coordinate: f64) -> f64 {
    (coordinate * 1e6).round() / 1e6 + 0.0
}
