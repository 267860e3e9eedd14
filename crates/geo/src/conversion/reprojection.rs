//! Conversion from one coordinate system to a map's.

use super::plane::within_half_a_turn;
use super::surroundings::Surroundings;
use super::wgs84::{Wgs84, on_the_globe};
use crate::{Error, Georeference, Result, System};

/// Two spellings of one system put a point this close, in metres.
const SAME_PLACE: f64 = 1e-3;
const METRES_PER_DEGREE: f64 = 111_000.0;
const EARTH_RADIUS: f64 = 6_371_000.0;

/// Converts points to a map's coordinates, by way of WGS 84 only if the datums differ.
///
/// It goes in two steps, between which whatever lies outside the map's [`Surroundings`] should be cut away.
#[derive(Debug)]
pub struct Reprojection {
    from: Wgs84,
    to: Wgs84,
    shares_datum: bool,
    surroundings: Surroundings,
    /// In metres, the longest side that conversion bends by no more than a small part of a cell.
    longest_side: f64,
    /// The metres in a unit of the source, if it is projected.
    source_metres: Option<f64>,
}

impl Reprojection {
    /// The conversion from `system`, or `None` if that is the map's own, however it is spelled.
    /// `samples` are some of the points to convert, by which the accuracy is judged.
    ///
    /// # Errors
    /// If the map has no system, or the two differ and one cannot be converted.
    pub fn new(system: &System, samples: &[[f64; 2]], map: &Georeference) -> Result<Option<Self>> {
        let own = map.system().ok_or_else(|| Error::unsupported("the raster has no coordinate system"))?;
        if own.is_named_as(system) {
            return Ok(None);
        }
        let datums = system.description().datum.as_ref().zip(own.description().datum.as_ref());
        let shares_datum = datums.is_some_and(|(theirs, ours)| theirs.is_same_as(ours));
        let has_same_unit = system.degrees_per_unit() == own.degrees_per_unit();
        if shares_datum && has_same_unit && own.definition().is_some() && own.definition() == system.definition() {
            return Ok(None);
        }
        let source = Wgs84::new(system)?;
        let to = map.wgs84()?;
        let surroundings = Surroundings::of(map, to.plane());
        // How well far features are converted is of no account.
        let is_near = |point: &[f64; 2]| source.lon_lat(*point).and_then(|at| surroundings.holding(at)).is_some();
        let mut near: Vec<[f64; 2]> = samples.iter().copied().filter(is_near).collect();
        if near.is_empty() {
            near.extend(map.samples().filter_map(|point| source.map_point(to.lon_lat(point)?)));
        }
        let metres = own.metres_per_unit().or(own.degrees_per_unit().map(|degrees| degrees * METRES_PER_DEGREE));
        let metres = metres.unwrap_or(1.0);
        let [_, x_by_col, x_by_row, _, y_by_col, y_by_row] = map.transform().unwrap_or_default();
        let cell = x_by_col.hypot(y_by_col).min(x_by_row.hypot(y_by_row)) * metres;
        // A side of length L bends by about L² / 8R.
        let longest_side = (cell * EARTH_RADIUS).sqrt().clamp(1e3, 1e5);
        let from = Wgs84::around(system, near)?;
        let source_metres = system.metres_per_unit();
        let conversion = Self { from, to, shares_datum, surroundings, longest_side, source_metres };
        if shares_datum && conversion.moves_nothing_on(map, SAME_PLACE / metres) {
            return Ok(None);
        }
        Ok(Some(conversion))
    }

    fn moves_nothing_on(&self, map: &Georeference, tolerance: f64) -> bool {
        let moved = |point| self.to.plane().map_point(self.lon_lat(point)?);
        let moves = map.samples().filter_map(|[x, y]| moved([x, y]).map(|to| (to[0] - x).hypot(to[1] - y)));
        moves.reduce(f64::max).is_some_and(|furthest| furthest < tolerance)
    }

    /// What to tell the user if the conversion may be off by 10 m or more.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        [&self.from, &self.to].into_iter().filter(|_| !self.shares_datum).filter_map(Wgs84::warning)
    }

    /// Where on the globe the conversion can be trusted, and is needed.
    pub fn surroundings(&self) -> Surroundings {
        self.surroundings
    }

    /// If the source is projected, the longest side in its unit that stays straight enough on the map.
    pub fn longest_projected_side(&self) -> Option<f64> {
        Some(self.longest_side / self.source_metres?)
    }

    /// The longest side in longitude and latitude that stays straight enough on the map.
    pub fn longest_side_in_degrees(&self) -> f64 {
        if self.to.plane().is_unprojected() { f64::INFINITY } else { self.longest_side / METRES_PER_DEGREE }
    }

    /// The first step: a point's degrees from Greenwich on its own datum. A longitude past 180° stays past it.
    pub fn lon_lat(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        let [lon, lat] = self.from.plane().lon_lat(point)?;
        // A box that is drawn around the world may well pass the poles.
        if self.source_metres.is_none() { Some([lon, lat]) } else { on_the_globe([lon, lat]) }
    }

    /// Both steps for a lone point, if the map's projection reaches it.
    pub(crate) fn point(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        let (mut own, plane) = (on_the_globe(self.lon_lat(point)?)?, self.to.plane());
        if !self.shares_datum && own[1].abs() < 90.0 {
            own = self.to.unshifted(self.from.shifted(own))?;
        }
        own[0] = within_half_a_turn(own[0], plane.central_longitude());
        plane.map_point(own).filter(|&point| plane.is_central(own) || plane.leads_back(point, own))
    }

    /// The second step, for a point of the surroundings. It keeps its turn of the globe, and its side of any tear.
    pub fn map_point(&self, [lon, lat]: [f64; 2]) -> Option<[f64; 2]> {
        let mut own = [lon, lat];
        // A shift would give every longitude at a pole the same one.
        if !self.shares_datum && lat.abs() < 90.0 {
            own = self.to.unshifted(self.from.shifted(own))?;
            own[0] = within_half_a_turn(own[0], lon);
        }
        if let Some([west, east]) = self.surroundings.longitudes {
            own[0] = own[0].max(west).min(east);
        }
        self.to.plane().map_point(own)
    }
}
