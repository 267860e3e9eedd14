//! Sites from the points of features.

use super::list::{Position, Sites};
use crate::vector::{Geometry, Layer};
use crate::{Error, Place, Result};
use landbridge_geo::System;

/// What the two numbers of a point mean.
type Meaning = fn([f64; 2]) -> Position;

/// An empty list for points in `system`, or in the raster's own coordinates.
pub(super) fn sites_in(system: Option<System>) -> (Sites, Meaning) {
    let mut sites = Sites::default();
    // WGS 84, without heights and with them.
    if matches!(system.as_ref().and_then(System::epsg), Some(4326 | 4979)) {
        return (sites, Position::LonLat);
    }
    sites.system = system;
    (sites, Position::Map)
}

pub(super) fn add_points(
    sites: &mut Sites,
    geometry: &Geometry,
    name: Option<String>,
    position: Meaning,
    place: Option<Place>,
) -> Result<()> {
    if !geometry.polygons.is_empty() || !geometry.lines.is_empty() {
        let kind = if geometry.polygons.is_empty() { "line" } else { "polygon" };
        return Err(Error::invalid(format!("sites must be points, but this is a {kind}")));
    }
    geometry.points.iter().try_for_each(|&point| sites.push(name.clone(), position(point), place))
}

/// A feature with no geometry is a site whose coordinates are missing.
pub(super) fn of_layer(layer: Layer) -> Result<Sites> {
    let (mut sites, position) = sites_in(layer.system);
    sites.warnings = layer.warnings;
    for (mut feature, number) in layer.features.into_iter().zip(1..) {
        if feature.geometry.vertices().next().is_none() {
            feature.geometry.points.push([f64::NAN; 2]);
        }
        let place = Place::Feature(number);
        let added = add_points(&mut sites, &feature.geometry, feature.name, position, Some(place));
        added.map_err(|error| error.at(place))?;
    }
    Ok(sites)
}
