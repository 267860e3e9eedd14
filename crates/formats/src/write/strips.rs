//! Writing a grid that is never all in memory.

use std::io::{Seek, Write};

use landbridge::{Task, ValueType};

use super::grid_format::GridFormat;
use super::npy;
use crate::geotiff::{RowSink, TILE, TILES_A_THREAD};
use crate::model::GridOutput;
use crate::{Error, Result, cells};

/// Writes a grid from the top down, as a GeoTIFF or as .npy.
pub struct StripWriter<W: Write + Seek> {
    target: Target<W>,
    value_type: ValueType,
    rows_left: usize,
    cols: usize,
}

enum Target<W: Write + Seek> {
    GeoTiff(Box<RowSink<W>>),
    Npy(W),
}

impl GridFormat {
    /// The heights that the tiles of a [`StripWriter`] may have, from the best to the one that takes least memory.
    pub const TILE_ROWS: [usize; 5] = [256, 128, 64, 32, 16];

    /// The most memory that a [`StripWriter`] takes, or `None` if it cannot write this format.
    pub fn bytes_in_strips(
        self,
        (rows, cols): (usize, usize),
        cell_size: usize,
        tile_rows: usize,
        threads: usize,
    ) -> Option<usize> {
        /// What a packer holds for a tile of noise, in tiles.
        const PACKER_TILES: usize = 10;
        match self {
            Self::GeoTiff => {
                let index_bytes = 80 * rows.div_ceil(tile_rows) * cols.div_ceil(TILE);
                let columns_held = cols + threads * (2 * TILES_A_THREAD + PACKER_TILES) * TILE;
                Some(index_bytes + columns_held * tile_rows * cell_size)
            }
            Self::Npy => Some(0),
            Self::Asc | Self::Csv => None,
        }
    }
}

impl<W: Write + Seek> StripWriter<W> {
    /// Starts a file for strips like `first`, whose georeference is that of the whole. If any cell of it is to be masked,
    /// there must be a nodata value. `tile_rows` is one of [`GridFormat::TILE_ROWS`].
    ///
    /// # Errors
    /// If the format is text, or the file cannot be written.
    pub fn new(format: GridFormat, mut out: W, first: &GridOutput<'_>, tile_rows: usize) -> Result<Self> {
        let ((rows, cols), value_type) = (first.georeference.dim(), first.values.value_type());
        let target = match format {
            GridFormat::GeoTiff => Target::GeoTiff(Box::new(RowSink::new(out, &first.with_typed_nodata(), tile_rows)?)),
            GridFormat::Npy => {
                npy::write_header(&mut out, first)?;
                Target::Npy(out)
            }
            GridFormat::Asc | GridFormat::Csv => {
                return Err(Error::unsupported("only .tif and .npy are written in strips"));
            }
        };
        Ok(Self { target, value_type, rows_left: rows, cols })
    }

    /// Writes the next rows. Tiles are compressed on rayon's current pool.
    ///
    /// # Errors
    /// If they have another width or type than was said, or the file cannot be written.
    pub fn add(&mut self, strip: &GridOutput<'_>) -> Result<()> {
        let ((rows, cols), value_type) = (strip.values.dim(), strip.values.value_type());
        if cols != self.cols || rows > self.rows_left || value_type != self.value_type {
            let type_name = cells::type_name(value_type);
            return Err(Error::invalid(format!("{rows} × {cols} cells of {type_name} do not fit it")));
        }
        self.rows_left -= rows;
        match &mut self.target {
            Target::GeoTiff(sink) => sink.add(strip),
            Target::Npy(out) => npy::write_rows(out, &strip.with_typed_nodata(), &Task::unnamed()),
        }
    }

    /// Ends the file.
    ///
    /// # Errors
    /// If rows are missing, or the file cannot be written.
    pub fn finish(self) -> Result<()> {
        if self.rows_left > 0 {
            return Err(Error::invalid(format!("its last {} rows were never given", self.rows_left)));
        }
        let mut out = match self.target {
            Target::GeoTiff(sink) => sink.finish()?,
            Target::Npy(out) => out,
        };
        Ok(out.flush()?)
    }
}
