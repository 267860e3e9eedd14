//! Points, lines and polygons from GeoJSON, Shapefiles and GeoPackages, zipped or not.

mod clipping;
mod conversion;
mod dbf;
mod encodings;
mod geojson;
mod geopackage;
pub(crate) mod json;
mod layer;
mod longitudes;
mod moving;
mod names;
mod paths;
mod shp;
mod wkb;
mod zipped;

use std::path::Path;

use crate::archive::name_archive;
use crate::text::{decode, read_bytes};
use crate::{Error, Result, rings};
pub use json::MAX_JSON_NESTING;
use landbridge_geo::System;
pub use layer::{Attribute, Feature, Geometry, Layer, LayerInfo, MAX_FEATURES, MAX_VERTICES};
pub(crate) use names::NAMES;
use paths::Format;
pub use paths::{file_of, is_vector};

/// Reads a layer, with each feature's value of `field`. `file.gpkg:layer` or `file.zip:layer` names one of several.
///
/// # Errors
/// If the file is malformed or past a limit, has curves, lacks the field or the layer, or has several layers and none
/// is named.
pub fn read(path: &Path, field: Option<&str>) -> Result<Layer> {
    let (file, table) = paths::split(path);
    let read = |found: &Path, table: Option<&str>| match Format::of(found) {
        Some(Format::GeoPackage) => geopackage::read(found, table, field, path),
        _ => read_only_layer(found, field).map(|(layer, _)| layer),
    };
    let layer = match Format::of(&file) {
        Some(Format::Zip) => zipped::with_layer(&file, table, |unpacked, table| {
            let mut layer = read(unpacked, table)?;
            layer.warnings.iter_mut().for_each(|warning| name_archive(warning, unpacked, &file));
            Ok(layer)
        }),
        _ => read(&file, table),
    };
    let mut layer = layer.map_err(|error| error.in_file(path))?;
    layer.name = path.display().to_string();
    if layer.system.is_none() {
        layer.warnings.push(format!("{}: it has no coordinate system, and is taken to be in the raster's", layer.name));
    }
    Ok(layer)
}

/// Parses GeoJSON whose coordinates are in `system`. With `None` it has no system, unless a `crs` member names one.
///
/// # Errors
/// If the text is malformed or past a limit, or lacks the field.
pub fn from_geojson(name: &str, text: &str, system: Option<System>, field: Option<&str>) -> Result<Layer> {
    let (layer, _) = geojson::parse(text, system, field).map_err(|error| error.in_file(name))?;
    Ok(Layer { name: name.to_owned(), ..layer })
}

/// Tells what each layer of a file holds, or the one that the path names.
///
/// # Errors
/// If the file is malformed, or lacks that layer.
pub fn describe(path: &Path) -> Result<Vec<LayerInfo>> {
    let (file, table) = paths::split(path);
    let describe = |found: &Path, table: Option<&str>| match Format::of(found) {
        Some(Format::GeoPackage) => geopackage::describe(found, table),
        _ => describe_only_layer(found).map(|layer| vec![layer]),
    };
    let layers = match (Format::of(&file), table) {
        (Some(Format::Zip), None) => zipped::with_each(&file, |unpacked| describe(unpacked, None)),
        (Some(Format::Zip), Some(_)) => zipped::with_layer(&file, table, describe),
        _ => describe(&file, table),
    };
    layers.map_err(|error| error.in_file(path))
}

/// The layer of a format that has just one, and its fields' names and types.
fn read_only_layer(file: &Path, field: Option<&str>) -> Result<(Layer, Vec<(String, String)>)> {
    match Format::of(file) {
        Some(Format::Shapefile) => shp::read(file, field),
        Some(Format::GeoJson) => {
            let (mut layer, fields) = geojson::parse(&decode(&read_bytes(file)?)?, None, field)?;
            layer.system.get_or_insert_with(|| System::from_epsg(4326));
            Ok((layer, fields))
        }
        _ => Err(Error::unsupported("a vector file's name must end in .gpkg, .shp, .geojson, .geojsonl or .zip")),
    }
}

fn describe_only_layer(file: &Path) -> Result<LayerInfo> {
    let (layer, fields) = read_only_layer(file, None)?;
    let geometries = || layer.features.iter().map(|feature| &feature.geometry);
    let has_points = geometries().any(|geometry| !geometry.points.is_empty());
    let has_lines = geometries().any(|geometry| !geometry.lines.is_empty());
    let has_polygons = geometries().any(|geometry| !geometry.polygons.is_empty());
    let geometry = match (has_points, has_lines, has_polygons) {
        (false, false, false) => "none",
        (true, false, false) => "point",
        (false, true, false) => "line",
        (false, false, true) => "polygon",
        _ => "mixed",
    };
    Ok(LayerInfo {
        name: file.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        geometry: geometry.to_owned(),
        features: layer.features.len(),
        bounds: rings::bounds(geometries().flat_map(Geometry::vertices)),
        system: layer.system,
        fields,
    })
}
