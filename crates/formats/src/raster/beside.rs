//! What GDAL takes from the files beside an .asc or .hgt: the scale, the offset and the mask, and nothing else.

use std::path::Path;

use landbridge_geo::Window;

use crate::Result;
use crate::geotiff::mask_beside;
use crate::model::{Raster, ReadOptions};
use crate::nodata::Nodata;
use crate::sidecars::Sidecars;

/// Completes a window of a file that has the size `dim`.
pub(super) fn add_sidecars(
    raster: &mut Raster,
    path: &Path,
    dim: (usize, usize),
    window: Window,
    options: &ReadOptions,
) -> Result<()> {
    let sidecars = Sidecars::without_system(path, &mut raster.warnings)?;
    raster.scaling = sidecars.scaling(None)?;
    raster.height_unit = sidecars.height_unit();
    raster.mask = mask_beside(path, dim, 0, window)?;
    if let Some(other) = sidecars.nodata()
        && other.to_f64().is_finite()
        && options.keeps_nodata()
        && !raster.nodata.is_some_and(|own| Nodata::in_asc(own).matches(other))
    {
        raster.warnings.push(format!(
            "the nodata value in its .aux.xml file is ignored, as GDAL ignores it; to use it, give `nodata={other}`"
        ));
    }
    Ok(())
}
