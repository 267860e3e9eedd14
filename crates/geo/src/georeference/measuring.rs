//! How lengths and areas are measured on a grid: in the map's own units, or on the ground.

use landbridge::{Cell, Spacing};

use super::cache::Measured;
use super::grid::{Georeference, extremes};
use crate::{Error, Result, Wgs84, distortion};

impl Georeference {
    /// The geometry of the cells. Where the projection keeps every length on the whole file within 2%, lengths and areas
    /// are the map's own. Otherwise, as for longitude and latitude, they are on the ground of its planet, in metres.
    ///
    /// # Errors
    /// If a raster in degrees runs past a pole, or one with no system may be in degrees.
    pub fn spacing(&self) -> Result<Spacing> {
        let Some([_, x_by_col, x_by_row, _, y_by_col, y_by_row]) = self.transform() else {
            return Ok(Spacing::default());
        };
        if self.may_be_in_degrees() {
            return Err(Error::invalid(format!(
                "it has no coordinate system and may be in degrees ({}), so lengths and areas are in doubt; \
                 give `crs=\"EPSG:4326\"` if it is, or `crs=None` to measure in its own units",
                self.extent()
            )));
        }
        let degrees = self.degrees_per_unit();
        if degrees.is_some_and(|degrees| self.samples().any(|[_, y]| (y * degrees).abs() > 90.001)) {
            let extent = self.extent();
            return Err(Error::invalid(format!(
                "the raster claims to be in degrees, but runs past a pole: {extent}; give its true system with `crs`"
            )));
        }
        match degrees {
            _ if self.is_curved() => self.curved_cells(),
            Some(degrees) => Ok(Spacing::Globe {
                first_latitude: self.centre(Cell::default())[1] * degrees,
                latitude_step: y_by_row * degrees,
                longitude_step: x_by_col * degrees,
            }),
            None => Ok(Spacing::Plane { col_step: [x_by_col, y_by_col], row_step: [x_by_row, y_by_row] }),
        }
    }

    /// The unit of lengths under [`spacing`](Self::spacing): `m`, `km`, `ft`, `US ft`, `map units` or `cells`.
    pub fn length_unit(&self) -> &'static str {
        match self.system() {
            Some(_) if self.is_curved() => "m",
            Some(system) => system.length_unit().unwrap_or("map units"),
            None if self.transform().is_some() => "map units",
            None => "cells",
        }
    }

    /// Whether lengths are measured on the ground, and not on the map.
    pub fn is_on_the_ground(&self) -> bool {
        self.is_lon_lat() || self.is_curved()
    }

    /// Whether the grid goes all round its planet, so that its first column lies beside its last. The last may also
    /// repeat the first.
    pub fn wraps(&self) -> bool {
        self.dim().1 == self.whole[1] && *self.measured.goes_round.get_or_init(|| self.whole().goes_round())
    }

    /// The (x, y) of a line through the centres of cells. Across a seam it goes on past the map's edge, so that it keeps
    /// its shape and its length.
    pub fn line<'a>(&'a self, cells: &'a [Cell]) -> impl Iterator<Item = [f64; 2]> + 'a {
        let around = if self.wraps() { self.dim().1 as f64 } else { 0.0 };
        let mut before = cells.first().map_or(0.0, |cell| cell.col as f64);
        cells.iter().map(move |cell| {
            let turns = if around > 0.0 { ((before - cell.col as f64) / around).round() } else { 0.0 };
            before = cell.col as f64 + turns * around;
            self.point(cell.row as f64 + 0.5, before + 0.5)
        })
    }

    fn goes_round(&self) -> bool {
        let (rows, cols) = self.dim();
        let (Some(system), Some([_, width, ..])) = (self.system(), self.transform()) else { return false };
        if self.is_rotated() || rows == 0 || cols < 3 {
            return false;
        }
        let (width, span) = (width.abs(), width.abs() * cols as f64);
        if let Some(degrees) = system.degrees_per_unit() {
            return (-0.5 * width..1.5 * width).contains(&(span - 360.0 / degrees));
        }
        // Most maps are far too narrow, and need no conversion to show it.
        let radius = system.description().datum.as_ref().map_or(f64::INFINITY, |datum| datum.ellipsoid.major_axis);
        if span * system.metres_per_unit().unwrap_or(0.0) < 2.0 * radius {
            return false;
        }
        let Ok(conversion) = Wgs84::new(system) else { return false };
        // Only under a cylindrical projection does every row go round.
        let centres = |row| [0, 1, cols - 1].map(|col| self.centre(Cell::new(row, col)));
        [rows / 8, rows / 2, rows - 1 - rows / 8]
            .into_iter()
            .all(|row| distortion::goes_round(&conversion, centres(row)))
    }

    fn may_be_in_degrees(&self) -> bool {
        if self.system().is_some() || self.is_known_flat {
            return false;
        }
        let whole = self.whole();
        let Some([_, x_by_col, x_by_row, _, y_by_col, y_by_row]) = whole.transform() else { return false };
        let cell = x_by_col.hypot(y_by_col).max(x_by_row.hypot(y_by_row));
        let [(west, east), (south, north)] = [0, 1].map(|axis| extremes(whole.corners().map(|corner| corner[axis])));
        cell < 1.0 && west >= -180.0 - cell && east <= 360.0 + cell && south >= -90.0 - cell && north <= 90.0 + cell
    }

    /// Whether the cells are neither those of a plane nor rows and columns of the Earth's graticule.
    fn is_curved(&self) -> bool {
        *self.measured.is_curved.get_or_init(|| {
            let Some(system) = self.system() else { return false };
            let Some(metres) = system.metres_per_unit() else {
                let is_earth = system.description().datum.as_ref().map(|datum| datum.ellipsoid.is_earth());
                return self.is_lon_lat() && (self.is_rotated() || is_earth == Some(false));
            };
            let whole = self.whole();
            Wgs84::new(system).is_ok_and(|conversion| {
                !distortion::keeps_lengths(&conversion, whole.samples(), metres) || whole.wraps()
            })
        })
    }

    fn curved_cells(&self) -> Result<Spacing> {
        if let Some(spacing) = self.measured.curved_cells.get() {
            return Ok(spacing.clone());
        }
        let conversion = self.wgs84()?;
        // A plain clone would share the cache, which would then hold itself.
        let mut cells = self.clone();
        cells.measured = Measured::default();
        let spacing = match Spacing::curved(self.dim(), move |[row, col]| conversion.in_space(cells.point(row, col))) {
            Err(landbridge::Error::BadSpacing) => {
                return Err(Error::invalid(format!("it lies beyond its projection's outline: {}", self.extent())));
            }
            other => other?,
        };
        Ok(self.measured.curved_cells.get_or_init(|| spacing).clone())
    }
}
