//! The formats that hold their own cells, chosen by extension.

use std::path::Path;

use super::{asc, hgt, matrix, npy, png};
use crate::foreign::foreign_format;
use crate::model::{Header, Raster, ReadOptions};
use crate::text::extension;
use crate::{Error, Result, cells, geotiff};

/// How a format is read. Neither function names the file or applies the `nodata` option.
pub(super) struct Format {
    pub header: fn(&Path, &ReadOptions) -> Result<Header>,
    pub read: fn(&Path, &ReadOptions) -> Result<Raster>,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match extension(path).as_str() {
            "tif" | "tiff" => Self { header: geotiff::header, read: geotiff::read },
            "hgt" => Self { header: hgt::header, read: hgt::read },
            "asc" => Self { header: asc::header, read: asc::read },
            "npy" => Self { header: npy::header, read: npy::read },
            "png" => Self { header: png::header, read: png::read },
            "csv" | "tsv" => Self { header: matrix::header, read: matrix::read },
            _ => return None,
        })
    }

    /// The header as the options change it. Errors name the file.
    pub fn header_of(&self, path: &Path, options: &ReadOptions) -> Result<Header> {
        let mut header = (self.header)(path, options).map_err(|error| error.in_file(path))?;
        header.georeference = options.with_system(header.georeference).map_err(|error| error.in_file(path))?;
        if !options.keeps_nodata() {
            header.nodata = options.nodata.flatten();
        }
        if let Some(value_type) = header.value_type {
            header.nodata = header.nodata.and_then(|nodata| cells::as_cell(nodata, value_type));
        }
        Ok(header)
    }

    /// The raster as the options change it. Errors and warnings name the file.
    pub fn raster_of(&self, path: &Path, options: &ReadOptions) -> Result<Raster> {
        let mut raster = (self.read)(path, options).map_err(|error| error.in_file(path))?;
        if !options.keeps_nodata() {
            raster.set_nodata(options.nodata.flatten());
        } else {
            // A file's own value that its type cannot hold is common, and no mistake of the user's.
            let value_type = raster.values.view().value_type();
            raster.nodata = raster.nodata.and_then(|nodata| cells::as_cell(nodata, value_type));
        }
        for warning in &mut raster.warnings {
            *warning = format!("{}: {warning}", path.display());
        }
        Ok(raster)
    }
}

/// Why a file that has no format is not read.
pub(super) fn unknown_format(path: &Path) -> Error {
    let cause = "a raster's name must end in .tif, .tiff, .hgt, .asc, .npy, .png, .csv, .tsv, .vrt or .zip";
    foreign_format(path).unwrap_or_else(|| Error::unsupported(cause).in_file(path))
}
