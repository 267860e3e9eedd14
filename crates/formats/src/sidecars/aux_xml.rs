//! The .aux.xml file, in which GDAL adds to or overrides what a raster says of itself.

use std::path::Path;

use landbridge::Number;
use landbridge_geo::Scaling;
use roxmltree::{Document, Node};

use super::files::{OR_GIVE_CRS, appended, checked, damaged, read_text, six_numbers, system_in};
use crate::text::quoted;
use crate::{Error, Result, nodata, xml};
use landbridge_geo::System;

/// What the file says of the raster and of one layer.
#[derive(Default)]
pub(super) struct AuxXml {
    pub transform: Option<[f64; 6]>,
    pub system: Option<System>,
    pub nodata: Option<Number>,
    pub nodata_list: Option<Vec<Number>>,
    /// `Some(None)` where it says that the values are stored as they are.
    pub scaling: Option<Option<Scaling>>,
    pub has_control_points: bool,
    pub unit: Option<String>,
}

impl AuxXml {
    /// Says nothing where there is no such file. `layer` counts from 0.
    pub fn beside(raster: &Path, layer: usize, wants_system: bool) -> Result<Self> {
        let Some(path) = appended(raster, "aux.xml") else { return Ok(Self::default()) };
        let text = read_text(&path)?;
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let document = Document::parse(text.trim()).map_err(|error| damaged(&path, &xml::damage(&error)))?;
        Self::from_dataset(document.root_element(), &path, layer, wants_system)
    }

    fn from_dataset(dataset: Node<'_, '_>, path: &Path, layer: usize, wants_system: bool) -> Result<Self> {
        let mut found = Self::default();
        if let Some(terms) = xml::child_text(dataset, "GeoTransform") {
            found.transform = Some(checked(six_numbers(terms.split(','), path)?, path)?);
        }
        found.has_control_points =
            dataset.descendants().any(|node| node.has_tag_name("GCPList") || node.has_tag_name("SourceGCPs"));
        if wants_system && let Some(wkt) = xml::child_text(dataset, "SRS") {
            found.system = system_in(&wkt, path, OR_GIVE_CRS)?;
        }
        found.nodata_list = nodata::listed_in(dataset).map_err(|error| damaged(path, &error.cause))?;
        let band_number = (layer + 1).to_string();
        let mut bands = dataset.children().filter(|child| child.has_tag_name("PAMRasterBand"));
        if let Some(band) = bands.find(|band| band.attribute("band") == Some(&band_number)) {
            found.nodata = number(band, "NoDataValue", path)?;
            let [scale, offset] = [number(band, "Scale", path)?, number(band, "Offset", path)?];
            if scale.is_some() || offset.is_some() {
                let scaling = Scaling::checked(scale.map_or(1.0, Number::to_f64), offset.map_or(0.0, Number::to_f64));
                found.scaling = Some(scaling.map_err(|error| Error::from(error).in_file(path))?);
            }
            found.unit = xml::child_text(band, "UnitType");
        }
        Ok(found)
    }
}

fn number(band: Node<'_, '_>, name: &str, path: &Path) -> Result<Option<Number>> {
    let Some(text) = xml::child_text(band, name) else { return Ok(None) };
    match text.parse() {
        Ok(number) => Ok(Some(number)),
        Err(_) => Err(damaged(path, &format!("its {name} cannot be {}", quoted(&text)))),
    }
}
