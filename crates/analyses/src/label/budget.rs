//! Sharing out a limit on memory between reading, labelling and writing, whatever the cells turn out to hold.

use landbridge::{StripLabels, StripSurvey};
use landbridge_formats::raster::StripCost;
use landbridge_formats::write::GridFormat;
use landbridge_map::ZonalTotals;
use landbridge_map::memory::MEGABYTE;

/// The program itself, and what its allocator keeps back.
pub(super) const PROGRAM_BYTES: usize = 32 * MEGABYTE;
/// Each thread's own rows of labels, and its seam.
const BYTES_A_COLUMN_A_THREAD: usize = 64;
/// Each row's area, and the place of a strip in the spill.
const BYTES_A_ROW: usize = 48;
/// More cells than this at a time are no faster.
const ENOUGH_CELLS: usize = 1 << 24;

/// The most that each part of a job in memory takes for a cell, which is when every cell is a region.
const LABELLING_BYTES: usize = 9;
const SIZES_BYTES: usize = 16;
const TABLE_BYTES: usize = 88;
/// Each cell's class, and its place in a tree.
const PATCH_BYTES: usize = 128;
/// For polygons it is worse still if one region has a hole in every other cell.
const POLYGON_BYTES: usize = 300;
/// Pictures and pages are drawn from a bounded number of cells.
const VIEW_BYTES: usize = 100;
const MOST_CELLS_IN_VIEW: usize = 4_000_000;

/// In strips, so many cells of a second raster are read at a time. With their tiles' work they take so many bytes.
pub(super) const CELLS_OF_A_LAYER: usize = 1 << 19;
const LAYER_BYTES: usize = 24 * MEGABYTE;
const LAYER_BYTES_IN_MEMORY: usize = 160 * MEGABYTE;

/// What decides the memory of a job.
pub(super) struct Demands {
    pub dim: (usize, usize),
    pub threads: usize,
    pub reading: StripCost,
    pub read_bytes_a_cell: usize,
    pub out: Option<GridFormat>,
    pub has_mask: bool,
    pub zonal_layers: usize,
    pub has_patch_figures: bool,
    pub has_table: bool,
    pub has_sizes: bool,
    pub has_polygons: bool,
    pub has_view: bool,
}

/// How much is handled at a time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Portions {
    pub rows_read: usize,
    pub cells_labelled: usize,
    pub tile_rows: usize,
    /// For the sums of the zonal columns.
    pub zonal_bytes: usize,
    pub threads: usize,
}

impl Demands {
    /// The most that the job takes if it holds the whole map.
    pub fn in_memory(&self) -> usize {
        let (rows, cols) = self.dim;
        let parts = [
            (true, self.read_bytes_a_cell + LABELLING_BYTES),
            (self.has_sizes, SIZES_BYTES),
            (self.has_table || self.has_polygons || self.has_view || self.has_patch_figures, TABLE_BYTES),
            (self.has_polygons, POLYGON_BYTES),
            (self.has_patch_figures, PATCH_BYTES),
            (true, self.zonal_layers * ZonalTotals::BYTES_A_ZONE),
        ];
        let bytes_a_cell: usize = parts.iter().filter(|(is_wanted, _)| *is_wanted).map(|(_, bytes)| bytes).sum();
        // A whole grid is written from where it lies, so the writer holds none of its columns.
        let to_write =
            self.out.and_then(|format| format.bytes_in_strips((rows, 0), 4, GridFormat::TILE_ROWS[0], self.threads));
        let all = [
            PROGRAM_BYTES,
            self.reading.fixed_bytes,
            (rows * cols).saturating_mul(bytes_a_cell),
            // A single column is labelled as a row.
            rows.max(cols).saturating_mul((1 + self.threads.min(rows).min(cols)) * BYTES_A_COLUMN_A_THREAD),
            to_write.unwrap_or(0),
            if self.has_layers() { LAYER_BYTES_IN_MEMORY } else { 0 },
            if self.has_view { (rows * cols).min(MOST_CELLS_IN_VIEW) * VIEW_BYTES } else { 0 },
        ];
        all.into_iter().fold(0, usize::saturating_add)
    }

    fn has_layers(&self) -> bool {
        self.has_mask || self.zonal_layers > 0
    }

    /// `None` if the limit is too low even for one row at a time.
    pub fn within(&self, limit: usize) -> Option<Portions> {
        let (rows, cols) = self.dim;
        let mut bytes_a_column = StripSurvey::BYTES_A_COLUMN + self.threads * BYTES_A_COLUMN_A_THREAD;
        if self.has_table {
            bytes_a_column += StripLabels::MEASURING_BYTES_A_COLUMN;
        }
        let fixed = [
            PROGRAM_BYTES,
            self.reading.fixed_bytes,
            cols.checked_mul(bytes_a_column)?,
            rows.checked_mul(BYTES_A_ROW)?,
            if self.has_layers() { LAYER_BYTES } else { 0 },
        ];
        let left = fixed.into_iter().try_fold(limit, usize::checked_sub)?;
        let zonal_bytes = if self.zonal_layers > 0 { left / 4 } else { 0 };
        let left = left - zonal_bytes;

        // Writing may take a half, and reading two thirds of what is then left.
        let label_size = if rows * cols > u32::MAX as usize { 8 } else { 4 };
        let to_write = |tile_rows| match self.out {
            Some(format) => format.bytes_in_strips(self.dim, label_size, tile_rows, self.threads),
            None => Some(0),
        };
        let fits = |&tile_rows: &usize| to_write(tile_rows).is_some_and(|bytes| bytes <= left / 2);
        let tile_rows = GridFormat::TILE_ROWS.into_iter().find(fits)?;
        let left = left - to_write(tile_rows)?;

        let block_rows = self.reading.block_rows;
        let row_bytes = cols * self.read_bytes_a_cell;
        let mut rows_read = (left / 3 * 2 / row_bytes).min((ENOUGH_CELLS / cols).max(block_rows));
        if rows_read > block_rows {
            rows_read -= rows_read % block_rows;
        }
        let cells_labelled = ((left - rows_read * row_bytes) / StripSurvey::BYTES_A_CELL).min(ENOUGH_CELLS.max(cols));
        Some(Portions { rows_read, cells_labelled, tile_rows, zonal_bytes, threads: self.threads })
            .filter(|_| rows_read > 0 && cells_labelled >= cols)
    }

    /// A limit that is enough, and within a tenth of the least that is.
    pub fn least_limit(&self) -> usize {
        let limits = std::iter::successors(Some(PROGRAM_BYTES), |limit| limit.checked_add(limit / 10));
        let mut whole_limits = limits.map(|limit| limit / MEGABYTE * MEGABYTE);
        whole_limits.find(|&limit| self.within(limit).is_some()).unwrap_or(usize::MAX)
    }
}
