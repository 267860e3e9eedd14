//! What hides the cells of a VRT's band from outside it: a .msk file, `NODATA_VALUES` or an alpha band.

use std::path::Path;

use landbridge::{Number, each_type};
use landbridge_geo::Window;
use ndarray::{Array2, Zip, s};

use super::band::{Band, Gives};
use super::tiles::{FormatOf, Tile, Tiles};
use crate::geotiff::mask_beside;
use crate::memory::empty_mask;
use crate::model::ReadOptions;
use crate::{Result, cells, nodata};

/// The valid cells of a window by the first of those that there is, as in a GeoTIFF.
pub(super) fn outer_mask(
    path: &Path,
    band: &Band,
    window: Window,
    options: &ReadOptions,
    format_of: FormatOf,
) -> Result<Option<Array2<bool>>> {
    if band.has_mask_band {
        return Ok(None);
    }
    if let Some(mask) = mask_beside(path, band.header.georeference.dim(), band.layer, window)? {
        return Ok(Some(mask));
    }
    if let Some(void) = band.void_colour.as_ref().filter(|_| options.keeps_nodata()) {
        let mut valid = empty_mask(window.dim())?;
        for (layer, &value) in void.iter().enumerate() {
            let other = Band::read(path, &ReadOptions { layer: Some(layer + 1), ..options.clone() })?;
            valid |= &other_than(value, &other, window, format_of)?;
        }
        return Ok(Some(valid));
    }
    let Some(alpha) = band.alpha_layer.filter(|_| band.header.nodata.is_none() || options.drops_nodata()) else {
        return Ok(None);
    };
    other_than(0.into(), &Band::read_as_alpha(path, alpha, options)?, window, format_of).map(Some)
}

/// Where a source gives a band a value other than `void`.
fn other_than(void: Number, band: &Band, window: Window, format_of: FormatOf) -> Result<Array2<bool>> {
    let void = cells::as_cell(nodata::truncated(void, band.value_type), band.value_type).unwrap_or(void).to_f64();
    let mut differs = empty_mask(window.dim())?;
    Tiles::under(window, band, format_of)?.for_each(|Tile { source, raster, place, chosen }| {
        let part = differs.slice_mut(s![place.row_range(), place.col_range()]);
        each_type!(Values, &raster.values, array => Zip::indexed(part).and(array).for_each(|at, differs, &value| {
            if chosen.as_ref().is_none_or(|chosen| chosen[at]) {
                *differs = match source.gives {
                    Gives::Cells => Number::from(value).to_f64() != void,
                    Gives::Constant(constant) => constant != void,
                };
            }
        }));
        Ok(())
    })?;
    Ok(differs)
}
