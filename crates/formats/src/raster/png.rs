//! PNG: grey levels, palette indices, or one channel of a colour image.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use landbridge::{Number, Task, ValueType, zeroed};
use png::{ColorType, Decoder, DecodingError, Info};

use crate::deflate::DEFLATE_RATIO;
use crate::geotiff::mask_beside;
use crate::memory::{check_room, empty_mask};
use crate::model::{Header, Palette, Raster, ReadOptions};
use crate::sidecars::Sidecars;
use crate::{Error, Result, cells, nodata};
use landbridge_geo::Georeference;

/// About what the decoder holds besides its lines.
const DECODER_BYTES: usize = 1 << 20;

/// A file whose bytes count as steps when they are read.
struct Watched<'a>(File, &'a Task);

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(buffer)?;
        self.1.advance(len as u64).map_err(io::Error::other)?;
        Ok(len)
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}

/// What is said of the layer that is asked for.
struct Described {
    header: Header,
    /// From 0.
    layer: usize,
    /// The value in each channel of the pixels that are invalid.
    void_colour: Option<Vec<Number>>,
    warnings: Vec<String>,
}

fn describe(info: &Info<'_>, path: &Path, options: &ReadOptions) -> Result<Described> {
    let channels = info.color_type.samples();
    let names = match info.color_type {
        ColorType::Rgb => " (red, green and blue)",
        ColorType::Rgba => " (red, green, blue and alpha)",
        ColorType::GrayscaleAlpha => " (grey and alpha)",
        ColorType::Grayscale | ColorType::Indexed => "",
    };
    let layer = options.layer_index(channels, names)?;
    let mut warnings = Vec::new();
    let sidecars = Sidecars::of(path, layer, options)?;
    let value_type = value_type(info);
    let listed_colour = sidecars.nodata_list().filter(|list| list.len() == channels);
    let void_colour = transparent_colour(info).or(listed_colour).filter(|_| options.keeps_nodata());
    let nodata = transparent_value(info).or(sidecars.nodata()).filter(|_| void_colour.is_none());
    let nodata = nodata.map(|nodata| nodata::truncated(nodata, value_type));
    let scaling = sidecars.scaling(None);
    let plain = Georeference::plain(info.height as usize, info.width as usize);
    let georeference = sidecars.georeference(plain, None, &mut warnings)?;
    let height_unit = sidecars.height_unit();
    let header = Header { layers: channels, georeference, value_type: Some(value_type), nodata, scaling, height_unit };
    Ok(Described { header, layer, void_colour, warnings })
}

fn value_type(info: &Info<'_>) -> ValueType {
    if info.bit_depth as usize == 16 { ValueType::U16 } else { ValueType::U8 }
}

fn not_whole(error: DecodingError) -> Error {
    Error::invalid(format!("it is not a whole PNG image: {error}"))
}

pub(super) fn header(path: &Path, options: &ReadOptions) -> Result<Header> {
    let reader = Decoder::new(BufReader::new(File::open(path)?)).read_info().map_err(not_whole)?;
    Ok(describe(reader.info(), path, options)?.header)
}

pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<Raster> {
    let file = File::open(path)?;
    let file_len = file.metadata()?.len();
    let task = Task::begin("reading", file_len);
    let damaged = |error: DecodingError| match task.advance(0) {
        Ok(()) => not_whole(error),
        Err(cancelled) => cancelled.into(),
    };
    let mut reader = Decoder::new(BufReader::new(Watched(file, &task))).read_info().map_err(damaged)?;
    let info = reader.info();
    let Described { header, layer, void_colour, warnings } = describe(info, path, options)?;
    let Header { layers: channels, georeference, nodata, scaling, height_unit, .. } = header;
    let (rows, cols) = georeference.dim();
    let bits = info.bit_depth as usize;
    let value_type = value_type(info);
    let size = bits.div_ceil(8);
    let has_alpha = matches!(info.color_type, ColorType::Rgba | ColorType::GrayscaleAlpha);
    let colours = info.palette.as_deref().filter(|_| info.color_type == ColorType::Indexed);
    let palette = colours.map(|levels| Palette::of_bytes(levels.as_chunks().0));
    let (window, georeference) = options.part_of(georeference)?;

    let fits = |&len: &usize| len as u64 / DEFLATE_RATIO <= file_len;
    let cut_short = || Error::invalid(format!("it is cut short: {file_len} bytes cannot hold {rows} × {cols} pixels"));
    let mut image = zeroed::<u8>(reader.output_buffer_size().filter(fits).ok_or_else(cut_short)?)?;
    check_room(DECODER_BYTES + 8 * (image.len() / rows))?;
    let line_len = reader.next_frame(&mut image).map_err(damaged)?.line_size;
    let sample = |row: usize, col: usize, channel: usize| {
        let bit = ((window.origin.col + col) * channels + channel) * bits;
        let at = (window.origin.row + row) * line_len + bit / 8;
        match bits {
            16 => u16::from_be_bytes([image[at], image[at + 1]]),
            _ => (u16::from(image[at]) >> (8 - bits - bit % 8)) & ((1 << bits) - 1),
        }
    };
    let values = cells::from_bytes(value_type, window.dim(), |bytes| {
        for (row, line) in bytes.chunks_mut(window.cols * size).enumerate() {
            for (col, cell) in line.chunks_mut(size).enumerate() {
                match cell {
                    [byte] => *byte = sample(row, col, layer) as u8,
                    _ => cell.copy_from_slice(&sample(row, col, layer).to_ne_bytes()),
                }
            }
            task.advance(0)?;
        }
        Ok(())
    })?;
    let mut mask = mask_beside(path, (rows, cols), layer, window)?;
    let alpha = channels - 1;
    let alpha_counts = has_alpha && layer < alpha && (nodata.is_none() || options.drops_nodata());
    if mask.is_none() && (void_colour.is_some() || alpha_counts) {
        let is_valid = |row: usize, col: usize| match &void_colour {
            Some(colour) => (0..channels).any(|channel| Number::from(sample(row, col, channel)) != colour[channel]),
            None => sample(row, col, alpha) != 0,
        };
        let valid = mask.insert(empty_mask(window.dim())?);
        for (row, mut line) in valid.outer_iter_mut().enumerate() {
            line.iter_mut().enumerate().for_each(|(col, cell)| *cell = is_valid(row, col));
            task.advance(0)?;
        }
    }
    Ok(Raster { nodata, mask, scaling, height_unit, palette, warnings, ..Raster::new(values, georeference) })
}

/// The one grey level or palette index that is fully transparent, which GDAL takes for nodata.
fn transparent_value(info: &Info<'_>) -> Option<Number> {
    let transparency = info.trns.as_deref()?;
    match info.color_type {
        ColorType::Grayscale => Some(level(transparency)),
        ColorType::Indexed => {
            let index = transparency.iter().position(|&alpha| alpha == 0)?;
            let is_only = !transparency[index + 1..].contains(&0);
            if is_only { Some(Number::Int(index as i128)) } else { None }
        }
        _ => None,
    }
}

/// The red, green and blue of the one colour that is transparent.
fn transparent_colour(info: &Info<'_>) -> Option<Vec<Number>> {
    let transparency = info.trns.as_deref().filter(|_| info.color_type == ColorType::Rgb)?;
    match transparency.len() {
        3 | 6 => Some(transparency.chunks(transparency.len() / 3).map(level).collect()),
        _ => None,
    }
}

fn level(big_endian: &[u8]) -> Number {
    Number::Int(big_endian.iter().fold(0, |level, &byte| level << 8 | i128::from(byte)))
}
