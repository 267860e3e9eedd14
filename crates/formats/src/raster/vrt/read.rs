//! Copying a VRT's sources into place, in GDAL's way: the VRT alone says where they lie and what their values mean.

use std::path::Path;

use super::band::Band;
use super::files::files_behind;
use super::masks::outer_mask;
use super::tiles::{Tile, Tiles};
use crate::Result;
use crate::memory::empty_mask;
use crate::model::{Header, Raster, ReadOptions};
use crate::raster::canvas::Canvas;
use crate::raster::single::Format;
use crate::raster::zipped;
use crate::text::extension;

const FORMAT: Format = Format { header, read };

/// The format of any raster. It is chosen here because a VRT's sources may be VRTs.
pub(in crate::raster) fn format_of(path: &Path) -> Option<Format> {
    match extension(path).as_str() {
        "vrt" => Some(FORMAT),
        "zip" => Some(zipped::FORMAT),
        _ => Format::of(path),
    }
}

fn header(path: &Path, options: &ReadOptions) -> Result<Header> {
    Ok(Band::read(path, options)?.header)
}

fn read(path: &Path, options: &ReadOptions) -> Result<Raster> {
    let band = Band::read(path, options)?;
    // This refuses a VRT that would be read without end.
    files_behind(path)?;
    let Header { georeference, nodata, scaling, height_unit, .. } = band.header.clone();
    let (window, georeference) = options.part_of(georeference)?;
    let tiles = Tiles::under(window, &band, format_of)?;
    let outer_mask = outer_mask(path, &band, window, options, format_of)?;

    let mut canvas = Canvas::new(band.value_type, window.dim(), nodata)?;
    if nodata.is_none() || !options.keeps_nodata() {
        canvas.painted = Some(empty_mask(window.dim())?);
    }
    tiles.for_each(|Tile { source, raster, place, chosen }| {
        canvas.paint(place, raster.values.view(), chosen.as_ref())?;
        if nodata.is_some() && source.nodata.is_some() {
            // The cells that were left out hold the VRT's nodata value, which the options may make data.
            canvas.mark(place, None);
        }
        Ok(())
    })?;
    let (values, painted) = canvas.finish();
    let mask = painted.into_iter().chain(outer_mask).reduce(|painted, outer| painted & outer);
    Ok(Raster {
        nodata,
        mask,
        scaling,
        height_unit,
        palette: band.palette,
        warnings: band.warnings,
        ..Raster::new(values, georeference)
    })
}
