//! Sharing out a limit on memory between reading, labelling and writing, whatever the cells turn out to hold.

use landbridge::{StripLabels, StripSurvey, Workspace};
use landbridge_formats::write::GridFormat;
use landbridge_map::memory::MEGABYTE;
use landbridge_map::{Map, Need};

use super::options::Options;
use super::run::NEED;
use crate::shared::large::{Demands, ENOUGH_CELLS, Source, file_that_needs_the_map, first_given};
use crate::shared::{Job, ZonalOptions};

/// Each thread's own rows of labels, and its seam.
const BYTES_A_COLUMN_A_THREAD: usize = 64;
/// Each row's area, and the place of a strip in the spill.
const BYTES_A_ROW: usize = 48;
/// The features that wait for SQLite, its cache, and a batch of the spatial index.
const GEOPACKAGE_BYTES: usize = 20 * MEGABYTE;

/// The most that each part of a job in memory takes for a cell, which is when every cell is a region.
const LABELLING_BYTES: usize = 9;
const SIZES_BYTES: usize = 16;
/// Each cell's class, and its place in a tree.
const PATCH_BYTES: usize = 128;

pub(super) struct Labelling<'a> {
    pub options: &'a Options,
    pub job: &'a Job<'a>,
    pub measures_patches: bool,
}

/// How much is handled at a time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Portions {
    pub cells_labelled: usize,
    pub tile_rows: usize,
    /// For the sums of the zonal columns.
    pub zonal_bytes: usize,
    /// For the polygons, if they are wanted.
    pub workspace: Option<Workspace>,
}

impl Labelling<'_> {
    /// Only the count and a GeoTIFF of the labels can do without one.
    pub fn needs_a_grid_of_labels(&self) -> bool {
        let is_geotiff = |path| GridFormat::named_by(path) == Some(GridFormat::GeoTiff);
        self.job.printing.steps
            || self.options.zonal.are_given()
            || self.job.files.wanted().any(|(option, path)| option != "out" || !is_geotiff(path))
    }
}

impl Demands for Labelling<'_> {
    type Portions = Portions;

    fn need(&self) -> Need {
        if self.needs_a_grid_of_labels() { NEED } else { Need::default() }
    }

    fn in_memory(&self, source: &Source) -> usize {
        let (rows, cols) = source.dim;
        let has_sizes = self.options.size.least().drops_any() || self.job.printing.summary;
        let bytes_a_cell =
            LABELLING_BYTES + usize::from(has_sizes) * SIZES_BYTES + usize::from(self.measures_patches) * PATCH_BYTES;
        // A single column is labelled as a row.
        let of_rows = rows.max(cols).saturating_mul((1 + source.threads.min(rows).min(cols)) * BYTES_A_COLUMN_A_THREAD);
        source.cells().saturating_mul(bytes_a_cell).saturating_add(of_rows)
    }

    fn obstacle(&self, _: &Map) -> Option<String> {
        file_that_needs_the_map(self.job, &["out", "table", "polygons"])
            .or_else(|| first_given([("edge_depth", self.options.edge_depth.is_some())]))
    }

    fn within(&self, source: &Source, limit: usize) -> Option<(usize, Portions)> {
        let ((rows, cols), has_polygons) = (source.dim, self.job.files.wants("polygons"));
        let mut bytes_a_column = StripSurvey::BYTES_A_COLUMN + source.threads * BYTES_A_COLUMN_A_THREAD;
        if self.job.files.wants("table") || has_polygons {
            bytes_a_column += StripLabels::MEASURING_BYTES_A_COLUMN;
        }
        let fixed = [cols.checked_mul(bytes_a_column)?, rows.checked_mul(BYTES_A_ROW)?];
        let left = fixed.into_iter().try_fold(source.left_of(limit)?, usize::checked_sub)?;
        let zonal_bytes = if source.zonal_layers > 0 { left / 4 } else { 0 };
        let left = left - zonal_bytes;
        let workspace = if has_polygons {
            Some(source.workspace((limit - zonal_bytes).checked_sub(GEOPACKAGE_BYTES)?)?)
        } else {
            None
        };

        // Writing may take a half, and reading two thirds of what is then left.
        let label_size = if source.cells() > u32::MAX as usize { 8 } else { 4 };
        let (tile_rows, to_write) = source.tiles_within(left / 2, label_size)?;
        let left = left - to_write;
        let rows_read = source.rows_within(left / 3 * 2)?;
        let left = left - rows_read * cols * source.read_bytes_a_cell;
        let cells_labelled = (left / StripSurvey::BYTES_A_CELL).min(ENOUGH_CELLS.max(cols));
        (cells_labelled >= cols).then_some((rows_read, Portions { cells_labelled, tile_rows, zonal_bytes, workspace }))
    }

    fn zonal(&self) -> &ZonalOptions {
        &self.options.zonal
    }
}
