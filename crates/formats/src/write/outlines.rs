//! From outlines along cell edges to polygons in WGS 84.

use landbridge::{Cell, Task, try_push};

use super::antimeridian;
use crate::rings::{Ring, sides};
use crate::{Error, Result};
use landbridge_geo::{Georeference, Wgs84};

/// Nine decimals are a tenth of a millimetre. Adding zero turns -0 into 0.
pub(super) fn rounded(degrees: f64) -> f64 {
    (degrees * 1e9).round() / 1e9 + 0.0
}

/// Closed rings, the outer ones counter-clockwise, none of which crosses the antimeridian.
pub(super) fn in_wgs84(polygons: &[Vec<Vec<Cell>>], map: &Georeference, to: &Wgs84) -> Result<Vec<Vec<Ring>>> {
    let Some((start, next)) = polygons.iter().flatten().flat_map(|ring| sides(ring)).next() else {
        return Ok(Vec::new());
    };
    let tracer = Tracer { map, to, is_mirrored: is_mirrored(map, to, start, next) };
    // A side that bends needs every corner on its way, or it would part from its neighbours and cross other rings.
    let stays_straight = to.is_affine() && !map.is_rotated();
    let mut converted = tracer.polygons(polygons, !stays_straight)?;
    let is_at_pole = |&[_, lat]: &[f64; 2]| lat.abs() == 90.0 && !map.is_lon_lat();
    let jumps = |ring: &Ring| sides(ring).any(|(from, to)| (to[0] - from[0]).abs() > 180.0 || is_at_pole(&from));
    let needs_cut =
        if stays_straight { leaves_the_globe(polygons, map, to) } else { converted.iter().flatten().any(jumps) };
    if needs_cut {
        if stays_straight {
            converted = tracer.polygons(polygons, true)?;
        }
        converted = antimeridian::cut(converted.iter().flatten())?;
    }
    for ring in converted.iter_mut().flatten() {
        if let Some(&first) = ring.first() {
            try_push(ring, first)?;
        }
    }
    Ok(converted)
}

/// On a map whose columns are meridians, whether the longitudes of the polygons wrap between their two ends.
fn leaves_the_globe(polygons: &[Vec<Vec<Cell>>], map: &Georeference, to: &Wgs84) -> bool {
    let degrees = map.system().and_then(|system| system.degrees_per_unit()).unwrap_or(1.0);
    let outer_corners = polygons.iter().filter_map(|polygon| polygon.first()).flatten();
    let mut offsets = outer_corners.filter_map(|&corner| {
        let [x, _] = map.corner(corner);
        Some(to.lon_lat([x, 0.0])?[0] - x * degrees)
    });
    offsets.next().is_some_and(|first| offsets.any(|offset| (offset - first).abs() > 180.0))
}

/// Whether what lies left of the side from `start` towards `next` comes to lie on its right.
fn is_mirrored(map: &Georeference, to: &Wgs84, start: Cell, next: Cell) -> bool {
    let origin = map.corner(start);
    let step = |corner: Cell| [0, 1].map(|axis| map.corner(corner)[axis] - origin[axis]);
    let by_row = step(Cell::new(start.row + 1, start.col));
    let by_col = step(Cell::new(start.row, start.col + 1));
    let down = f64::from(next.row.cmp(&start.row) as i8);
    let right = f64::from(next.col.cmp(&start.col) as i8);
    let inside = |ahead: f64, left: f64| {
        let rows = ahead * down - left * right;
        let cols = ahead * right + left * down;
        lon_lat(map, to, [0, 1].map(|axis| origin[axis] + rows * by_row[axis] + cols * by_col[axis]))
    };
    // These lie in the first cell, near its middle but clear of a pole that may be there.
    let (Some(here), Some(ahead), Some(left)) = (inside(0.55, 0.55), inside(0.56, 0.55), inside(0.55, 0.56)) else {
        return false;
    };
    let [ahead, left] =
        [ahead, left].map(|[lon, lat]| [(lon - here[0] + 180.0).rem_euclid(360.0) - 180.0, lat - here[1]]);
    let turn = ahead[0] * left[1] - ahead[1] * left[0];
    // Past a pole all latitudes are one, and the transform alone tells.
    if turn == 0.0 { by_col[0] * by_row[1] > by_col[1] * by_row[0] } else { turn < 0.0 }
}

/// Cells that are centred on a pole reach past it, and are cut off there.
fn lon_lat(map: &Georeference, to: &Wgs84, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
    let pole = map.system()?.degrees_per_unit().map_or(f64::INFINITY, |degrees| 90.0 / degrees.abs());
    to.lon_lat([x, y.min(pole).max(-pole)])
}

struct Tracer<'a> {
    map: &'a Georeference,
    to: &'a Wgs84,
    is_mirrored: bool,
}

impl Tracer<'_> {
    fn polygons(&self, polygons: &[Vec<Vec<Cell>>], every_corner: bool) -> Result<Vec<Vec<Ring>>> {
        let task = Task::unnamed();
        let mut converted = Vec::new();
        for polygon in polygons {
            let mut rings = Vec::new();
            for ring in polygon {
                task.advance(0)?;
                try_push(&mut rings, self.ring(ring, every_corner)?)?;
            }
            try_push(&mut converted, rings)?;
        }
        Ok(converted)
    }

    fn ring(&self, corners: &[Cell], every_corner: bool) -> Result<Ring> {
        let towards = |from: usize, to: usize| from.wrapping_add_signed(to.cmp(&from) as isize);
        let mut ring = Vec::new();
        for (mut corner, end) in sides(corners) {
            while corner != end {
                let point = lon_lat(self.map, self.to, self.map.corner(corner)).ok_or_else(|| {
                    Error::unsupported(format!("a corner of {corner} is not on the Earth; write a .gpkg instead"))
                })?;
                try_push(&mut ring, point.map(rounded))?;
                let next = Cell::new(towards(corner.row, end.row), towards(corner.col, end.col));
                corner = if every_corner { next } else { end };
            }
        }
        if self.is_mirrored {
            ring.reverse();
        }
        Ok(ring)
    }
}
