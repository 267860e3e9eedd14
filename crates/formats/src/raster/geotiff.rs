//! GeoTIFF: which image holds the layer, and what its tags say about the values.

use std::path::Path;

use landbridge::{Number, each_type};
use ndarray::Array2;

use super::sidecars::Sidecars;
use super::tiff_blocks::{Image, Tiff};
use super::{Raster, ReadOptions, Scaling, Window};
use crate::text::quoted;
use crate::{Error, Result, cells};

const SUBFILE_TYPE: u16 = 254;
const ORIENTATION: u16 = 274;
const EXTRA_SAMPLES: u16 = 338;
pub(crate) const GDAL_METADATA: u16 = 42112;
pub(crate) const GDAL_NODATA: u16 = 42113;

const OVERVIEW: u64 = 1;
const MASK: u64 = 4;

pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<Raster> {
    let tiff = Tiff::open(path)?;
    let role =
        |image: &Image<'_>| image.tag(SUBFILE_TYPE).and_then(|kind| kind.as_u64()).unwrap_or(0) & (OVERVIEW | MASK);
    // Pages that GDAL would offer as subdatasets count as further layers.
    let pages = tiff.images().enumerate().filter(|(index, image)| *index == 0 || role(image) == 0);
    let pages: Vec<_> = pages.map(|(_, image)| image).collect();
    let mut layer = options.layer_index(pages.iter().map(Image::layers).sum(), "")?;
    let mut page = 0;
    while layer >= pages[page].layers() {
        layer -= pages[page].layers();
        page += 1;
    }
    let image = &pages[page];

    let mut warnings = Vec::new();
    if image.tag(ORIENTATION).and_then(|orientation| orientation.as_u16()).is_some_and(|orientation| orientation > 1) {
        warnings.push("its orientation tag is ignored, as GDAL ignores it".into());
    }
    let sidecars = Sidecars::of(path, layer)?;
    let georeference = sidecars.georeference(image.dim(), image.tags(), &mut warnings)?;
    let window = options.window(&georeference)?;
    let value_type = image.value_type()?;
    let text = |code| image.tag(code).and_then(|value| value.as_str());
    let own_nodata =
        text(GDAL_NODATA).map_or(Ok(None), nodata).or_else(|error| options.nodata.map(Some).ok_or(error))?;
    let own_nodata = sidecars.nodata()?.or(own_nodata);
    let scaling = sidecars.scaling(text(GDAL_METADATA).map_or(Ok(None), |metadata| scaling(metadata, layer))?)?;

    let in_type = |nodata: Option<Number>| cells::as_cell(nodata?, value_type);
    // GDAL leaves out blocks of nodata, or of zeros where there is no such value.
    let missing = in_type(own_nodata).map(|own| in_type(options.nodata).unwrap_or(own));
    let values = image.read(layer, window, missing)?;

    let mask_image = tiff.images().find(|other| page == 0 && role(other) == MASK && other.dim() == image.dim());
    let last_layer = image.layers() - 1;
    let extra_samples = image.tag(EXTRA_SAMPLES).and_then(|kinds| kinds.as_u16_slice());
    let has_alpha = matches!(extra_samples, Some([1 | 2])) && layer < last_layer && own_nodata.is_none();
    let mask = match mask_image {
        Some(mask) => Some(read_mask(&mask, layer, window)?),
        None => match sidecars.mask(image.dim(), window)? {
            None if has_alpha => Some(read_mask(image, last_layer, window)?),
            outside => outside,
        },
    };
    Ok(Raster { nodata: own_nodata, mask, scaling, warnings, ..Raster::new(values, georeference, window) })
}

/// Where a layer of `mask` is not zero. A mask with one layer serves them all.
pub(super) fn read_mask(mask: &Image<'_>, layer: usize, window: Window) -> Result<Array2<bool>> {
    let values = mask.read(layer.min(mask.layers().saturating_sub(1)), window, None)?;
    Ok(each_type!(Values, values, array => array.mapv(|value| Number::from(value).to_f64() != 0.0)))
}

fn nodata(text: &str) -> Result<Option<Number>> {
    let text = text.trim_matches(['\0', ' ']);
    // Old Windows programs print NaN and infinity as 1.#QNAN and 1.#INF, and such cells are invalid anyway.
    if text.is_empty() || text.contains('#') {
        return Ok(None);
    }
    let fault =
        |_| Error::invalid(format!("its nodata value {} is not a number; give one with --nodata", quoted(text)));
    text.replace(',', ".").parse().map(Some).map_err(fault)
}

/// Finds items such as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
fn scaling(metadata: &str, layer: usize) -> Result<Option<Scaling>> {
    let value = |role: &str, default: f64| {
        let wanted = [format!("sample=\"{layer}\""), format!("role=\"{role}\"")];
        let mut items = metadata.split("<Item").filter_map(|item| item.split_once('>'));
        let Some((_, text)) = items.find(|(attributes, _)| wanted.iter().all(|part| attributes.contains(part))) else {
            return Ok(default);
        };
        let text = text.split('<').next().unwrap_or_default().trim();
        text.parse().map_err(|_| Error::invalid(format!("its {role} cannot be {}", quoted(text))))
    };
    Scaling::checked(value("scale", 1.0)?, value("offset", 0.0)?)
}
