//! The text files that GIS programs leave beside a raster: .prj, a world file and .aux.xml.

mod aux_xml;
mod files;

use std::path::Path;

use landbridge::Number;
use landbridge_geo::Scaling;

use crate::Result;
use crate::model::ReadOptions;
use aux_xml::AuxXml;
use files::world_transform;
pub(crate) use files::{OR_GIVE_CRS, appended, beside, prj_system};
use landbridge_geo::{Georeference, System};

/// The warning for a raster that nothing else places.
pub(crate) const CONTROL_POINTS: &str =
    "it has only control points, so it is read as a plain grid; gdalwarp puts it on the map";

/// What lies beside a raster. As in GDAL, .aux.xml places an image before its own tags do, and a world file last.
pub(crate) struct Sidecars<'a> {
    image: &'a Path,
    auxiliary: AuxXml,
    /// False where the system is replaced, so that a broken one must not be complained of.
    wants_system: bool,
}

impl<'a> Sidecars<'a> {
    /// `layer` counts from 0.
    pub fn of(image: &'a Path, layer: usize, options: &ReadOptions) -> Result<Self> {
        let wants_system = options.crs.is_none();
        Ok(Self { image, auxiliary: AuxXml::beside(image, layer, wants_system)?, wants_system })
    }

    /// For a raster of one layer that takes no georeferencing from them.
    pub fn without_system(image: &'a Path) -> Result<Self> {
        Ok(Self { image, auxiliary: AuxXml::beside(image, 0, false)?, wants_system: false })
    }

    /// The georeference of an image that has `own` and `own_system` in its file.
    pub fn georeference(
        &self,
        own: Georeference,
        own_system: Option<System>,
        warnings: &mut Vec<String>,
    ) -> Result<Georeference> {
        let mut outer_transform = self.auxiliary.transform;
        if outer_transform.is_none() && own.transform().is_none() {
            outer_transform = world_transform(self.image)?;
        }
        let Some(transform) = outer_transform.or(own.transform()) else {
            if self.auxiliary.has_control_points && warnings.is_empty() {
                warnings.push(CONTROL_POINTS.into());
            }
            return Ok(own);
        };

        let outer_system = match (&self.auxiliary.system, &own_system) {
            // Some programs restate the image's system in a spelling that says less.
            (Some(system), Some(_)) if system.definition().is_none() => None,
            (Some(system), _) => Some(system.clone()),
            (None, Some(_)) => None,
            (None, None) if self.wants_system => prj_system(self.image, OR_GIVE_CRS)?,
            (None, None) => None,
        };
        if outer_transform.is_none() && outer_system.is_none() {
            return Ok(own);
        }
        let (rows, cols) = own.dim();
        Ok(Georeference::new(rows, cols, transform, outer_system.or(own_system))?)
    }

    pub fn nodata(&self) -> Option<Number> {
        self.auxiliary.nodata
    }

    /// GDAL's `NODATA_VALUES`, with a value for each layer.
    pub fn nodata_list(&self) -> Option<Vec<Number>> {
        self.auxiliary.nodata_list.clone()
    }

    /// The layer's unit in metres, if it is one of length.
    pub fn height_unit(&self) -> Option<f64> {
        landbridge_geo::height_unit_named(self.auxiliary.unit.as_deref()?)
    }

    /// The scaling in .aux.xml, or else the image's `own`.
    pub fn scaling(&self, own: Option<Scaling>) -> Option<Scaling> {
        self.auxiliary.scaling.unwrap_or(own)
    }
}
