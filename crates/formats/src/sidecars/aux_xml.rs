//! The .aux.xml file, in which GDAL adds to or overrides what a raster says of itself.

use std::path::Path;

use landbridge::Number;
use roxmltree::{Document, Node};

use super::files::{appended, read_text, six_numbers, system_in};
use crate::text::quoted;
use crate::{Error, Result, System, xml};

/// What the file says of the raster and of one layer.
#[derive(Default)]
pub(super) struct AuxXml {
    pub transform: Option<[f64; 6]>,
    pub system: Option<System>,
    pub nodata: Option<Number>,
    pub nodata_list: Option<String>,
    pub scale: Option<Number>,
    pub offset: Option<Number>,
    pub unit: Option<String>,
}

impl AuxXml {
    /// Says nothing where there is no such file. `layer` counts from 0.
    pub fn beside(raster: &Path, layer: usize, wants_system: bool, warnings: &mut Vec<String>) -> Result<Self> {
        let Some(path) = appended(raster, "aux.xml") else { return Ok(Self::default()) };
        let text = read_text(&path)?;
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        match Document::parse(text.trim()) {
            Ok(document) => Self::from_dataset(document.root_element(), &path, layer, wants_system, warnings),
            Err(error) => {
                warnings.push(format!(
                    "{} is damaged XML ({error}), so any nodata value, scale and georeferencing in it are ignored",
                    path.display()
                ));
                Ok(Self::default())
            }
        }
    }

    fn from_dataset(
        dataset: Node<'_, '_>,
        path: &Path,
        layer: usize,
        wants_system: bool,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let mut found = Self::default();
        if let Some(terms) = xml::child_text(dataset, "GeoTransform") {
            found.transform = Some(six_numbers(terms.split(','), path)?);
        } else if dataset.descendants().any(|node| node.has_tag_name("GCPList") || node.has_tag_name("SourceGCPs")) {
            let name = path.display();
            warnings.push(format!("the control points in {name} are ignored; gdalwarp turns them into a grid"));
        }
        if wants_system && let Some(wkt) = xml::child_text(dataset, "SRS") {
            found.system = System::parse(&wkt).ok().or_else(|| system_in(&wkt, path, warnings));
        }
        let metadata = dataset.children().filter(|child| child.has_tag_name("Metadata"));
        let mut items = metadata.flat_map(|metadata| metadata.children());
        found.nodata_list = items.find(|item| item.attribute("key") == Some("NODATA_VALUES")).map(xml::text);
        let band_number = (layer + 1).to_string();
        let mut bands = dataset.children().filter(|child| child.has_tag_name("PAMRasterBand"));
        if let Some(band) = bands.find(|band| band.attribute("band") == Some(&band_number)) {
            found.nodata = number(band, "NoDataValue", path)?;
            found.scale = number(band, "Scale", path)?;
            found.offset = number(band, "Offset", path)?;
            found.unit = xml::child_text(band, "UnitType");
        }
        Ok(found)
    }
}

fn number(band: Node<'_, '_>, name: &str, path: &Path) -> Result<Option<Number>> {
    let Some(text) = xml::child_text(band, name) else { return Ok(None) };
    match text.parse() {
        Ok(number) => Ok(Some(number)),
        Err(_) => Err(Error::invalid(format!("its {name} cannot be {}", quoted(&text))).in_file(path)),
    }
}
