//! The part of the globe around a map. Far from its centre a projection may put a point anywhere, even on the map.

use landbridge::Cell;

use super::plane::{Plane, within_half_a_turn};
use super::wgs84::on_the_globe;
use crate::Georeference;

/// The steps along each side of the lattice of points from which the surroundings are found.
const STEPS: usize = 32;
/// In degrees. It is far more than any two datums differ by.
const LEAST_MARGIN: f64 = 1.0;

/// A box of degrees from Greenwich that holds a map, with a margin wherever the map's projection allows one.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    /// The west and east edges, which may be past 180°. There are none if the box goes round a pole without a cut.
    pub longitudes: Option<[f64; 2]>,
    /// The south and north edges.
    pub latitudes: [f64; 2],
}

impl Surroundings {
    pub(super) fn of(map: &Georeference, plane: &Plane) -> Self {
        let (rows, cols) = map.dim();
        let mut low = [f64::INFINITY; 2];
        let mut high = [f64::NEG_INFINITY; 2];
        // Longitudes are counted from the central meridian if the projection is torn behind that, or else from the map.
        let middle =
            plane.lon_lat(map.centre(Cell::new(rows / 2, cols / 2))).filter(|&[_, lat]| !plane.is_torn_at(lat));
        let centre = middle.map_or(plane.central_longitude(), |[lon, _]| lon);
        let mut include = |[lon, lat]: [f64; 2]| {
            let lon = if plane.is_unprojected() { lon } else { within_half_a_turn(lon, centre) };
            low = [low[0].min(lon), low[1].min(lat)];
            high = [high[0].max(lon), high[1].max(lat)];
        };
        let spread = |len: usize| (0..=STEPS).map(move |step| (len as f64 * step as f64 / STEPS as f64) as usize);
        for corner in spread(rows).flat_map(|row| spread(cols).map(move |col| map.corner(Cell::new(row, col)))) {
            match plane.lon_lat(corner).filter(|&point| plane.is_unprojected() || on_the_globe(point).is_some()) {
                Some(point) => include(point),
                // Only a map of much of the world has corners that are on no globe.
                None => [[centre - 179.9, -90.0], [centre + 179.9, 90.0]].into_iter().for_each(&mut include),
            }
        }
        for pole in [[centre, -90.0], [centre, 90.0]].into_iter().filter(|_| !plane.is_unprojected()) {
            if plane.map_point(pole).is_some_and(|at| map.cell_at(at).is_some() && plane.leads_back(at, pole)) {
                include(pole);
            }
        }

        // The margin is also more than a cell, and more than the lattice can have missed.
        let step = |axis: usize, cells: usize| (high[axis] - low[axis]) / cells.clamp(1, STEPS) as f64;
        let margin = LEAST_MARGIN + step(1, rows.min(cols));
        let latitudes = [(low[1] - margin).max(-90.0), (high[1] + margin).min(90.0)];
        if plane.is_unprojected() {
            let margin = LEAST_MARGIN + step(0, cols);
            return Self { longitudes: Some([low[0] - margin, high[0] + margin]), latitudes };
        }
        let margin = margin / latitudes[0].abs().max(latitudes[1].abs()).to_radians().cos();
        let [west, east] = [low[0] - margin, high[0] + margin];
        let [west_end, east_end] = plane.longitude_ends();
        let longitudes = match middle {
            Some(_) => Some([west, east]).filter(|_| east - west < 180.0),
            None => Some([west.max(west_end), east.min(east_end)]),
        };
        Self { longitudes, latitudes }
    }

    /// The point with its longitude turned into the box, if it lies there.
    pub fn holding(&self, [lon, lat]: [f64; 2]) -> Option<[f64; 2]> {
        /// A box stops just short of the meridian along which its projection is torn.
        const SLACK: f64 = 1e-6;
        let [south, north] = self.latitudes;
        let [west, east] = self.longitudes.unwrap_or([-180.0, 180.0]);
        let is_within = |lon: &f64| (west - SLACK..=east + SLACK).contains(lon);
        let lon = [lon, within_half_a_turn(lon, west.midpoint(east))].into_iter().find(is_within)?;
        (south..=north).contains(&lat).then_some([lon, lat])
    }
}
