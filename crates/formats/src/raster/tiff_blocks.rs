//! Decoding the strips or tiles of a TIFF image. No other file uses the `tiff-reader` crate.

use std::fs::File;
use std::ops::Range;
use std::path::Path;

use landbridge::{Number, ValueType, Values};
use rayon::prelude::*;
use tiff_core::{Compression, RasterLayout, Tag, TagValue};
use tiff_reader::{Ifd, OpenOptions, TiffError, TiffFile};

use super::Window;
use super::png::DEFLATE_RATIO;
use crate::{Error, Result, cells};

/// About how much is decoded at a time, so that it is still in the cache when it is copied into place.
const PIECE_BYTES: usize = 1 << 19;
/// Below this, starting threads costs more than it saves.
const PARALLEL_BYTES: usize = 1 << 20;
/// A tile may be larger than its image, but not by more bytes than this.
const MAX_PADDING_BYTES: u64 = 1 << 28;

pub(super) struct Tiff(TiffFile);

pub(super) struct Image<'a> {
    file: &'a TiffFile,
    ifd: &'a Ifd,
}

/// How one layer is cut into strips or tiles.
struct Blocks {
    height: usize,
    width: usize,
    across: usize,
    /// The bytes that the file holds for each block, row by row.
    lengths: Vec<u64>,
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
        File::open(path)?;
        // Each block is decoded once, so a cache would only hold memory. `Image::blocks` checks the sizes.
        let options =
            OpenOptions { block_cache_bytes: 0, decode_output_bytes: isize::MAX as usize, ..Default::default() };
        let file = TiffFile::open_with_options(path, options).map_err(explain)?;
        match file.ifds().first() {
            Some(first) if first.samples_per_pixel() > 0 => Ok(Self(file)),
            _ => Err(Error::invalid("it holds no image")),
        }
    }

    pub fn images(&self) -> impl Iterator<Item = Image<'_>> {
        self.0.ifds().iter().map(|ifd| Image { file: &self.0, ifd })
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

    /// Decodes the blocks under a window. Those that the file leaves out are filled with `missing`, or else zero.
    pub fn read(&self, layer: usize, window: Window, missing: Option<Number>) -> Result<Values> {
        let value_type = self.value_type()?;
        let layout = self.ifd.raster_layout().map_err(explain)?;
        let blocks = self.blocks(&layout, layer)?;
        let missing = missing.map(|number| cells::native_bytes(number, value_type));
        let size = layout.bytes_per_sample;
        let line_len = window.cols * size;
        let piece_cols = (PIECE_BYTES / size / blocks.height / blocks.width).max(1) * blocks.width;
        let piece_rows = (PIECE_BYTES / line_len / blocks.height).max(1) * blocks.height;
        let offset = |row: usize, col: usize| row * line_len + (col - window.origin.col) * size;

        let decode = |(rows, lines): (Range<usize>, &mut [u8])| -> Result<()> {
            for cols in aligned_pieces(window.col_range(), piece_cols) {
                let piece = self
                    .file
                    .read_band_window_bytes_from_ifd(self.ifd, layer, rows.start, cols.start, rows.len(), cols.len())
                    .map_err(explain)?;
                for (row, part) in piece.chunks(cols.len() * size).enumerate() {
                    lines[offset(row, cols.start)..][..part.len()].copy_from_slice(part);
                }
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
            let parallel = bytes.len() >= PARALLEL_BYTES;
            let mut bands = aligned_pieces(window.row_range(), piece_rows).map(|rows| {
                let lines = bytes.split_off_mut(..rows.len() * line_len).expect("the bands make up the window");
                (rows, lines)
            });
            match parallel {
                true => bands.collect::<Vec<_>>().into_par_iter().with_max_len(1).try_for_each(decode),
                false => bands.try_for_each(decode),
            }
        })
    }

    /// The blocks of a layer, once it is clear that the file can hold what its header promises.
    fn blocks(&self, layout: &RasterLayout, layer: usize) -> Result<Blocks> {
        let ifd = self.ifd;
        let damaged = |cause: &str| Error::invalid(format!("it is damaged or cut short: {cause}"));
        let (height, width, offsets, lengths) = match ifd.tile_height().zip(ifd.tile_width()) {
            Some((height, width)) => (height, width, ifd.tile_offsets(), ifd.tile_byte_counts()),
            None => (ifd.rows_per_strip().min(ifd.height()), ifd.width(), ifd.strip_offsets(), ifd.strip_byte_counts()),
        };
        let (height, width) = (height as usize, width as usize);
        let (offsets, lengths) = (offsets.unwrap_or_default(), lengths.unwrap_or_default());
        let separate = layout.planar_configuration == 2;
        let pixel_bits = u64::from(layout.bits_per_sample) * if separate { 1 } else { layout.samples_per_pixel as u64 };
        let bytes = |rows: usize, cols: usize| (cols as u64 * pixel_bits).div_ceil(8).saturating_mul(rows as u64);
        let padding = bytes(height, width).saturating_sub(bytes(layout.height, layout.width));
        if height == 0 || width == 0 || padding > MAX_PADDING_BYTES {
            return Err(damaged(&format!("its blocks cannot be {height} × {width} cells")));
        }
        let across = layout.width.div_ceil(width);
        let count = across.saturating_mul(layout.height.div_ceil(height));
        let first = if separate { count.saturating_mul(layer) } else { 0 };
        let of_layer = first..first.saturating_add(count);
        let (Some(offsets), Some(lengths)) = (offsets.get(of_layer.clone()), lengths.get(of_layer)) else {
            return Err(damaged(&format!("it lists too few blocks for {} × {} cells", layout.height, layout.width)));
        };
        let file_len = self.file.source().len();
        let best_ratio = match Compression::from_code(ifd.compression()) {
            Some(Compression::None) => 1,
            Some(Compression::PackBits) => 64,
            Some(Compression::Deflate | Compression::DeflateOld) => DEFLATE_RATIO,
            Some(Compression::Lzw) => 4096,
            Some(Compression::Zstd) => 1 << 16,
            _ => u64::MAX,
        };
        for (block, (&offset, &len)) in offsets.iter().zip(lengths).enumerate().filter(|(_, (_, len))| **len > 0) {
            if offset.saturating_add(len) > file_len {
                return Err(damaged(&format!("block {block} lies past the end of its {file_len} bytes")));
            }
            let rows = height.min(layout.height - block / across * height);
            if len.saturating_mul(best_ratio) < bytes(rows, width) {
                return Err(damaged(&format!("the {len} bytes of block {block} cannot hold {rows} × {width} cells")));
            }
        }
        Ok(Blocks { height, width, across, lengths: lengths.to_vec() })
    }
}

/// Cuts a range at the multiples of `step`.
fn aligned_pieces(range: Range<usize>, step: usize) -> impl Iterator<Item = Range<usize>> {
    let pieces = range.start / step..range.end.div_ceil(step);
    pieces.map(move |piece| (piece * step).max(range.start)..((piece + 1) * step).min(range.end))
}
