//! The ground at some points of the map, between which a page interpolates its scale bar, longitudes and latitudes.

use landbridge::Cell;
use landbridge_geo::Georeference;
use serde_json::{Value, json};

use super::pack::{pack, single};
use crate::Result;

/// Along each side. Cubics through them miss by under a metre on a continent, and by 200 m on the whole world.
const POINTS: usize = 33;

pub fn describe(map: &Georeference) -> Result<Value> {
    let (rows, cols) = map.dim();
    let along = |count: usize, point: usize| (count * point) as f64 / (POINTS - 1) as f64;
    let points = || (0..POINTS * POINTS).map(|at| [along(rows, at / POINTS), along(cols, at % POINTS)]);
    let widths = map.spacing().ok().map(|spacing| {
        pack(points().map(|[row, col]| {
            let cell = Cell::new((row as usize).min(rows.max(1) - 1), (col as usize).min(cols.max(2) - 2));
            single(spacing.distance(cell, Cell::new(cell.row, cell.col + 1)))
        }))
    });
    Ok(json!({
        "points": POINTS,
        "unit": map.length_unit(),
        "cellWidths": widths.transpose()?,
        "onTheGlobe": on_the_globe(map, points()).map(|points| pack(points.into_iter().flatten())).transpose()?,
    }))
}

/// Each point on a sphere of radius 1, where neither a pole nor the 180th meridian breaks the interpolation.
fn on_the_globe(map: &Georeference, points: impl Iterator<Item = [f64; 2]>) -> Option<Vec<[f64; 3]>> {
    let [left, x_by_col, x_by_row, top, y_by_col, y_by_row] = map.transform().filter(|_| !map.is_lon_lat())?;
    let conversion = map.wgs84().ok()?;
    let on_a_sphere = |[row, col]: [f64; 2]| {
        let point = [left + col * x_by_col + row * x_by_row, top + col * y_by_col + row * y_by_row];
        let [lon, lat] = conversion.lon_lat(point)?.map(f64::to_radians);
        Some([lat.cos() * lon.cos(), lat.cos() * lon.sin(), lat.sin()])
    };
    points.map(on_a_sphere).collect()
}
