//! Reading the sources of a VRT's band, one at a time.

use std::path::Path;

use landbridge::{Number, Task, ValueType, each_type, try_push};
use landbridge_geo::Window;
use ndarray::Array2;

use super::band::{Band, Gives, Source};
use super::document::does_more;
use crate::model::{Raster, ReadOptions};
use crate::nodata::grid_without;
use crate::raster::canvas::{Rectangle, validity};
use crate::raster::single::{Format, unknown_format};
use crate::text::extension;
use crate::{Error, Result, cells};

/// Finds the format of a source, which may be another VRT.
pub(super) type FormatOf = fn(&Path) -> Option<Format>;

/// What a source gives to a window of its band.
pub(super) struct Tile<'a> {
    pub source: &'a Source,
    pub raster: Raster,
    /// In the window.
    pub place: Window,
    /// The cells that are copied, unless all are.
    pub chosen: Option<Array2<bool>>,
}

/// The sources under a window, whose headers have been checked.
pub(super) struct Tiles<'a> {
    parts: Vec<Part<'a>>,
    wanted: Rectangle,
    value_type: ValueType,
}

impl<'a> Tiles<'a> {
    pub fn under(window: Window, band: &'a Band, format_of: FormatOf) -> Result<Self> {
        let wanted = Rectangle::of_window(window);
        let mut parts = Vec::new();
        for source in &band.sources {
            let part = Part::of(source, wanted, band.value_type, format_of);
            if let Some(part) = part.map_err(|error| in_source(error, source))? {
                try_push(&mut parts, part)?;
            }
        }
        Ok(Self { parts, wanted, value_type: band.value_type })
    }

    pub fn for_each(self, mut visit: impl FnMut(Tile<'_>) -> Result<()>) -> Result<()> {
        let task = Task::begin("reading", self.parts.len() as u64);
        for Part { source, format, options, place } in self.parts {
            let raster = format.raster_of(&source.path, &options).map_err(|error| in_source(error, source))?;
            let own_type = raster.values.view().value_type();
            check_type(source, own_type, self.value_type).map_err(|error| in_source(error, source))?;
            let chosen = chosen_cells(&raster, source)?;
            visit(Tile { source, raster, place: place.within(self.wanted), chosen })?;
            task.advance(1)?;
        }
        Ok(())
    }
}

/// The cells of a source that are wanted.
struct Part<'a> {
    source: &'a Source,
    format: Format,
    options: ReadOptions,
    /// In the VRT.
    place: Rectangle,
}

impl<'a> Part<'a> {
    /// A source that lies outside `wanted` is not even opened.
    fn of(source: &'a Source, wanted: Rectangle, value_type: ValueType, format_of: FormatOf) -> Result<Option<Self>> {
        let [down, right] = source.shift;
        let Some(taken) = source.taken.overlap(wanted.moved(-down, -right)) else { return Ok(None) };
        let format = format_of(&source.path).ok_or_else(|| unknown_format(&source.path))?;
        if !source.path.metadata()?.is_file() {
            return Err(Error::invalid("it is not a file"));
        }
        let options = ReadOptions { layer: Some(source.layer), crs: Some(None), ..ReadOptions::default() };
        let header = format.header_of(&source.path, &options)?;
        if let Some(own_type) = header.value_type {
            check_type(source, own_type, value_type)?;
        }
        let whole = Rectangle::of_size(header.georeference.dim());
        let Some(taken) = taken.overlap(whole) else { return Ok(None) };
        Ok(Some(Self {
            source,
            format,
            options: options.of_tile(taken.within(whole)),
            place: taken.moved(down, right),
        }))
    }
}

/// GDAL would round or clamp what an integer type cannot hold.
fn check_type(source: &Source, own: ValueType, of_vrt: ValueType) -> Result<()> {
    if source.gives != Gives::Cells || of_vrt.is_float() || cells::holds(of_vrt, own) {
        return Ok(());
    }
    let (own, of_vrt) = (cells::type_name(own), cells::type_name(of_vrt));
    Err(does_more(format!("would have its {own} cells narrowed to the VRT's {of_vrt}")))
}

/// An error that the VRT is yet to be named in, and that names its source too.
fn in_source(error: Error, source: &Source) -> Error {
    let mut error = error.in_file(&source.path);
    error.cause = format!("its source {error}");
    error.file = None;
    error.place = None;
    error
}

/// The cells of a source that are copied, unless all are.
fn chosen_cells(tile: &Raster, source: &Source) -> Result<Option<Array2<bool>>> {
    // In these formats a masked cell holds no value at all.
    let has_gaps = matches!(extension(&source.path).as_str(), "vrt" | "csv" | "tsv");
    let mut chosen = match source.nodata {
        _ if source.uses_mask => return validity(&tile.grid()).map(Some),
        Some(nodata) => other_than(nodata, tile)?,
        None => return Ok(tile.mask.clone().filter(|_| has_gaps)),
    };
    if let Some(mask) = tile.mask.as_ref().filter(|_| has_gaps) {
        chosen &= mask;
    }
    Ok(Some(chosen))
}

/// Where a tile does not hold `nodata`. A NaN is copied like any value, unless it is that one.
fn other_than(nodata: Number, tile: &Raster) -> Result<Array2<bool>> {
    let value_type = tile.values.view().value_type();
    let mut chosen = validity(&grid_without(tile.values.view(), cells::as_cell(nodata, value_type)))?;
    if value_type.is_float() && nodata.to_f64().is_finite() {
        each_type!(Values, &tile.values, array => {
            chosen.zip_mut_with(array, |is_chosen, &value| *is_chosen |= !Number::from(value).to_f64().is_finite());
        });
    }
    Ok(chosen)
}
