//! Reading GeoTIFF: which image holds the layer, and what says which of its cells are valid.

use std::path::Path;

use tiff_core::TagValue;

use super::blocks::{Footprint, Image, Tiff};
use super::mask::{mask_beside, read_mask, unlike_in_some_layer};
use super::{colours, gdal_tags, georeferencing, vertical};
use crate::model::{Header, Raster, ReadOptions, reading};
use crate::sidecars::Sidecars;
use crate::{Result, cells, nodata};

const SUBFILE_TYPE: u16 = 254;

const OVERVIEW: u64 = 1;
const MASK: u64 = 4;

/// Where a layer is in a file, and what is said of it.
struct Found<'a> {
    header: Header,
    image: Image<'a>,
    is_first_page: bool,
    /// Within its image, from 0.
    layer: usize,
    sidecars: Sidecars<'a>,
    warnings: Vec<String>,
}

fn find<'a>(tiff: &'a Tiff, path: &'a Path, options: &ReadOptions) -> Result<Found<'a>> {
    let mut pages = pages(tiff);
    let layers = pages.iter().map(Image::layers).sum();
    let mut layer = options.layer_index(layers, "")?;
    let mut page = 0;
    while layer >= pages[page].layers() {
        layer -= pages[page].layers();
        page += 1;
    }
    let image = pages.swap_remove(page);
    let tags = image.tags();

    let mut warnings = Vec::new();
    let sidecars = Sidecars::of(path, layer, options)?;
    let own_georeference = georeferencing::from_tags(image.dim(), tags, &mut warnings)?;
    let georeference = sidecars.georeference(own_georeference, georeferencing::system(tags), &mut warnings)?;
    let value_type = image.value_type()?;
    let own_nodata = match gdal_tags::nodata(tags) {
        Err(_) if !options.keeps_nodata() => options.nodata.flatten(),
        read => read?,
    };
    let nodata = sidecars.nodata().or(own_nodata).map(|nodata| nodata::truncated(nodata, value_type));
    let scaling = match vertical::scaling(tags)? {
        Some(scaling) if image.layers() == 1 => Some(scaling),
        _ => sidecars.scaling(gdal_tags::scaling(tags, layer)?),
    };
    let height_unit = sidecars.height_unit().or_else(|| vertical::unit(tags, layer));
    let header = Header { layers, georeference, value_type: Some(value_type), nodata, scaling, height_unit };
    Ok(Found { header, image, is_first_page: page == 0, layer, sidecars, warnings })
}

pub(crate) fn header(path: &Path, options: &ReadOptions) -> Result<Header> {
    Ok(find(&Tiff::open(path)?, path, options)?.header)
}

/// The most that any of its layers takes.
pub(crate) fn footprint(path: &Path) -> Result<Footprint> {
    pages(&Tiff::open(path)?).iter().try_fold(Footprint::default(), |most, page| Ok(most.max(page.footprint()?)))
}

pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<Raster> {
    let tiff = Tiff::open(path)?;
    let Found { header, ref image, is_first_page, layer, sidecars, warnings } = find(&tiff, path, options)?;
    let Header { georeference, mut nodata, scaling, height_unit, .. } = header;
    let (window, georeference) = options.part_of(georeference)?;
    let value_type = image.value_type()?;

    // GDAL leaves out blocks of nodata, or of zeros where there is no such value.
    let as_cell = |nodata| cells::as_cell(nodata, value_type);
    let missing = nodata.and_then(as_cell).map(|own| options.nodata.flatten().and_then(as_cell).unwrap_or(own));
    let task = reading(window);
    let values = image.read(layer, window, missing, &task)?;

    let inner_mask = tiff.images().find(|other| is_first_page && role(other) == MASK && other.dim() == image.dim());
    let mut mask = match inner_mask {
        Some(mask) => Some(read_mask(&mask, layer, window)?),
        None => mask_beside(path, image.dim(), layer, window)?,
    };
    let list = sidecars.nodata_list().or(gdal_tags::nodata_list(image.tags())?);
    if let Some(void) = list.filter(|list| list.len() == image.layers())
        && mask.is_none()
        && options.keeps_nodata()
    {
        mask = Some(unlike_in_some_layer(image, &void, window)?);
        nodata = None;
    }
    let last_layer = image.layers() - 1;
    if mask.is_none() && (nodata.is_none() || options.drops_nodata()) && layer < last_layer && image.has_alpha() {
        mask = Some(read_mask(image, last_layer, window)?);
    }
    let palette = colours::palette(image).filter(|_| layer == 0);
    Ok(Raster { nodata, mask, scaling, height_unit, palette, warnings, ..Raster::new(values, georeference) })
}

/// The first image, and those that GDAL would offer as subdatasets, whose layers count on from it.
fn pages(tiff: &Tiff) -> Vec<Image<'_>> {
    let further = tiff.images().skip(1).filter(|image| role(image) == 0);
    tiff.images().take(1).chain(further).collect()
}

/// Whether an image is an [`OVERVIEW`], a [`MASK`], both or neither.
fn role(image: &Image<'_>) -> u64 {
    image.tag(SUBFILE_TYPE).and_then(TagValue::as_u64).unwrap_or(0) & (OVERVIEW | MASK)
}
