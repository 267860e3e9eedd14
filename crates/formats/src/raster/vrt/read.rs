//! Copying a VRT's sources into place, in GDAL's way: the VRT alone says where they lie and what their values mean.

use std::path::Path;

use landbridge::{Number, Task, ValueType, each_type, try_push};
use ndarray::Array2;

use super::band::{Band, Source};
use super::document::does_more;
use super::files::files_behind;
use crate::memory::empty_mask;
use crate::model::{Header, Raster, ReadOptions};
use crate::nodata::grid_without;
use crate::raster::canvas::{Canvas, Rectangle, validity};
use crate::raster::single::{Format, unknown_format};
use crate::raster::zipped;
use crate::text::extension;
use crate::{Error, Result, cells};

const FORMAT: Format = Format { header, read };

/// The format of any raster. It is chosen here because a VRT's sources may be VRTs.
pub(in crate::raster) fn format_of(path: &Path) -> Option<Format> {
    match extension(path).as_str() {
        "vrt" => Some(FORMAT),
        "zip" => Some(zipped::FORMAT),
        _ => Format::of(path),
    }
}

fn header(path: &Path, options: &ReadOptions) -> Result<Header> {
    Ok(Band::read(path, options)?.header)
}

fn read(path: &Path, options: &ReadOptions) -> Result<Raster> {
    let Band { header, value_type, palette, sources, warnings } = Band::read(path, options)?;
    // This refuses a VRT that would be read without end.
    files_behind(path)?;
    let Header { georeference, nodata, scaling, height_unit, .. } = header;
    let (window, georeference) = options.part_of(georeference)?;
    let wanted = Rectangle::of_window(window);
    let mut parts = Vec::new();
    for source in &sources {
        if let Some(part) = Part::of(source, wanted, value_type).map_err(|error| in_source(error, source))? {
            try_push(&mut parts, part)?;
        }
    }

    let mut canvas = Canvas::new(value_type, window.dim(), nodata)?;
    if nodata.is_none() || !options.keeps_nodata() {
        canvas.painted = Some(empty_mask(window.dim())?);
    }
    let task = Task::begin("reading", parts.len() as u64);
    for Part { source, format, options: part_options, place } in parts {
        let tile = format.raster_of(&source.path, &part_options).map_err(|error| in_source(error, source))?;
        check_type(tile.values.view().value_type(), value_type).map_err(|error| in_source(error, source))?;
        let place = place.within(wanted);
        canvas.paint(place, tile.values.view(), chosen_cells(&tile, source)?.as_ref())?;
        if nodata.is_some() && source.nodata.is_some() {
            // The cells that were left out hold the VRT's nodata value, which the options may make data.
            canvas.mark(place, None);
        }
        task.advance(1)?;
    }
    let (values, mask) = canvas.finish();
    Ok(Raster { nodata, mask, scaling, height_unit, palette, warnings, ..Raster::new(values, georeference) })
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
    fn of(source: &'a Source, wanted: Rectangle, value_type: ValueType) -> Result<Option<Self>> {
        let [down, right] = source.shift;
        let Some(taken) = source.taken.overlap(wanted.moved(-down, -right)) else { return Ok(None) };
        let format = format_of(&source.path).ok_or_else(|| unknown_format(&source.path))?;
        if !source.path.metadata()?.is_file() {
            return Err(Error::invalid("it is not a file"));
        }
        let options = ReadOptions { layer: Some(source.layer), crs: Some(None), ..ReadOptions::default() };
        let header = format.header_of(&source.path, &options)?;
        if let Some(own_type) = header.value_type {
            check_type(own_type, value_type)?;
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
fn check_type(own: ValueType, of_vrt: ValueType) -> Result<()> {
    if of_vrt.is_float() || cells::holds(of_vrt, own) {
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
