//! What a file holds: what a user needs to know before choosing options.

mod census;
mod raster;
mod text;
mod vector;

use std::path::Path;

use landbridge_formats::Result;
use landbridge_formats::raster::ReadOptions;
use landbridge_formats::vector::{describe, is_vector};

use crate::context::{Context, Stage};
use crate::json::Json;
use crate::map::Map;
use raster::RasterInfo;

/// A description, for a program and for a person.
#[derive(Clone, Debug)]
pub struct Info {
    /// As one JSON object.
    pub json: Json,
    /// As lines of text, in which a file's own words cannot steer a terminal.
    pub words: String,
}

/// Describes a raster or a vector file. Of several layers of a raster, the first is taken unless `layer` is given.
/// A raster that is too large to read is described by its header, with a warning.
pub fn of_file(path: &Path, options: &ReadOptions, context: Context) -> Result<Info> {
    if is_vector(path) {
        context.stage(Stage::Reading(path));
        let name = path.display().to_string();
        let layers = describe(path)?;
        return Ok(Info { json: vector::json(&name, &layers), words: vector::words(&name, &layers) });
    }
    let raster = RasterInfo::of_file(path, options, context)?;
    Ok(Info { json: raster.json(), words: raster.words() })
}

/// Describes a map, which is one layer.
pub fn of_map(map: &Map, context: Context) -> Result<Info> {
    let raster = RasterInfo::of_map(map, context)?;
    Ok(Info { json: raster.json(), words: raster.words() })
}
