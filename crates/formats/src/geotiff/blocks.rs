//! Decoding the strips or tiles of a TIFF image. Only this file and `layout` use the `tiff-reader` crate.

use std::fs::File;
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use landbridge::{Number, Task, ValueType, Values, try_collect};
use landbridge_geo::Window;
use rayon::prelude::*;
use tiff_core::{ByteOrder, Compression, RasterLayout, Tag, TagValue};
use tiff_reader::{Ifd, OpenOptions, TiffError, TiffFile};

use super::layout::Blocks;
use crate::memory::check_room;
use crate::{Error, Result, cells, raw};

const EXTRA_SAMPLES: u16 = 338;

/// About how much is decoded at a time, so that it is still in the cache when it is copied into place.
const PIECE_BYTES: usize = 1 << 19;
/// Below this, starting threads costs more than it saves.
const PARALLEL_BYTES: usize = 1 << 20;

pub(super) struct Tiff {
    parsed: TiffFile,
    file: File,
}

pub(super) struct Image<'a> {
    tiff: &'a Tiff,
    ifd: &'a Ifd,
}

/// What it takes to read windows of a file, beside their cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Footprint {
    /// Rows are decoded this many at a time.
    pub block_rows: usize,
    /// What each thread holds, and the most threads that can find a block to decode.
    pub decoder_bytes: usize,
    pub blocks: usize,
    /// The lists of where the blocks are.
    pub index_bytes: usize,
}

impl Footprint {
    pub fn max(self, other: Self) -> Self {
        Self {
            block_rows: self.block_rows.max(other.block_rows),
            decoder_bytes: self.decoder_bytes.max(other.decoder_bytes),
            blocks: self.blocks.max(other.blocks),
            index_bytes: self.index_bytes.max(other.index_bytes),
        }
    }
}

fn explain(error: TiffError) -> Error {
    match error {
        TiffError::Io(error, _) if error.kind() != std::io::ErrorKind::UnexpectedEof => error.into(),
        TiffError::DecodeOutputAllocationFailed { requested, .. } => Error::out_of_memory(requested),
        TiffError::InvalidMagic => Error::invalid("it is not a TIFF file"),
        TiffError::UnsupportedCompression(_) | TiffError::UnsupportedPredictor(_) => {
            Error::unsupported(format!("{error}; convert it with gdal_translate -co COMPRESS=DEFLATE"))
        }
        TiffError::UnsupportedBitsPerSample(_) | TiffError::UnsupportedSampleFormat(_) => unsupported_cells(),
        _ => Error::invalid(format!("it is damaged or cut short: {error}")),
    }
}

fn unsupported_cells() -> Error {
    Error::unsupported("its cells are of a type that cannot be read; convert it with gdal_translate -ot Float32")
}

impl Tiff {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        // Each block is decoded once, so a cache would only hold memory. `Blocks::of` checks the sizes.
        let options =
            OpenOptions { block_cache_bytes: 0, decode_output_bytes: isize::MAX as usize, ..Default::default() };
        let parsed = TiffFile::open_with_options(path, options).map_err(explain)?;
        match parsed.ifds().first() {
            Some(first) if first.samples_per_pixel() > 0 => Ok(Self { parsed, file }),
            _ => Err(Error::invalid("it holds no image")),
        }
    }

    pub fn images(&self) -> impl Iterator<Item = Image<'_>> {
        self.parsed.ifds().iter().map(|ifd| Image { tiff: self, ifd })
    }
}

impl Image<'_> {
    pub fn dim(&self) -> (usize, usize) {
        (self.ifd.height() as usize, self.ifd.width() as usize)
    }

    pub fn layers(&self) -> usize {
        self.ifd.samples_per_pixel().into()
    }

    pub fn tags(&self) -> &[Tag] {
        self.ifd.tags()
    }

    pub fn tag(&self, code: u16) -> Option<&TagValue> {
        self.ifd.tag(code).map(|tag| &tag.value)
    }

    pub fn value_type(&self) -> Result<ValueType> {
        let layout = self.ifd.raster_layout().map_err(explain)?;
        let kind = match layout.sample_format {
            1 => 'u',
            2 => 'i',
            _ => 'f',
        };
        cells::type_of(kind, layout.bytes_per_sample).ok_or_else(unsupported_cells)
    }

    pub fn footprint(&self) -> Result<Footprint> {
        let layout = self.ifd.raster_layout().map_err(explain)?;
        let blocks = Blocks::of(self.ifd, &layout, 0, self.tiff.parsed.source().len())?;
        if blocks.only_offset.is_some() && self.is_plain(&layout) {
            return Ok(Footprint::default());
        }
        Ok(Footprint {
            block_rows: blocks.height,
            decoder_bytes: blocks.decoded_bytes.saturating_mul(5).saturating_add(2 * PIECE_BYTES),
            blocks: blocks.lengths.len(),
            index_bytes: 64 * blocks.lengths.len() * self.layers(),
        })
    }

    /// Decodes the blocks under a window. Those that the file leaves out are filled with `missing`, or else zero.
    /// Each cell counts as a step.
    pub fn read(&self, layer: usize, window: Window, missing: Option<Number>, task: &Task) -> Result<Values> {
        let value_type = self.value_type()?;
        let layout = self.ifd.raster_layout().map_err(explain)?;
        let blocks = Blocks::of(self.ifd, &layout, layer, self.tiff.parsed.source().len())?;
        if let Some(start) = blocks.only_offset.filter(|_| self.is_plain(&layout)) {
            // Decoding would hold the whole image twice more.
            let layout =
                raw::Layout { value_type, big_endian: self.is_big_endian(), start, cols: blocks.width, stride: 1 };
            return raw::read(&mut self.tiff.file.try_clone()?, &layout, window, task);
        }
        let missing = missing.map(|number| cells::native_bytes(number, value_type));
        let size = layout.bytes_per_sample;
        if let Some([row, col]) = blocks.suspect {
            // A false size shows here, before any memory is set aside for it.
            self.decode(layer, row..row + 1, col..col + 1, size)?;
        }
        let line_len = window.cols * size;
        let piece_cols = (PIECE_BYTES / size / blocks.height / blocks.width).max(1) * blocks.width;
        let piece_rows = (PIECE_BYTES / line_len / blocks.height).max(1) * blocks.height;
        let offset = |row: usize, col: usize| row * line_len + (col - window.origin.col) * size;

        let parallel = window.rows * line_len >= PARALLEL_BYTES;

        let decode = |(rows, lines): (Range<usize>, &mut [u8])| -> Result<()> {
            // A window may be only one block high, so the threads share out its columns too.
            let shared_lines = Mutex::new(&mut *lines);
            let decode_piece = |cols: Range<usize>| -> Result<()> {
                let piece = self.decode(layer, rows.clone(), cols.clone(), size)?;
                let mut lines = shared_lines.lock().unwrap_or_else(PoisonError::into_inner);
                for (row, part) in piece.chunks(cols.len() * size).enumerate() {
                    lines[offset(row, cols.start)..][..part.len()].copy_from_slice(part);
                }
                Ok(task.advance((rows.len() * cols.len()) as u64)?)
            };
            let mut pieces = aligned_pieces(window.col_range(), piece_cols);
            if parallel {
                try_collect(pieces)?.into_par_iter().try_for_each(decode_piece)?;
            } else {
                pieces.try_for_each(decode_piece)?;
            }
            let Some(missing) = &missing else { return Ok(()) };
            for block_rows in aligned_pieces(rows.clone(), blocks.height) {
                let lengths = &blocks.lengths[block_rows.start / blocks.height * blocks.across..];
                let all_cols = aligned_pieces(window.col_range(), blocks.width);
                for cols in all_cols.filter(|cols| lengths[cols.start / blocks.width] == 0) {
                    for row in block_rows.clone() {
                        let part = &mut lines[offset(row - rows.start, cols.start)..][..cols.len() * size];
                        part.chunks_mut(size).for_each(|cell| cell.copy_from_slice(missing));
                    }
                }
            }
            Ok(())
        };
        cells::from_bytes(value_type, window.dim(), |mut bytes| {
            // The decoder holds a piece, and a block as it is read, as it is unpacked and as it is put in order.
            let decoder_bytes = blocks.decoded_bytes.saturating_mul(3).saturating_add(2 * PIECE_BYTES.min(bytes.len()));
            let pieces = window.rows.div_ceil(piece_rows) * window.cols.div_ceil(piece_cols);
            let threads = if parallel { rayon::current_num_threads().min(pieces) } else { 1 };
            check_room(decoder_bytes.saturating_mul(threads))?;
            let mut bands = aligned_pieces(window.row_range(), piece_rows).map(|rows| {
                let lines = bytes.split_off_mut(..rows.len() * line_len).expect("the bands make up the window");
                (rows, lines)
            });
            if parallel {
                try_collect(bands)?.into_par_iter().with_max_len(1).try_for_each(decode)
            } else {
                bands.try_for_each(decode)
            }
        })
    }

    /// The cells of a window, in the machine's byte order.
    fn decode(&self, layer: usize, rows: Range<usize>, cols: Range<usize>, cell_size: usize) -> Result<Vec<u8>> {
        let parsed = &self.tiff.parsed;
        // `tiff-reader` copies a chosen layer cell by cell, even if it is the only one.
        let piece = match self.layers() {
            1 => parsed.read_window_bytes_from_ifd(self.ifd, rows.start, cols.start, rows.len(), cols.len()),
            _ => {
                parsed.read_band_window_bytes_from_ifd(self.ifd, layer, rows.start, cols.start, rows.len(), cols.len())
            }
        };
        let mut piece = piece.map_err(|error| match error {
            TiffError::DecompressionFailed { .. } if self.has_layers_that_the_codec_lacks() => Error::unsupported(
                "LERC or JPEG compression with an alpha band, or JPEG with two bands, cannot be read; \
                 convert it with gdal_translate -co COMPRESS=DEFLATE",
            ),
            _ => explain(error),
        })?;
        // libtiff puts cells in the file's byte order before it hands them to LERC, and `tiff-reader` overlooks that.
        if self.compression() == Some(Compression::Lerc) && self.is_big_endian() != cfg!(target_endian = "big") {
            cells::swap_bytes(&mut piece, cell_size);
        }
        Ok(piece)
    }

    /// Whether the last layer says how opaque the others are.
    pub fn has_alpha(&self) -> bool {
        let extra_samples = self.tag(EXTRA_SAMPLES).and_then(TagValue::as_u16_slice);
        matches!((extra_samples, self.layers()), (Some([1 | 2]), _) | (Some([.., 1 | 2]), 4))
    }

    /// libtiff keeps an alpha band as LERC's own mask, and the JPEG decoder knows only grey and colour.
    fn has_layers_that_the_codec_lacks(&self) -> bool {
        let is_interleaved = self.ifd.planar_configuration() == 1;
        match self.compression() {
            Some(Compression::Lerc) => is_interleaved && self.has_alpha(),
            Some(Compression::Jpeg) => is_interleaved && (self.has_alpha() || self.layers() == 2),
            _ => false,
        }
    }

    fn compression(&self) -> Option<Compression> {
        Compression::from_code(self.ifd.compression())
    }

    fn is_big_endian(&self) -> bool {
        self.tiff.parsed.byte_order() == ByteOrder::BigEndian
    }

    /// Whether a block holds the cells of one layer just as memory would, but for their byte order.
    fn is_plain(&self, layout: &RasterLayout) -> bool {
        self.compression() == Some(Compression::None)
            && usize::from(layout.bits_per_sample) == 8 * layout.bytes_per_sample
            && (layout.samples_per_pixel, layout.predictor, self.ifd.fill_order()) == (1, 1, 1)
    }
}

/// Cuts a range at the multiples of `step`.
fn aligned_pieces(range: Range<usize>, step: usize) -> impl Iterator<Item = Range<usize>> {
    let pieces = range.start / step..range.end.div_ceil(step);
    pieces.map(move |piece| (piece * step).max(range.start)..((piece + 1) * step).min(range.end))
}
