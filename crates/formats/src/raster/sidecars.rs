//! The files that GIS programs leave beside a raster: .prj, a world file, .aux.xml and .msk.

use std::fs;
use std::path::{Path, PathBuf};

use landbridge::Number;
use ndarray::Array2;
use tiff_core::Tag;

use super::tiff_blocks::Tiff;
use super::{Scaling, Window, geotiff};
use crate::georeference::System;
use crate::text::{decode, extension, quoted};
use crate::{Error, Georeference, Result};

/// What lies beside a TIFF or a PNG. As in GDAL, .aux.xml overrides the image, which overrides a world file.
pub(super) struct Sidecars<'a> {
    image: &'a Path,
    /// From 0.
    layer: usize,
    auxiliary: Option<TextFile>,
}

struct TextFile {
    path: PathBuf,
    text: String,
}

/// The file with this extension, in lower or upper case, in place of the raster's own.
fn beside(raster: &Path, extension: &str) -> Option<PathBuf> {
    [extension.to_owned(), extension.to_uppercase()]
        .into_iter()
        .map(|extension| raster.with_extension(extension))
        .find(|path| path.is_file())
}

/// The file whose name is the raster's and then `suffix`.
fn appended(raster: &Path, suffix: &str) -> Option<PathBuf> {
    Some(raster.with_added_extension(suffix)).filter(|path| path.is_file())
}

impl TextFile {
    fn read(path: PathBuf) -> Result<Self> {
        let bytes = fs::read(&path).map_err(|error| Error::from(error).in_file(&path))?;
        Ok(Self { text: decode(&bytes).into_owned(), path })
    }

    fn fault(&self, cause: impl Into<String>) -> Error {
        Error::invalid(cause).in_file(&self.path)
    }

    fn six_numbers<'a>(&self, words: impl Iterator<Item = &'a str>) -> Result<[f64; 6]> {
        let numbers: Option<Vec<f64>> = words.take(7).map(|word| word.trim().replace(',', ".").parse().ok()).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| self.fault("a transform must be six numbers"))
    }

    fn system(&self, wkt: &str, warnings: &mut Vec<String>) -> Option<System> {
        let system = System::from_wkt(wkt);
        if system.is_none() {
            warnings.push(format!(
                "the coordinate system in {} is not well-known text and is ignored",
                self.path.display()
            ));
        }
        system
    }
}

/// The coordinate system in the .prj file beside a raster.
pub(super) fn prj_system(raster: &Path, warnings: &mut Vec<String>) -> Result<Option<System>> {
    let prj = beside(raster, "prj").map(TextFile::read).transpose()?;
    Ok(prj.and_then(|prj| prj.system(&prj.text, warnings)))
}

/// The attributes and the content of each XML element with this name. GDAL nests none in another of its name.
fn elements<'a>(xml: &'a str, name: &str) -> Vec<(&'a str, &'a str)> {
    let (start, end) = (format!("<{name}"), format!("</{name}"));
    let starts = xml.split(&start).skip(1).filter(|rest| rest.starts_with(['>', ' ']));
    starts.filter_map(|rest| rest.split_once(&end)?.0.split_once('>')).collect()
}

fn content<'a>(xml: &'a str, name: &str) -> Option<&'a str> {
    Some(elements(xml, name).first()?.1.trim()).filter(|content| !content.is_empty())
}

impl<'a> Sidecars<'a> {
    pub fn of(image: &'a Path, layer: usize) -> Result<Self> {
        Ok(Self { image, layer, auxiliary: appended(image, "aux.xml").map(TextFile::read).transpose()? })
    }

    /// The georeference of an image with these GeoTIFF tags.
    pub fn georeference(&self, dim: (usize, usize), tags: &[Tag], warnings: &mut Vec<String>) -> Result<Georeference> {
        let (mut transform, mut system) = (None, None);
        if let Some(file) = &self.auxiliary {
            transform =
                content(&file.text, "GeoTransform").map(|terms| file.six_numbers(terms.split(','))).transpose()?;
            system = content(&file.text, "SRS").and_then(|wkt| file.system(&wkt.replace("&quot;", "\""), warnings));
            if transform.is_none() && (file.text.contains("<GCPList") || file.text.contains("<SourceGCPs")) {
                let name = file.path.display();
                warnings.push(format!("the control points in {name} are ignored; gdalwarp turns them into a grid"));
            }
        }
        let own = Georeference::from_tags(dim, tags, warnings)?;
        if transform.is_none() && own.transform().is_none() {
            transform = self.world_file()?;
        }
        let Some(place) = transform.or(own.transform()) else { return Ok(own) };
        let own_system = System::from_tags(tags);
        // Some programs restate the image's system in a spelling that says less.
        system = system.filter(|system| system.definition.is_some() || own_system.is_none());
        if system.is_none() && own_system.is_none() {
            system = prj_system(self.image, warnings)?;
        }
        match (transform, system) {
            (None, None) => Ok(own),
            (_, system) => Georeference::new(dim.0, dim.1, place, system.or(own_system)),
        }
    }

    fn world_file(&self) -> Result<Option<[f64; 6]>> {
        let own = extension(self.image);
        let names = [if own == "png" { "pgw" } else { "tfw" }, &format!("{own}w"), "wld"];
        let Some(path) = names.iter().find_map(|name| beside(self.image, name)) else { return Ok(None) };
        let file = TextFile::read(path)?;
        // It gives the centre of the first cell.
        let [x_by_col, y_by_col, x_by_row, y_by_row, x, y] = file.six_numbers(file.text.split_whitespace())?;
        let (left, top) = (x - (x_by_col + x_by_row) / 2.0, y - (y_by_col + y_by_row) / 2.0);
        Ok(Some([left, x_by_col, x_by_row, top, y_by_col, y_by_row]))
    }

    /// An element of the layer's part of .aux.xml, as a number.
    fn number(&self, name: &str) -> Result<Option<Number>> {
        let Some(file) = &self.auxiliary else { return Ok(None) };
        let band = format!("band=\"{}\"", self.layer + 1);
        let layer =
            elements(&file.text, "PAMRasterBand").into_iter().find(|(attributes, _)| attributes.contains(&band));
        let text = layer.and_then(|(_, layer)| content(layer, name));
        text.map(|text| text.parse().map_err(|_| file.fault(format!("its {name} cannot be {}", quoted(text)))))
            .transpose()
    }

    pub fn nodata(&self) -> Result<Option<Number>> {
        self.number("NoDataValue")
    }

    /// The scaling in .aux.xml, or else the image's `own`.
    pub fn scaling(&self, own: Option<Scaling>) -> Result<Option<Scaling>> {
        match (self.number("Scale")?, self.number("Offset")?) {
            (None, None) => Ok(own),
            (scale, offset) => Scaling::checked(scale.map_or(1.0, Number::to_f64), offset.map_or(0.0, Number::to_f64)),
        }
    }

    /// A window of the mask in the .msk file, which is a TIFF of the image's size.
    pub fn mask(&self, dim: (usize, usize), window: Window) -> Result<Option<Array2<bool>>> {
        let Some(path) = appended(self.image, "msk") else { return Ok(None) };
        let read = || match Tiff::open(&path)?.images().next() {
            Some(mask) if mask.dim() == dim => geotiff::read_mask(&mask, self.layer, window),
            _ => Err(Error::invalid("this mask has another size than its image; remove it")),
        };
        read().map(Some).map_err(|error| error.in_file(&path))
    }
}
