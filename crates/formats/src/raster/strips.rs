//! Reading a raster a few rows at a time, and what that takes in memory.

use std::ops::Range;
use std::path::{Path, PathBuf};

use landbridge::{Cell, Task, ValueType};
use landbridge_geo::Window;

use super::any;
use super::canvas::Canvas;
use super::mosaic::{Tiling, mosaic_name, no_tile_within_bounds};
use super::vrt::files_behind;
use crate::geotiff::{self, Footprint};
use crate::memory::empty_mask;
use crate::model::{Header, Raster, ReadOptions};
use crate::text::extension;
use crate::{Result, cells};

/// What is kept of each tile of a mosaic or a VRT: its name, its place and its part of the document.
const BYTES_A_TILE: usize = 4096;

/// The first of these files, or of a VRT's sources, that cannot be read in part: one that is text, PNG, zipped or a pipe.
///
/// # Errors
/// Those of [`files_behind`].
pub fn must_be_read_whole(paths: &[PathBuf]) -> Result<Option<PathBuf>> {
    let has_windows = |path: &Path| matches!(extension(path).as_str(), "tif" | "tiff" | "hgt" | "npy" | "vrt");
    for path in paths {
        if !has_windows(path) || !path.is_file() {
            return Ok(Some(path.clone()));
        }
        if let Some(source) = files_behind(path)?.into_iter().find(|source| !has_windows(source)) {
            return Ok(Some(source));
        }
    }
    Ok(None)
}

/// Reads any rows of what [`read_mosaic`](super::read_mosaic) would give, however large that is.
pub struct StripReader<'a> {
    paths: &'a [PathBuf],
    options: ReadOptions,
    tiling: Option<Tiling<'a>>,
    header: Header,
    window: Window,
}

/// The most memory that reading a strip takes.
#[derive(Clone, Copy, Debug)]
pub struct StripCost {
    /// A strip is best a multiple of this many rows, since a file is decoded in such blocks.
    pub block_rows: usize,
    /// Beside the strip's cells.
    pub fixed_bytes: usize,
}

impl<'a> StripReader<'a> {
    /// Reads the headers.
    ///
    /// # Errors
    /// Those of [`read_header`](super::read_header); if `bounds` holds no cell, or more than `max_cells`.
    pub fn open(paths: &'a [PathBuf], options: &ReadOptions) -> Result<Self> {
        let (mut header, tiling) = match paths {
            [only] => (any::header(only, options)?, None),
            _ => Tiling::of(paths, options).map(|tiling| (tiling.header.clone(), Some(tiling)))?,
        };
        let named = |error: crate::Error| error.in_file(mosaic_name(paths));
        let window = options.window(&header.georeference).map_err(named)?;
        options.check_size_under(usize::MAX, window.rows, window.cols).map_err(named)?;
        if tiling.as_ref().is_some_and(|tiling| !tiling.has_tile_in(window)) {
            return Err(no_tile_within_bounds(paths));
        }
        header.georeference = header.georeference.window(window);
        Ok(Self { paths, options: options.clone(), tiling, header, window })
    }

    /// The header, with the georeference of the cells within `bounds`.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The type of the cells or, where they are text, the widest that they may have.
    pub fn value_type(&self) -> ValueType {
        self.header.value_type.unwrap_or(ValueType::F64)
    }

    /// The most that reading takes for each cell: its value and its mask, and those of a tile or an alpha band.
    pub fn bytes_a_cell(&self) -> usize {
        let size = cells::type_size(self.value_type());
        match self.paths {
            [only] if extension(only) != "vrt" => 2 * size + 2,
            // A VRT of floats may narrow its sources.
            _ if self.value_type().is_float() => 2 * size + size_of::<f64>() + 4,
            _ => 3 * size + 4,
        }
    }

    /// Looks at how each file is laid out.
    ///
    /// # Errors
    /// If the work is cancelled.
    pub fn cost(&self, threads: usize) -> Result<StripCost> {
        let mut most = Footprint { block_rows: 1, ..Footprint::default() };
        let mut tiles = 0;
        for path in self.paths {
            for file in files_behind(path)?.iter().chain([path]) {
                tiles += 1;
                // A file that fails here is refused if it is read, and one outside `bounds` never is.
                if matches!(extension(file).as_str(), "tif" | "tiff") {
                    most = most.max(geotiff::footprint(file).unwrap_or_default());
                }
                Task::unnamed().advance(0)?;
            }
        }
        let fixed_bytes = most
            .decoder_bytes
            .saturating_mul(threads.min(most.blocks))
            .saturating_add(most.index_bytes + tiles * BYTES_A_TILE);
        Ok(StripCost { block_rows: most.block_rows, fixed_bytes })
    }

    /// All rows, cut where the file's own row is a multiple of `height`.
    pub fn strips(&self, height: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let Range { start, end } = self.window.row_range();
        (start / height..end.div_ceil(height))
            .map(move |strip| (strip * height).max(start) - start..((strip + 1) * height).min(end) - start)
    }

    /// Reads one cell, which shows whether the file holds what its header promises.
    ///
    /// # Errors
    /// Those of [`read`](super::read).
    pub fn probe(&self) -> Result<()> {
        self.read_part(Window { origin: Cell::default(), rows: 1, cols: 1 }).map(drop)
    }

    /// Reads some rows, counted within `bounds`. GeoTIFFs are decoded on rayon's current pool.
    ///
    /// # Errors
    /// Those of [`read`](super::read).
    pub fn read(&self, rows: Range<usize>) -> Result<Raster> {
        self.read_part(Window { origin: Cell::new(rows.start, 0), rows: rows.len(), cols: self.window.cols })
    }

    /// The reader of a window of these cells.
    pub fn cut_to(mut self, part: Window) -> Self {
        self.window = self.in_file(part);
        self.header.georeference = self.header.georeference.window(part);
        self
    }

    fn in_file(&self, part: Window) -> Window {
        let origin = Cell::new(self.window.origin.row + part.origin.row, self.window.origin.col + part.origin.col);
        Window { origin, ..part }
    }

    /// Reads a window, counted within `bounds`.
    ///
    /// # Errors
    /// Those of [`read`](super::read).
    pub fn read_part(&self, part: Window) -> Result<Raster> {
        let in_file = self.in_file(part);
        let Some(tiling) = &self.tiling else { return any::read(&self.paths[0], &self.options.of_tile(in_file)) };
        let georeference = self.header.georeference.clone().window(part);
        if let Some(raster) = tiling.read(&self.options, in_file, georeference.clone())? {
            return Ok(raster);
        }
        let values = Canvas::new(self.value_type(), part.dim(), None)?.values;
        Ok(Raster {
            mask: Some(empty_mask(part.dim())?),
            scaling: self.header.scaling,
            ..Raster::new(values, georeference)
        })
    }
}
