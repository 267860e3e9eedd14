//! A GeoTIFF that is being written, a batch of tiles at a time. No other file uses the `tiff-writer` crate.

use std::io::{Seek, Write};
use std::sync::{Mutex, PoisonError};

use landbridge::{Number, Task, ValueType, zeroed};
use landbridge_geo::Scaling;
use rayon::prelude::*;
use tiff_core::{ByteOrder, Compression, PhotometricInterpretation, SampleFormat};
use tiff_writer::compress::compress_with_level;
use tiff_writer::{ImageBuilder, ImageHandle, TiffVariant, TiffWriter, WriteOptions};

use super::{colours, gdal_tags, georeferencing};
use crate::deflate::NumberPacker;
use crate::memory::check_room;
use crate::model::{GridOutput, Palette};
use crate::{Error, Result, cells};
use landbridge_geo::Georeference;

/// The columns of a tile, and usually its rows.
pub(crate) const TILE: usize = 256;
/// The tiles that each thread packs before they are written.
pub(crate) const TILES_A_THREAD: usize = 16;
/// About what the compressors hold besides their output.
const COMPRESSOR_BYTES: usize = 1 << 21;
/// Level 1 uses fixed codes, which leave noisy heights larger than they were.
const DEFLATE_LEVEL: u32 = 2;

/// Everything about an image but its cells.
pub(super) struct Description<'a> {
    pub georeference: &'a Georeference,
    pub value_type: ValueType,
    pub nodata: Option<Number>,
    pub scaling: Option<Scaling>,
    pub height_unit: Option<f64>,
    pub palette: Option<&'a Palette>,
    pub is_numbering: bool,
    pub tile_rows: usize,
    pub may_be_classic: bool,
}

impl<'a> Description<'a> {
    pub fn of(output: &GridOutput<'a>, tile_rows: usize) -> Result<Self> {
        let GridOutput { georeference, scaling, height_unit, palette, is_numbering, .. } = *output;
        let value_type = match output.values.value_type() {
            ValueType::Bool => ValueType::U8,
            other => other,
        };
        let (nodata, may_be_classic) = (output.marker(value_type)?, true);
        Ok(Self {
            georeference,
            value_type,
            nodata,
            scaling,
            height_unit,
            palette,
            is_numbering,
            tile_rows,
            may_be_classic,
        })
    }

    /// The bytes of a masked cell, if there is a nodata value.
    pub fn marker(&self) -> Vec<u8> {
        self.nodata.map(|nodata| cells::native_bytes(nodata, self.value_type)).unwrap_or_default()
    }

    /// Region numbers, with 0 for none.
    pub fn of_numbers(georeference: &'a Georeference, value_type: ValueType, tile_rows: usize) -> Self {
        Self {
            georeference,
            value_type,
            nodata: Some(0.into()),
            scaling: None,
            height_unit: None,
            palette: None,
            is_numbering: true,
            tile_rows,
            may_be_classic: true,
        }
    }
}

pub(super) struct Sink<W: Write + Seek> {
    writer: TiffWriter<W>,
    image: ImageHandle,
    cell_size: usize,
    tile_bytes: usize,
    packs_numbers: bool,
    written: usize,
    /// The room of threads that are not at work.
    idle: Mutex<Vec<Room>>,
}

/// What one thread needs to pack a tile.
struct Room {
    /// In words, so that it is aligned for cells of any type.
    tile: Vec<u64>,
    narrow: NumberPacker<4, TILE>,
    wide: NumberPacker<8, TILE>,
}

fn explain(error: tiff_writer::Error) -> Error {
    match error {
        tiff_writer::Error::Io(error) => error.into(),
        _ => Error::unsupported(format!("it cannot be written as a TIFF: {error}")),
    }
}

impl<W: Write + Seek> Sink<W> {
    pub fn new(out: W, description: &Description) -> Result<Self> {
        let Description { georeference, value_type, nodata, scaling, palette, tile_rows, .. } = *description;
        let (rows, cols) = georeference.dim();
        let (kind, size) = cells::kind_and_size(value_type);
        let side = |len: usize| u32::try_from(len).map_err(|_| Error::too_large("the grid is too large for a TIFF"));
        let mut image = ImageBuilder::new(side(cols)?, side(rows)?)
            .bits_per_sample(8 * size as u16)
            .sample_format(match kind {
                'u' => SampleFormat::Uint,
                'i' => SampleFormat::Int,
                _ => SampleFormat::Float,
            })
            .compression(Compression::Deflate)
            .tiles(TILE as u32, tile_rows as u32);
        if let Some(palette) = palette.filter(|_| matches!(value_type, ValueType::U8 | ValueType::U16)) {
            image =
                image.photometric(PhotometricInterpretation::Palette).color_map(colours::colour_map(palette, 8 * size));
        }
        let mut tags = georeferencing::to_tags(georeference);
        if let Some(nodata) = nodata {
            tags.push(gdal_tags::nodata_tag(nodata));
        }
        tags.extend(gdal_tags::metadata_tag(scaling, description.height_unit));

        let byte_order = if cfg!(target_endian = "big") { ByteOrder::BigEndian } else { ByteOrder::LittleEndian };
        let variant = if description.may_be_classic { TiffVariant::Auto } else { TiffVariant::BigTiff };
        let mut writer = TiffWriter::new(out, WriteOptions { byte_order, variant }).map_err(explain)?;
        let image = writer.add_image(tags.into_iter().fold(image, ImageBuilder::tag)).map_err(explain)?;

        let packs_numbers = description.is_numbering && byte_order == ByteOrder::LittleEndian;
        let tile_bytes = TILE * tile_rows * size;
        Ok(Self { writer, image, cell_size: size, tile_bytes, packs_numbers, written: 0, idle: Mutex::default() })
    }

    /// Writes the next `count` tiles, each a step of the task. `fill` puts the cells of one, counted from 0, into a
    /// buffer that holds anything.
    pub fn add_tiles(&mut self, count: usize, task: &Task, fill: impl Fn(usize, &mut [u8]) + Sync) -> Result<()> {
        let batch_len = if count <= 4 { 4 } else { TILES_A_THREAD * rayon::current_num_threads() };
        let Self { cell_size, tile_bytes, packs_numbers, ref idle, .. } = *self;
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let pack = |index: usize| {
            task.advance(1)?;
            let spare = idle().pop();
            let mut room = match spare {
                Some(room) => room,
                None => Room { tile: zeroed(tile_bytes / 8)?, narrow: NumberPacker::new(), wide: NumberPacker::new() },
            };
            let tile: &mut [u8] = bytemuck::cast_slice_mut(&mut room.tile);
            fill(index, tile);
            let packed = match cell_size {
                4 if packs_numbers => room.narrow.pack(tile),
                8 if packs_numbers => room.wide.pack(tile),
                _ => compress_with_level(tile, Compression::Deflate, Some(DEFLATE_LEVEL), index).map_err(explain)?,
            };
            idle().push(room);
            Ok(packed)
        };
        for first in (0..count).step_by(batch_len) {
            let batch = first..count.min(first + batch_len);
            // A compressed tile may be as large as the tile, in a list that has grown to twice that.
            check_room(COMPRESSOR_BYTES + (batch.len() + 4) * 2 * tile_bytes)?;
            let tiles: Result<Vec<_>> = match count {
                ..=4 => batch.map(pack).collect(),
                _ => batch.into_par_iter().with_max_len(1).map(pack).collect(),
            };
            for tile in tiles? {
                self.writer.write_block_raw(&self.image, self.written, &tile).map_err(explain)?;
                self.written += 1;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<W> {
        self.writer.finish().map_err(explain)
    }
}
