//! Moving a geometry onto a map: to longitude and latitude, round the globe, into the map's surroundings, and then to
//! the map's own coordinates.

use landbridge::{Cell, try_collect, try_copy, try_push};
use landbridge_geo::Reprojection;

use super::clipping::{closed, in_pieces, line_within, ring_within};
use super::layer::Geometry;
use super::longitudes::Globe;
use crate::Result;
use crate::rings::{Ring, bounds};
use landbridge_geo::{Georeference, System};

type Line = Vec<[f64; 2]>;

pub(super) struct Mover {
    /// With none, the layer is in the map's system, and nothing is clipped.
    reprojection: Option<Reprojection>,
    /// In degrees if there is a reprojection, or else in the map's unit.
    globe: Globe,
}

impl Mover {
    /// `None` if nothing would move.
    pub fn new(reprojection: Option<Reprojection>, map: &Georeference) -> Option<Self> {
        let globe = match &reprojection {
            Some(reprojection) => {
                let [west, east] = reprojection.surroundings().longitudes.unwrap_or([-180.0, 180.0]);
                Globe { turn: 360.0, west, east }
            }
            None => {
                let (rows, cols) = map.dim();
                let corners = [(0, 0), (0, cols), (rows, 0), (rows, cols)];
                let [west, _, east, _] = bounds(corners.map(|(row, col)| map.corner(Cell::new(row, col))))?;
                Globe { turn: 360.0 / map.system().and_then(System::degrees_per_unit)?, west, east }
            }
        };
        Some(Self { reprojection, globe })
    }

    pub fn geometry(&self, geometry: &Geometry) -> Result<Geometry> {
        let mut moved = Geometry::default();
        for point in geometry.points.iter().filter_map(|&point| self.point(point)) {
            try_push(&mut moved.points, point)?;
        }
        for line in &geometry.lines {
            self.add_line(line, &mut moved)?;
        }
        for polygon in &geometry.polygons {
            self.add_polygon(polygon, &mut moved)?;
        }
        Ok(moved)
    }

    fn point(&self, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
        let Some(reprojection) = &self.reprojection else {
            return Some([x + self.globe.shifts(&[[x, y]]).next().unwrap_or(0.0), y]);
        };
        reprojection.map_point(reprojection.surroundings().holding(reprojection.lon_lat([x, y])?)?)
    }

    fn add_line(&self, line: &[[f64; 2]], moved: &mut Geometry) -> Result<()> {
        let mut line = self.on_the_globe(line)?;
        if self.jumps(&line) {
            self.globe.unwrap(&mut line);
        }
        for shift in self.shifts(&line) {
            for stretch in line_within(shifted(&line, shift)?, self.frame())? {
                moved.add_line(self.on_the_map(stretch)?)?;
            }
        }
        Ok(())
    }

    fn add_polygon(&self, polygon: &[Ring], moved: &mut Geometry) -> Result<()> {
        let mut rings = Vec::new();
        let mut has_jumped = false;
        for ring in polygon {
            // The first vertex may be one that cannot be converted.
            let mut ring = closed(self.on_the_globe(&closed(try_copy(ring)?)?)?)?;
            if self.jumps(&ring) {
                self.globe.unwrap_ring(&mut ring)?;
                has_jumped = true;
            }
            try_push(&mut rings, ring)?;
        }
        if has_jumped {
            self.globe.gather(&mut rings);
        }
        for shift in rings.first().map(|outer| self.shifts(outer)).unwrap_or_default() {
            let mut copy = Vec::new();
            for ring in &rings {
                try_push(&mut copy, self.on_the_map(ring_within(shifted(ring, shift)?, self.frame())?)?)?;
            }
            moved.add_polygon(copy)?;
        }
        Ok(())
    }

    /// The longitudes and latitudes of those vertices that have any.
    fn on_the_globe(&self, line: &[[f64; 2]]) -> Result<Line> {
        let Some(reprojection) = &self.reprojection else { return Ok(try_copy(line)?) };
        let convert = |line: &[[f64; 2]]| try_collect(line.iter().filter_map(|&point| reprojection.lon_lat(point)));
        Ok(match reprojection.longest_projected_side() {
            Some(longest) => convert(&in_pieces(line, longest, |_, _| true)?)?,
            None => convert(line)?,
        })
    }

    fn on_the_map(&self, line: Line) -> Result<Line> {
        let Some(reprojection) = &self.reprojection else { return Ok(line) };
        // Of a projected layer's sides, only those that run along the frame or to a pole are straight in degrees.
        let is_straight = |from: [f64; 2], to: [f64; 2]| !self.was_projected() || from[0] == to[0] || from[1] == to[1];
        let line = in_pieces(&line, reprojection.longest_side_in_degrees(), is_straight)?;
        Ok(try_collect(line.into_iter().filter_map(|point| reprojection.map_point(point)))?)
    }

    fn was_projected(&self) -> bool {
        self.reprojection.as_ref().is_some_and(|reprojection| reprojection.longest_projected_side().is_some())
    }

    /// Longitudes that come from a projection always jump at the antimeridian.
    fn jumps(&self, line: &[[f64; 2]]) -> bool {
        self.was_projected() || self.globe.jumps(line)
    }

    fn shifts(&self, line: &[[f64; 2]]) -> Vec<f64> {
        let shifts: Vec<f64> = self.globe.shifts(line).collect();
        match &self.reprojection {
            Some(reprojection) if reprojection.surroundings().longitudes.is_none() => vec![0.0],
            None if shifts.is_empty() => vec![0.0],
            _ => shifts,
        }
    }

    /// What lines and rings are clipped to.
    fn frame(&self) -> [f64; 4] {
        const ALL: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
        let surroundings = self.reprojection.as_ref().map(Reprojection::surroundings);
        let [west, east] = surroundings.and_then(|around| around.longitudes).unwrap_or(ALL);
        let [south, north] = surroundings.map_or(ALL, |around| around.latitudes);
        [west, south, east, north]
    }
}

fn shifted(vertices: &[[f64; 2]], shift: f64) -> Result<Line> {
    Ok(try_collect(vertices.iter().map(|&[x, y]| [x + shift, y]))?)
}
