//! Finding and reading the small files beside a raster.

use std::fs;
use std::path::{Path, PathBuf};

use crate::text::{decode, extension};
use crate::{Error, Result};
use landbridge_geo::{Georeference, System};

/// What ArcGIS writes for a system that is not known.
const ESRI_UNKNOWN: &str = "{B286C06B-0879-11D2-AACA-00C04FA33C20}";
/// The other way out for a raster whose system cannot be read.
pub(crate) const OR_GIVE_CRS: &str = ", or give the system with `crs`";

/// The file with this extension, in lower or upper case, in place of the raster's own.
pub(crate) fn beside(raster: &Path, extension: &str) -> Option<PathBuf> {
    let paths = [raster.with_extension(extension), raster.with_extension(extension.to_uppercase())];
    paths.into_iter().find(|path| path.is_file())
}

/// The file whose name is the raster's and then `suffix`, in lower or upper case.
pub(crate) fn appended(raster: &Path, suffix: &str) -> Option<PathBuf> {
    let paths = [raster.with_added_extension(suffix), raster.with_added_extension(suffix.to_uppercase())];
    paths.into_iter().find(|path| path.is_file())
}

pub(super) fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(|error| Error::from(error).in_file(path))?;
    Ok(decode(&bytes)?.into_owned())
}

/// The refusal of a sidecar, since the answer without it might be wrong.
pub(super) fn damaged(path: &Path, cause: &str) -> Error {
    Error::invalid(format!("{cause}; mend or remove it")).in_file(path)
}

/// The terms of a transform that the file at `path` gives.
pub(super) fn six_numbers<'a>(words: impl Iterator<Item = &'a str>, path: &Path) -> Result<[f64; 6]> {
    let numbers: Option<Vec<f64>> = words.take(7).map(|word| word.trim().replace(',', ".").parse().ok()).collect();
    let six = numbers.and_then(|numbers| numbers.try_into().ok());
    six.ok_or_else(|| damaged(path, "a transform must be six numbers"))
}

/// The transform, if it can place cells.
pub(super) fn checked(transform: [f64; 6], path: &Path) -> Result<[f64; 6]> {
    Georeference::new(1, 1, transform, None).map(|_| transform).map_err(|error| damaged(path, &error.to_string()))
}

/// The system that the file at `path` gives as `text`, unless it says that there is none. `way_out` ends an error.
pub(super) fn system_in(text: &str, path: &Path, way_out: &str) -> Result<Option<System>> {
    if ["", "unknown", ESRI_UNKNOWN].iter().any(|none| none.eq_ignore_ascii_case(text.trim())) {
        return Ok(None);
    }
    System::parse(text).map(Some).map_err(|_| {
        let cause = format!("its coordinate system is damaged, or is not well-known text; mend or remove it{way_out}");
        Error::invalid(cause).in_file(path)
    })
}

/// The coordinate system in the .prj file beside a raster or a Shapefile. `way_out` ends an error.
pub(crate) fn prj_system(file: &Path, way_out: &str) -> Result<Option<System>> {
    let Some(path) = beside(file, "prj") else { return Ok(None) };
    system_in(&read_text(&path)?, &path, way_out)
}

/// The transform in the world file beside a TIFF or a PNG.
pub(super) fn world_transform(image: &Path) -> Result<Option<[f64; 6]>> {
    let own = extension(image);
    let short = if own == "png" { "pgw" } else { "tfw" };
    let names = [short, &format!("{own}w"), "wld"];
    let Some(path) = names.iter().find_map(|name| beside(image, name)) else { return Ok(None) };
    // It gives the centre of the first cell.
    let [x_by_col, y_by_col, x_by_row, y_by_row, x, y] = six_numbers(read_text(&path)?.split_whitespace(), &path)?;
    let left = x - (x_by_col + x_by_row) / 2.0;
    let top = y - (y_by_col + y_by_row) / 2.0;
    checked([left, x_by_col, x_by_row, top, y_by_col, y_by_row], &path).map(Some)
}
