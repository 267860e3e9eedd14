//! GeoTIFF: which image holds the layer, and what its tags say about the values.

use std::path::Path;

use landbridge::{Number, Values, each_type};
use ndarray::Array2;

use super::tiff_blocks::{Image, Tiff};
use super::{Raster, ReadOptions, Scaling};
use crate::text::quoted;
use crate::{Error, Georeference, Result, cells};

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
    let (rows, cols) = image.dim();
    let georeference = Georeference::from_tags(rows, cols, image.tags(), &mut warnings)?;
    let window = options.window(&georeference)?;
    let value_type = image.value_type()?;
    let text = |code| image.tag(code).and_then(|value| value.as_str());
    let own_nodata =
        text(GDAL_NODATA).map_or(Ok(None), nodata).or_else(|error| options.nodata.map(Some).ok_or(error))?;
    let scaling = text(GDAL_METADATA).map_or(Ok(None), |metadata| scaling(metadata, layer))?;

    let in_type = |nodata: Option<Number>| cells::as_cell(nodata?, value_type);
    // GDAL leaves out blocks of nodata, or of zeros where there is no such value.
    let missing = in_type(own_nodata).map(|own| in_type(options.nodata).unwrap_or(own));
    let values = image.read(layer, window, missing)?;

    let mask_image = tiff.images().find(|other| page == 0 && role(other) == MASK && other.dim() == image.dim());
    let last_layer = image.layers() - 1;
    let extra_samples = image.tag(EXTRA_SAMPLES).and_then(|kinds| kinds.as_u16_slice());
    let mask = match (mask_image, extra_samples) {
        (Some(mask), _) => Some(mask.read(layer.min(mask.layers().saturating_sub(1)), window, None)?),
        (None, Some([1 | 2])) if layer < last_layer && own_nodata.is_none() => {
            Some(image.read(last_layer, window, None)?)
        }
        _ => None,
    };
    Ok(Raster {
        nodata: own_nodata,
        mask: mask.map(nonzero),
        scaling,
        warnings,
        ..Raster::new(values, georeference, window)
    })
}

fn nonzero(values: Values) -> Array2<bool> {
    each_type!(Values, values, array => array.mapv(|value| Number::from(value).to_f64() != 0.0))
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
        let usable = |value: &f64| value.is_finite() && (role == "offset" || *value != 0.0);
        text.parse().ok().filter(usable).ok_or_else(|| Error::invalid(format!("its {role} cannot be {}", quoted(text))))
    };
    let (scale, offset) = (value("scale", 1.0)?, value("offset", 0.0)?);
    Ok((scale != 1.0 || offset != 0.0).then_some(Scaling { scale, offset }))
}
