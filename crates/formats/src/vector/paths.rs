//! Paths of vector files, which may name a layer: `file.gpkg:layer`, `file.zip:layer`.

use std::path::{Path, PathBuf};

use super::zipped::holds_features;
use crate::text::extension;

#[derive(Clone, Copy)]
pub(super) enum Format {
    GeoJson,
    GeoPackage,
    Shapefile,
    Zip,
}

impl Format {
    pub fn of(file: &Path) -> Option<Self> {
        Some(match extension(file).as_str() {
            "geojson" | "json" | "geojsonl" | "geojsons" | "ndjson" | "jsonl" => Self::GeoJson,
            "gpkg" => Self::GeoPackage,
            "shp" => Self::Shapefile,
            "zip" | "shz" => Self::Zip,
            _ => return None,
        })
    }
}

/// Whether the path names a GeoJSON file, a Shapefile, a GeoPackage, a layer of one, or a zip archive whose data is one
/// of those. Only an archive is opened to tell.
pub fn is_vector(path: &Path) -> bool {
    let (file, layer) = split(path);
    match Format::of(&file) {
        Some(Format::Zip) => layer.is_some() || holds_features(&file),
        format => format.is_some(),
    }
}

/// The path without its `:layer`.
pub fn file_of(path: &Path) -> PathBuf {
    split(path).0
}

/// The file and the layer. Only a colon that follows `.gpkg` or `.zip` counts, so a drive letter's does not.
pub(super) fn split(path: &Path) -> (PathBuf, Option<&str>) {
    if let Some(text) = path.to_str()
        && !path.is_file()
        && let lower = text.to_ascii_lowercase()
        && let Some(end) = [".gpkg:", ".zip:"].iter().filter_map(|mark| Some(lower.find(mark)? + mark.len())).min()
    {
        let (file, layer) = text.split_at(end - 1);
        return (file.into(), Some(&layer[1..]));
    }
    (path.to_owned(), None)
}
