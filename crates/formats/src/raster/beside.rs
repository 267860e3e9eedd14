//! What the files beside an .asc or .hgt add to it: the scale, the offset, a mask, and a nodata value if it has none.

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
    let sidecars = Sidecars::without_system(path)?;
    raster.scaling = sidecars.scaling(None);
    raster.height_unit = sidecars.height_unit().or(raster.height_unit);
    raster.mask = mask_beside(path, dim, 0, window)?;
    let listed = sidecars.nodata_list().filter(|list| list.len() == 1).map(|list| list[0]);
    let other = listed.or(sidecars.nodata()).filter(|other| other.to_f64().is_finite() && options.keeps_nodata());
    match (raster.nodata, other) {
        (None, _) => raster.nodata = other,
        (Some(own), Some(other)) if !Nodata::in_asc(own).matches(other) => raster.warnings.push(format!(
            "the nodata value in its .aux.xml file is ignored, as GDAL ignores it; to use it, give `nodata={other}`"
        )),
        _ => {}
    }
    Ok(())
}
