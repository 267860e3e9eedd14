//! Conversion between a map's coordinates and WGS 84 longitude and latitude.

use super::plane::Plane;
use super::shift::{Shift, in_space};
use crate::system::{Datum, Ellipsoid};
use crate::{Error, Result, System};

/// The error, in metres, from which a warning is due.
const TOLERANCE: f64 = 10.0;
/// A stated accuracy is typical, not the worst, so only one up to this is called tens of metres.
const TENS_OF_METRES: f64 = 35.0;
/// In degrees. A shift whose area lies further from a point is no rival there, however the projection stretches the area.
const REACH: f64 = 5.0;

/// Converts points between one coordinate system and WGS 84.
#[derive(Debug)]
pub struct Wgs84 {
    plane: Plane,
    ellipsoid: Ellipsoid,
    shifts: Vec<Shift>,
    warning: Option<String>,
}

impl Wgs84 {
    /// The conversion for a coordinate system. Its warning holds for all the area in which the datum is used.
    ///
    /// # Errors
    /// If the system is not understood, or its projection does not work both ways.
    pub fn new(system: &System) -> Result<Self> {
        Self::around(system, [])
    }

    /// The same conversion, with a warning only if one is due at these points of the map.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn around(system: &System, points: impl IntoIterator<Item = [f64; 2]>) -> Result<Self> {
        let name = system.epsg().map(|code| format!(" EPSG:{code}")).unwrap_or_default();
        let description = system.description();
        let (Some(datum), Some(plane)) = (&description.datum, Plane::new(description)) else {
            return Err(Error::unsupported(format!("the coordinate system{name} cannot be converted to WGS 84")));
        };
        let mut conversion = Self { plane, ellipsoid: datum.ellipsoid, shifts: Shift::all_for(datum), warning: None };
        conversion.warning = if datum.ellipsoid.is_earth() {
            conversion.error_in_words(datum, points).map(|error| {
                format!("the datum of the coordinate system{name} is only approximated: points may be off by {error}")
            })
        } else {
            Some(format!(
                "the coordinate system{name} is not of the Earth: longitudes and latitudes are its own body's"
            ))
        };
        Ok(conversion)
    }

    fn error_in_words(&self, datum: &Datum, points: impl IntoIterator<Item = [f64; 2]>) -> Option<&'static str> {
        let worst = if self.shifts.is_empty() {
            // Global products put WGS 84 latitudes on a sphere as they are, and a modern datum with no listed shift
            // is centred on the Earth as WGS 84 is.
            let is_modern =
                datum.ellipsoid.is_like(Ellipsoid::WGS84) && (datum.system.is_some() || datum.is_nameless());
            if is_modern || datum.ellipsoid.is_sphere() { 0.0 } else { f64::INFINITY }
        } else {
            // The last shift is preferred to none.
            let possible_rivals = &self.shifts[..self.shifts.len() - 1];
            let frames: Vec<Frame> = possible_rivals.iter().map(|shift| Frame::around(shift, &self.plane)).collect();
            let errors = points.into_iter().filter_map(|point| self.error_at(point, &frames));
            errors.reduce(f64::max).or_else(|| self.shifts.iter().map(|shift| shift.accuracy).reduce(f64::max))?
        };
        match worst {
            ..TOLERANCE => None,
            ..=TENS_OF_METRES => Some("tens of metres"),
            ..=300.0 => Some("hundreds of metres"),
            _ => Some("hundreds of metres or more"),
        }
    }

    /// In metres, at a point of the map. The frames are in the order of the shifts.
    fn error_at(&self, point: [f64; 2], frames: &[Frame]) -> Option<f64> {
        let lon_lat = self.plane.lon_lat(point)?;
        let shift = self.shift_at(lon_lat)?;
        let shifted = shift.apply(lon_lat);
        if shift.distance(lon_lat) > 0.0 {
            // Outside the area for which a shift was measured, all of it is in doubt.
            return Some(shift.accuracy.max(metres_between(lon_lat, shifted)));
        }
        // PROJ goes by the frames, so near the area of a preferred shift it takes that one, which may disagree.
        let preferred = self.shifts.iter().zip(frames).take_while(|(other, _)| other.distance(lon_lat) > 0.0);
        let rivals = preferred.filter(|(other, frame)| frame.holds(point) && other.distance(lon_lat) < REACH);
        let gaps = rivals.map(|(rival, _)| metres_between(shifted, rival.apply(lon_lat)));
        Some(gaps.fold(shift.accuracy, f64::max))
    }

    /// The preferred shift whose area holds the point, or else the nearest.
    fn shift_at(&self, lon_lat: [f64; 2]) -> Option<&Shift> {
        let holding = self.shifts.iter().find(|shift| shift.distance(lon_lat) == 0.0);
        holding.or_else(|| self.shifts.iter().min_by(|a, b| a.distance(lon_lat).total_cmp(&b.distance(lon_lat))))
    }

    /// What to tell the user if the conversion may be off by 10 m or more.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Whether straight lines on the map are straight in longitude and latitude too.
    pub fn is_affine(&self) -> bool {
        self.plane.is_unprojected() && self.shifts.iter().all(Shift::is_null)
    }

    pub(super) fn plane(&self) -> &Plane {
        &self.plane
    }

    /// The longitude (-180 to 180) and latitude of a map point, if it has any.
    pub fn lon_lat(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        let [lon, lat] = self.shifted(on_the_globe(self.plane.lon_lat(point)?)?);
        let lon = if lon.abs() <= 180.0 { lon } else { (lon + 180.0).rem_euclid(360.0) - 180.0 };
        on_the_globe([lon, lat])
    }

    /// The map point at a longitude and latitude, if the projection reaches it.
    pub fn map_point(&self, lon_lat: [f64; 2]) -> Option<[f64; 2]> {
        let own = self.unshifted(lon_lat)?;
        self.plane.map_point(own).filter(|&point| self.plane.is_central(own) || self.plane.leads_back(point, own))
    }

    /// From the system's own datum to WGS 84.
    pub(super) fn shifted(&self, own: [f64; 2]) -> [f64; 2] {
        self.shift_at(own).map_or(own, |shift| shift.apply(own))
    }

    /// From WGS 84 to the system's own datum.
    pub(super) fn unshifted(&self, lon_lat: [f64; 2]) -> Option<[f64; 2]> {
        match self.shift_at(lon_lat) {
            Some(shift) if !shift.is_null() => Some(shift.undo(on_the_globe(lon_lat)?)),
            _ => Some(lon_lat),
        }
    }

    /// A map point in metres from the centre of its own planet. Global products put WGS 84 latitudes on a sphere as they
    /// are, so the Earth is always that ellipsoid.
    pub(crate) fn in_space(&self, point: [f64; 2]) -> Option<[f64; 3]> {
        let ellipsoid = if self.ellipsoid.is_earth() { Ellipsoid::WGS84 } else { self.ellipsoid };
        Some(in_space(ellipsoid, on_the_globe(self.plane.lon_lat(point)?)?))
    }
}

/// The smallest upright rectangle of the map that holds the area of a shift.
struct Frame {
    low: [f64; 2],
    high: [f64; 2],
}

impl Frame {
    /// It is empty on a map of longitudes and latitudes, where the area is its own frame.
    fn around(shift: &Shift, plane: &Plane) -> Self {
        let mut frame = Self { low: [f64::INFINITY; 2], high: [f64::NEG_INFINITY; 2] };
        if plane.is_unprojected() {
            return frame;
        }
        for point in shift.outline().filter_map(|lon_lat| plane.map_point(lon_lat)) {
            frame.low = [0, 1].map(|axis| frame.low[axis].min(point[axis]));
            frame.high = [0, 1].map(|axis| frame.high[axis].max(point[axis]));
        }
        frame
    }

    fn holds(&self, point: [f64; 2]) -> bool {
        (0..2).all(|axis| (self.low[axis]..=self.high[axis]).contains(&point[axis]))
    }
}

fn metres_between(one: [f64; 2], other: [f64; 2]) -> f64 {
    let [from, to] = [one, other].map(|point| in_space(Ellipsoid::WGS84, point));
    (to[0] - from[0]).hypot(to[1] - from[1]).hypot(to[2] - from[2])
}

/// The centres of a global grid's outer rows may pass a pole by a rounding error.
pub(super) fn on_the_globe([lon, lat]: [f64; 2]) -> Option<[f64; 2]> {
    (lon.is_finite() && lat.abs() <= 90.001).then_some([lon, lat.clamp(-90.0, 90.0)])
}
