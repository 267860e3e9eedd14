//! Sites: reading them from a table or a vector file.

mod geojson;
mod list;
mod points;
mod table;
mod wkt_point;

use std::path::Path;

use crate::text::{decode, extension, read_bytes};
pub use crate::vector::MAX_JSON_NESTING;
use crate::{Error, Result, vector};
use landbridge_geo::System;
pub use list::{MAX_SITES, Position, Rival, Site, Sites};
pub(crate) use table::names_coordinates;

/// Reads the points of a [`vector`] file, or else a table with the columns `row,col`, `x,y` or `lon,lat`, or with
/// points in well-known text. A site whose coordinates are missing has NaN for them.
///
/// # Errors
/// If the file is malformed or ambiguous, or has no sites or more than [`MAX_SITES`].
pub fn read(path: &Path) -> Result<Sites> {
    let mut sites = parse_file(path).map_err(|error| error.in_file(path))?;
    sites.file = Some(path.display().to_string());
    sites.drop_garbled_names();
    Ok(sites)
}

fn parse_file(path: &Path) -> Result<Sites> {
    let sites = match extension(&vector::file_of(path)).as_str() {
        "geojson" | "json" => geojson::parse(&decode(&read_bytes(path)?)?, geojson::Coordinates::Standard)?,
        name if name == "zip" || vector::is_vector(path) => points::of_layer(vector::read(path, None)?)?,
        "kml" | "kmz" | "gpx" | "xlsx" | "xls" | "ods" => {
            return Err(Error::unsupported(
                "sites must be CSV, TSV or GeoJSON, a Shapefile or a GeoPackage; export them as one of those",
            ));
        }
        _ => table::parse(&decode(&read_bytes(path)?)?)?,
    };
    if sites.as_slice().is_empty() {
        return Err(Error::invalid("it holds no sites"));
    }
    Ok(sites)
}

/// Parses GeoJSON whose coordinates are in `system`. With `None` they are in the raster's own coordinates, unless the
/// text has a `crs` member that names a system.
///
/// # Errors
/// If the text is malformed, or has no points, other shapes, or more than [`MAX_SITES`].
pub fn from_geojson(text: &str, system: Option<System>) -> Result<Sites> {
    let coordinates = match system {
        Some(system) => geojson::Coordinates::In(system),
        None => geojson::Coordinates::Raster,
    };
    let sites = geojson::parse(text, coordinates)?;
    if sites.as_slice().is_empty() {
        return Err(Error::invalid("there are no sites"));
    }
    Ok(sites)
}
