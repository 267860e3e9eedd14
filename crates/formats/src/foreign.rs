//! Raster formats that landbridge knows by name, but does not read.

use std::path::Path;

use crate::Error;
use crate::text::extension;

/// Each format's extensions, and what such a file is.
const FORMATS: [(&[&str], &str); 23] = [
    (&["img"], "an Erdas Imagine or ENVI raster"),
    (&["nc", "nc4", "cdf"], "a netCDF file"),
    (&["grd", "gri"], "a grid of Surfer, GMT or R's raster package"),
    (&["flt"], "an Esri float grid"),
    (&["bil", "bsq", "bip"], "an Esri or ENVI band raster"),
    (&["hdr"], "the header of an Esri or ENVI band raster"),
    (&["hdf", "hdf4", "h4", "hdf5", "h5", "he5"], "an HDF file"),
    (&["jp2", "j2k"], "a JPEG 2000 image"),
    (&["adf"], "part of an Arc/Info binary grid"),
    (&["rst", "rdc"], "an Idrisi raster"),
    (&["sdat", "sgrd"], "a SAGA grid"),
    (&["dem"], "a USGS or GTOPO30 elevation model"),
    (&["dt0", "dt1", "dt2"], "a DTED elevation model"),
    (&["grib", "grib2", "grb", "grb2"], "a GRIB file"),
    (&["gpkg"], "a GeoPackage"),
    (&["xyz"], "a list of XYZ points"),
    (&["ecw", "sid"], "an ECW or MrSID image"),
    (&["ers"], "an ER Mapper raster"),
    (&["kea"], "a KEA raster"),
    (&["zarr"], "a Zarr store"),
    (&["jpg", "jpeg"], "a JPEG image"),
    (&["gif", "bmp", "webp"], "a GIF, BMP or WebP image"),
    (&["gz", "tgz", "tar"], "a gzip or tar archive"),
];

/// What a file with this extension is, if it is a raster that is not read.
pub(crate) fn foreign_kind(extension: &str) -> Option<&'static str> {
    FORMATS.iter().find(|(extensions, _)| extensions.contains(&extension)).map(|&(_, what)| what)
}

/// For the extension of a raster format that is not read: an error that names it, and the command that converts it.
pub fn foreign_format(path: &Path) -> Option<Error> {
    let extension = extension(path);
    let what = foreign_kind(&extension)?;
    let name = path.display();
    let is_tar = matches!(extension.as_str(), "tgz" | "tar") || name.to_string().ends_with(".tar.gz");
    let (verb, source) = match extension.as_str() {
        _ if is_tar => ("unpack it, or convert", format!("/vsitar/{name}/RASTER")),
        "gz" => ("unpack it, or convert", format!("/vsigzip/{name}")),
        // GDAL opens these formats by another of their files.
        "hdr" => ("convert", "DATA_FILE".to_owned()),
        "gri" => ("convert", path.with_extension("grd").display().to_string()),
        "rdc" => ("convert", path.with_extension("rst").display().to_string()),
        "sgrd" => ("convert", path.with_extension("sdat").display().to_string()),
        _ => ("convert", name.to_string()),
    };
    let source = if source.contains(' ') { format!("\"{source}\"") } else { source };
    let cause =
        format!("it is {what}, which landbridge does not read; {verb} it with: gdal_translate {source} out.tif");
    Some(Error::unsupported(cause).in_file(path))
}
