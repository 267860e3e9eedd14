//! The memory that a job takes, whatever its cells turn out to hold.

use landbridge::{Spill, Workspace};
use landbridge_formats::raster::StripCost;
use landbridge_formats::write::GridFormat;
use landbridge_map::memory::MEGABYTE;
use landbridge_map::{Map, Need, ZonalTotals};

use crate::shared::{Job, ZonalOptions};

/// The program itself, and what its allocator keeps back.
pub(super) const PROGRAM_BYTES: usize = 32 * MEGABYTE;
/// Reading or labelling more cells than this at a time is no faster.
pub const ENOUGH_CELLS: usize = 1 << 24;
/// In strips, so many cells of a second raster are read at a time. With their tiles' work they take so many bytes.
pub const CELLS_OF_A_LAYER: usize = 1 << 19;
const LAYER_BYTES: usize = 24 * MEGABYTE;
const LAYER_BYTES_IN_MEMORY: usize = 160 * MEGABYTE;

/// The most that each output of a job in memory takes for a cell, which is when every cell is a region.
const TABLE_BYTES: usize = 88;
/// For polygons it is worse still if one region has a hole in every other cell.
const POLYGON_BYTES: usize = 300;
/// Pictures and pages are drawn from a bounded number of cells.
const VIEW_BYTES: usize = 100;
const MOST_CELLS_IN_VIEW: usize = 4_000_000;

/// What an analysis tells the choice between a run in memory and one in strips.
pub trait Demands {
    /// How much it handles at a time.
    type Portions;

    /// What it is sure to fill in memory.
    fn need(&self) -> Need;

    /// The most that it takes in memory beside what [`Source::in_memory`] counts for any analysis.
    fn in_memory(&self, source: &Source) -> usize;

    /// What stands in the way of strips, as the subject of a sentence.
    fn obstacle(&self, map: &Map) -> Option<String>;

    /// How many rows to read at a time, and its own portions; `None` if the limit is too low even for the least.
    fn within(&self, source: &Source, limit: usize) -> Option<(usize, Self::Portions)>;

    fn zonal(&self) -> &ZonalOptions;
}

/// What the headers tell of a job.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub job: &'a Job<'a>,
    pub dim: (usize, usize),
    pub threads: usize,
    pub reading: StripCost,
    pub read_bytes_a_cell: usize,
    pub zonal_layers: usize,
}

pub fn temporary_file() -> std::io::Result<Box<dyn Spill>> {
    Ok(Box::new(tempfile::tempfile()?))
}

impl Source<'_> {
    pub fn cells(&self) -> usize {
        self.dim.0 * self.dim.1
    }

    /// The most that the map and the outputs take if they are held whole.
    pub(super) fn in_memory(&self) -> usize {
        let files = self.job.files;
        let has_view = files.wants("picture") || files.wants("report") || self.job.printing.steps;
        let has_rows = has_view || files.wanted().any(|(option, _)| files.holds_rows(option));
        let parts = [
            (true, self.read_bytes_a_cell + self.zonal_layers * ZonalTotals::BYTES_A_ZONE),
            (has_rows, TABLE_BYTES),
            (files.wants("polygons"), POLYGON_BYTES),
        ];
        let bytes_a_cell: usize = parts.iter().filter(|(is_wanted, _)| *is_wanted).map(|(_, bytes)| bytes).sum();
        // A whole grid is written from where it lies, so the writer holds none of its columns.
        let whole = Self { dim: (self.dim.0, 0), ..*self };
        let all = [
            PROGRAM_BYTES,
            self.reading.fixed_bytes,
            self.cells().saturating_mul(bytes_a_cell),
            whole.writing_bytes(4, GridFormat::TILE_ROWS[0]),
            if self.has_layers() { LAYER_BYTES_IN_MEMORY } else { 0 },
            if has_view { self.cells().min(MOST_CELLS_IN_VIEW) * VIEW_BYTES } else { 0 },
        ];
        all.into_iter().fold(0, usize::saturating_add)
    }

    fn has_layers(&self) -> bool {
        self.job.mask.is_some() || self.zonal_layers > 0
    }

    /// What is left of a limit for the strips themselves while the map is read.
    pub fn left_of(&self, limit: usize) -> Option<usize> {
        let fixed = [PROGRAM_BYTES, self.reading.fixed_bytes, if self.has_layers() { LAYER_BYTES } else { 0 }];
        fixed.into_iter().try_fold(limit, usize::checked_sub)
    }

    /// How many rows are best read at a time within so many bytes.
    pub fn rows_within(&self, bytes: usize) -> Option<usize> {
        let (cols, block_rows) = (self.dim.1, self.reading.block_rows);
        let rows = (bytes / (cols * self.read_bytes_a_cell)).min((ENOUGH_CELLS / cols).max(block_rows));
        Some(if rows > block_rows { rows - rows % block_rows } else { rows }).filter(|&rows| rows > 0)
    }

    /// The rows of the best tiles that can be written within so many bytes, and what they take.
    pub fn tiles_within(&self, bytes: usize, cell_size: usize) -> Option<(usize, usize)> {
        let with_bytes = |tile_rows| (tile_rows, self.writing_bytes(cell_size, tile_rows));
        GridFormat::TILE_ROWS.into_iter().map(with_bytes).find(|&(_, taken)| taken <= bytes)
    }

    fn writing_bytes(&self, cell_size: usize, tile_rows: usize) -> usize {
        let formats = self.job.files.wanted().filter_map(|(_, path)| GridFormat::named_by(path));
        formats
            .filter_map(|format| format.bytes_in_strips(self.dim, cell_size, tile_rows, self.threads))
            .max()
            .unwrap_or(0)
    }

    /// The workspace that a limit allows. The rest is for the gaps that freed memory leaves.
    pub fn workspace(&self, limit: usize) -> Option<Workspace> {
        let bytes = limit.checked_sub(PROGRAM_BYTES)? / 10 * 8;
        Some(Workspace { bytes, new_spill: temporary_file, max_side: usize::MAX })
            .filter(|workspace| workspace.suits_strips_of(self.dim))
    }
}
