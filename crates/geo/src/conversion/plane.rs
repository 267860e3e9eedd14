//! Between a map's coordinates and the longitude and latitude of its own datum.

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::grids::Grid;
use crate::system::{Axes, Description, Role, Unit};

/// In degrees, how far a longitude stays from the meridian along which a projection is torn, so as to keep its side.
const SHORT_OF_THE_TEAR: f64 = 1e-9;

#[derive(Debug)]
enum Formulae {
    Unprojected,
    Library { globe: Box<Proj>, map: Box<Proj> },
    Own(Grid),
}

/// Its longitudes and latitudes are in degrees, from Greenwich.
#[derive(Debug)]
pub(super) struct Plane {
    formulae: Formulae,
    axes: Axes,
    /// The degrees or metres in a unit of the map.
    unit: f64,
    meridian: f64,
    central_longitude: f64,
}

impl Plane {
    /// `None` if the system is not understood, or its projection does not work both ways.
    pub fn new(system: &Description) -> Option<Self> {
        let datum = system.datum.as_ref()?;
        let meridian = datum.meridian;
        let (unit, projection) = match system.unit? {
            Unit::Degrees(unit) => {
                let formulae = Formulae::Unprojected;
                return Some(Self { formulae, axes: Axes::EastNorth, unit, meridian, central_longitude: meridian });
            }
            Unit::Metres(unit) => (unit, system.projection.as_ref()?),
        };
        let terms = projection.terms(datum.ellipsoid)?;
        let formulae = match Grid::new(projection, datum.ellipsoid) {
            Some(grid) => Formulae::Own(grid),
            None => {
                let map = Box::new(Proj::from_proj_string(&terms).ok()?);
                if map.is_geocent() || map.is_latlong() || !map.has_inverse() || !map.has_forward() {
                    return None;
                }
                // With no datum on this side, proj4rs shifts nothing.
                let globe = Box::new(Proj::from_proj_string("+proj=longlat +R=1").ok()?);
                Formulae::Library { globe, map }
            }
        };
        let central_longitude = meridian + projection.value(Role::Longitude).unwrap_or(0.0);
        Some(Self { formulae, axes: projection.axes, unit, meridian, central_longitude })
    }

    pub fn is_unprojected(&self) -> bool {
        matches!(self.formulae, Formulae::Unprojected)
    }

    pub fn central_longitude(&self) -> f64 {
        self.central_longitude
    }

    /// The least and the greatest longitude, on either side of the meridian behind the central one.
    pub fn longitude_ends(&self) -> [f64; 2] {
        [-1.0, 1.0].map(|side| self.central_longitude + side * (180.0 - SHORT_OF_THE_TEAR))
    }

    /// Whether those two lie apart on the map, as on a cylinder or a cone, but not around a pole.
    pub fn is_torn_at(&self, lat: f64) -> bool {
        match self.longitude_ends().map(|lon| self.map_point([lon, lat])) {
            [Some(west), Some(east)] => (east[0] - west[0]).hypot(east[1] - west[1]) * self.unit > 1.0,
            _ => true,
        }
    }

    /// False if `point` is another place than the one that was projected to it, as happens far from the centre.
    pub fn leads_back(&self, point: [f64; 2], [lon, lat]: [f64; 2]) -> bool {
        self.lon_lat(point).is_none_or(|[own_lon, own_lat]| {
            let east = (within_half_a_turn(own_lon, lon) - lon) * lat.to_radians().cos();
            east.hypot(own_lat - lat) < 1.0
        })
    }

    /// Whether a point is so near the central meridian that the formulae are sure to hold.
    pub fn is_central(&self, [lon, _]: [f64; 2]) -> bool {
        match self.formulae {
            Formulae::Unprojected => true,
            Formulae::Library { .. } => (lon - self.central_longitude).abs() < 20.0,
            Formulae::Own(_) => false,
        }
    }

    pub fn lon_lat(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        let [x, y] = self.axes.turn(point).map(|coordinate| coordinate * self.unit);
        let [lon, lat] = match &self.formulae {
            Formulae::Unprojected => [x, y],
            Formulae::Library { globe, map } => convert(map, globe, [x, y])?.map(f64::to_degrees),
            Formulae::Own(grid) => grid.unproject([x, y])?.map(f64::to_degrees),
        };
        Some([lon + self.meridian, lat])
    }

    pub fn map_point(&self, [lon, lat]: [f64; 2]) -> Option<[f64; 2]> {
        let lon_lat = [lon - self.meridian, lat];
        let point = match &self.formulae {
            Formulae::Unprojected => lon_lat,
            Formulae::Library { globe, map } => convert(globe, map, lon_lat.map(f64::to_radians))?,
            Formulae::Own(grid) => grid.project(lon_lat.map(f64::to_radians)),
        };
        Some(self.axes.turn(point.map(|coordinate| coordinate / self.unit)))
    }
}

/// The spelling of a longitude that is nearest to `near`. One that is just half a turn away stays as it is.
pub(super) fn within_half_a_turn(lon: f64, near: f64) -> f64 {
    lon + ((near - lon) / 360.0).round_ties_even() * 360.0
}

fn convert(from: &Proj, to: &Proj, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
    let (x, y) = transform_xy(from, to, x, y).ok()?;
    (x.is_finite() && y.is_finite()).then_some([x, y])
}
