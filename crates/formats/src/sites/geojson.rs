//! Sites as GeoJSON points.
//!
//! The parser is that of layers, but its features become sites one at a time. By way of a whole layer, a million sites
//! take 390 MB instead of 260, and too many could not be refused before they are parsed.

use super::list::{Sites, check_count};
use super::points::{add_points, sites_in};
use crate::text::quoted;
use crate::vector::json::{Document, feature_name, geometry, has_type};
use crate::{Error, Result};
use landbridge_geo::System;

/// What the numbers of a point mean.
pub(super) enum Coordinates {
    /// Longitude and latitude in WGS 84, as RFC 7946 asks, unless a `crs` member names a system.
    Standard,
    /// The raster's own x and y, unless a `crs` member names a system.
    Raster,
    In(System),
}

pub(super) fn parse(text: &str, coordinates: Coordinates) -> Result<Sites> {
    let document = Document::parse(text, check_count)?;
    let system = match coordinates {
        Coordinates::Standard => document.system()?.or_else(|| Some(System::from_epsg(4326))),
        Coordinates::Raster => document.system()?,
        Coordinates::In(system) => Some(system),
    };
    let (mut sites, position) = sites_in(system);
    document.for_each(|object, place| {
        let is_feature = has_type(object, "feature");
        let shape = if is_feature { &object["geometry"] } else { object };
        if let Some(kind) = shape["type"].as_str()
            && !["point", "multipoint", "geometrycollection"].iter().any(|allowed| has_type(shape, allowed))
        {
            return Err(Error::invalid(format!("sites must be points, but this is a {}", quoted(kind))));
        }
        let mut parts = geometry(object)?;
        if is_feature && shape.is_null() {
            parts.points.push([f64::NAN; 2]);
        }
        let name = if is_feature { feature_name(object) } else { None };
        add_points(&mut sites, &parts, name, position, place)
    })?;
    Ok(sites)
}
