//! Where a raster's cells lie on the map.

mod geokeys;
mod projection;
mod system;
mod tags;
mod wgs84;
mod wkt;

use landbridge::{Cell, Spacing};
use tiff_core::Tag;

use crate::{Error, Result};
pub(crate) use system::System;
pub use wgs84::Wgs84;

/// The part of a cell within which a point counts as on its edge, whatever rounding did to it.
pub(crate) const EDGE: f64 = 1e-7;

/// The size of a grid, its place on the map and the map's coordinate system.
#[derive(Clone, Debug)]
pub struct Georeference {
    rows: usize,
    cols: usize,
    /// Of the whole file, so that a cell has the same coordinates, to the last digit, in every window.
    transform: [f64; 6],
    /// Where the window starts in the file.
    origin: Cell,
    located: bool,
    system: Option<System>,
    /// A GeoTIFF's own tags for the transform, while they still hold.
    placement: Vec<Tag>,
}

impl Georeference {
    /// No georeferencing: the centre of the cell (row, col) is at x = col, y = row.
    pub fn plain(rows: usize, cols: usize) -> Self {
        let transform = [-0.5, 1.0, 0.0, -0.5, 0.0, 1.0];
        Self { rows, cols, transform, origin: Cell::default(), located: false, system: None, placement: Vec::new() }
    }

    pub(crate) fn new(rows: usize, cols: usize, transform: [f64; 6], system: Option<System>) -> Result<Self> {
        let placed = Self { transform, located: true, system, ..Self::plain(rows, cols) };
        if !transform.iter().all(|term| term.is_finite()) || !placed.determinant().is_normal() {
            return Err(Error::invalid("the georeferencing gives the cells no finite size or place"));
        }
        Ok(placed)
    }

    /// The number of rows and of columns.
    pub fn dim(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// The affine transform of cell corners in GDAL's order, or `None` with no georeferencing.
    pub fn transform(&self) -> Option<[f64; 6]> {
        let mut transform = self.transform;
        [transform[0], transform[3]] = self.point(0.0, 0.0);
        self.located.then_some(transform)
    }

    /// Whether x and y are longitude and latitude.
    pub fn is_lon_lat(&self) -> bool {
        self.degrees_per_unit().is_some()
    }

    /// The (x, y) of a cell's centre.
    pub fn centre(&self, cell: Cell) -> [f64; 2] {
        self.point(cell.row as f64 + 0.5, cell.col as f64 + 0.5)
    }

    /// The cell that holds (x, y), if it is on the map. An edge belongs to the cell with the higher index.
    pub fn cell_at(&self, point: [f64; 2]) -> Option<Cell> {
        self.cell(self.index_at(point)?)
    }

    /// The geometry of the cells, for lengths and areas.
    ///
    /// # Errors
    /// If a longitude/latitude raster is rotated, or runs past a pole.
    pub fn spacing(&self) -> Result<Spacing> {
        let [_, x_by_col, x_by_row, _, y_by_col, y_by_row] = self.transform;
        let Some(degrees) = self.degrees_per_unit() else {
            return Ok(Spacing::Plane { col_step: [x_by_col, y_by_col], row_step: [x_by_row, y_by_row] });
        };
        if self.is_rotated() {
            return Err(Error::unsupported(
                "lengths cannot be measured on a rotated longitude/latitude raster; turn it north-up with gdalwarp",
            ));
        }
        let latitude = |row| self.centre(Cell::new(row, 0))[1] * degrees;
        if latitude(0).abs().max(latitude(self.rows.saturating_sub(1)).abs()) > 90.001 {
            let extent = self.extent();
            return Err(Error::invalid(format!("the raster claims to be in degrees, but runs past a pole: {extent}")));
        }
        let (latitude_step, longitude_step) = (y_by_row * degrees, x_by_col * degrees);
        Ok(Spacing::Globe { first_latitude: latitude(0), latitude_step, longitude_step })
    }

    /// The unit of lengths under [`spacing`](Self::spacing): `m`, `km`, `ft`, `US ft`, `map units` or `cells`.
    pub fn length_unit(&self) -> &'static str {
        match &self.system {
            Some(system) => system.length_unit(),
            None if self.located => "map units",
            None => "cells",
        }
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

    /// Checks that `other` has the same cells. A raster with no georeferencing needs only the same size.
    ///
    /// # Errors
    /// With both extents, if a corner is more than a hundredth of a cell away or the systems differ.
    pub fn check_aligned(&self, other: &Self) -> Result<()> {
        let near = |(ours, theirs): ([f64; 2], [f64; 2])| {
            let (ours, theirs) = (self.position(ours), self.position(theirs));
            (ours[0] - theirs[0]).abs() < 0.01 && (ours[1] - theirs[1]).abs() < 0.01
        };
        let same_place = !self.located || !other.located || self.corners().into_iter().zip(other.corners()).all(near);
        let fault = if self.dim() != other.dim() || !same_place {
            "is not aligned with the input"
        } else if self.located && other.located && !self.shares_system_with(other) {
            "is in another coordinate system than the input"
        } else {
            return Ok(());
        };
        let (ours, theirs) = (self.extent(), other.extent());
        Err(Error::invalid(format!(
            "this raster {fault}: it has {theirs}, and the input has {ours}; resample it with gdalwarp"
        )))
    }

    /// One system has many spellings, so two are compared by where they put the middle of the map.
    fn shares_system_with(&self, other: &Self) -> bool {
        let (Ok(ours), Ok(theirs)) = (self.wgs84(), other.wgs84()) else { return true };
        let middle = self.centre(Cell::new(self.rows / 2, self.cols / 2));
        let Some(here) = ours.lon_lat(middle) else { return true };
        // A hundredth of a degree is more than any two spellings of a datum differ by.
        theirs.lon_lat(middle).is_some_and(|there| (here[0] - there[0]).hypot(here[1] - there[1]) < 0.01)
    }

    /// The conversion between the map's coordinates and WGS 84.
    ///
    /// # Errors
    /// If the raster has no coordinate system, or one that cannot be converted.
    pub fn wgs84(&self) -> Result<Wgs84> {
        match &self.system {
            Some(system) => Wgs84::new(system),
            None => Err(Error::unsupported("the raster has no coordinate system")),
        }
    }

    /// The text of a .prj file for the coordinate system, where it can be given.
    pub fn prj(&self) -> Option<String> {
        self.system.as_ref()?.to_wkt()
    }

    /// From the georeference of a whole file, that of a window which starts at `origin`.
    pub(crate) fn window(mut self, origin: Cell, rows: usize, cols: usize) -> Self {
        if origin != Cell::default() {
            self.placement.clear();
        }
        Self { rows, cols, origin, ..self }
    }

    pub(crate) fn is_rotated(&self) -> bool {
        self.transform[2] != 0.0 || self.transform[4] != 0.0
    }

    pub(crate) fn has_system(&self) -> bool {
        self.system.is_some()
    }

    pub(crate) fn epsg(&self) -> Option<u16> {
        self.system.as_ref()?.epsg
    }

    /// What may be added to an x without moving it: nothing, then a turn of the globe each way.
    pub(crate) fn turns(&self) -> impl Iterator<Item = f64> + use<> {
        let turns = self.degrees_per_unit().map(|degrees| [360.0 / degrees, -360.0 / degrees]);
        std::iter::once(0.0).chain(turns.into_iter().flatten())
    }

    /// The row and column that hold a point, even off the map.
    pub(crate) fn index_at(&self, [x, y]: [f64; 2]) -> Option<[i64; 2]> {
        let outside = |[_, col]: &[i64; 2]| col.abs_diff((*col).clamp(0, (self.cols as i64 - 1).max(0)));
        let index = |turn: f64| self.position([x + turn, y]).map(|index| (index + EDGE).floor() as i64);
        self.turns().map(index).min_by_key(outside).filter(|_| x.is_finite() && y.is_finite())
    }

    pub(crate) fn cell(&self, [row, col]: [i64; 2]) -> Option<Cell> {
        let cell = Cell::new(row.try_into().ok()?, col.try_into().ok()?);
        (cell.row < self.rows && cell.col < self.cols).then_some(cell)
    }

    /// The fractional row and column of a point, from the top left corner.
    pub(crate) fn position(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [left, x_by_col, x_by_row, top, y_by_col, y_by_row] = self.transform;
        let (x, y, area) = (x - left, y - top, self.determinant());
        let (row, col) = ((y * x_by_col - x * y_by_col) / area, (x * y_by_row - y * x_by_row) / area);
        [row - self.origin.row as f64, col - self.origin.col as f64]
    }

    fn point(&self, row: f64, col: f64) -> [f64; 2] {
        let [left, x_by_col, x_by_row, top, y_by_col, y_by_row] = self.transform;
        let (row, col) = (row + self.origin.row as f64, col + self.origin.col as f64);
        [left + col * x_by_col + row * x_by_row, top + col * y_by_col + row * y_by_row]
    }

    fn corners(&self) -> [[f64; 2]; 4] {
        let (rows, cols) = (self.rows as f64, self.cols as f64);
        [self.point(0.0, 0.0), self.point(0.0, cols), self.point(rows, 0.0), self.point(rows, cols)]
    }

    fn determinant(&self) -> f64 {
        self.transform[1] * self.transform[5] - self.transform[2] * self.transform[4]
    }

    fn degrees_per_unit(&self) -> Option<f64> {
        self.system.as_ref()?.degrees_per_unit()
    }
}

/// The least and the greatest of a coordinate over four corners.
pub(crate) fn extremes(values: [f64; 4]) -> (f64, f64) {
    (values.into_iter().fold(f64::INFINITY, f64::min), values.into_iter().fold(f64::NEG_INFINITY, f64::max))
}

fn rounded(coordinate: f64) -> f64 {
    (coordinate * 1e6).round() / 1e6 + 0.0
}
