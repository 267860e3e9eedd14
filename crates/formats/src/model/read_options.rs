//! Which layer and which cells of a file the options ask for.

use landbridge::{Cell, MAX_CELLS, Number, Task};
use landbridge_geo::Window;

use crate::{Error, Result};
use landbridge_geo::{Georeference, System};

/// The default limit on the cells of a raster.
pub const DEFAULT_MAX_CELLS: usize = 4_000_000_000;

/// The default limit on the cells of a raster that is read in strips.
pub const DEFAULT_MAX_CELLS_IN_STRIPS: usize = 100_000_000_000_u64 as usize;

/// What to read of a raster.
#[derive(Clone, Debug)]
pub struct ReadOptions {
    /// The layer, from 1. It is required when there are several.
    pub layer: Option<usize>,
    /// A stored value that replaces the file's own nodata value, or `Some(None)` to make that data. The file's masks and
    /// alpha band still count.
    pub nodata: Option<Option<Number>>,
    /// A coordinate system that replaces the file's own, or `Some(None)` to remove that.
    pub crs: Option<Option<System>>,
    /// Only the cells that overlap `[xmin, ymin, xmax, ymax]`, in the raster's own coordinates.
    pub bounds: Option<[f64; 4]>,
    /// The most cells to read.
    pub max_cells: usize,
    /// The cells to read of a tile, in place of `bounds`.
    pub(crate) window: Option<Window>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { layer: None, nodata: None, crs: None, bounds: None, max_cells: DEFAULT_MAX_CELLS, window: None }
    }
}

/// Two coordinate systems are equal here if they are spelled alike.
impl PartialEq for ReadOptions {
    fn eq(&self, other: &Self) -> bool {
        let parts = |Self { layer, nodata, crs, bounds, max_cells, window }: &Self| {
            let spelling = crs.as_ref().map(|system| serde_json::to_string(system).ok());
            (*layer, *nodata, spelling, *bounds, *max_cells, window.map(|window| (window.origin, window.dim())))
        };
        parts(self) == parts(other)
    }
}

impl ReadOptions {
    /// Whether the file's own nodata value counts.
    pub(crate) fn keeps_nodata(&self) -> bool {
        self.nodata.is_none()
    }

    /// Whether no value at all marks a cell as invalid.
    pub(crate) fn drops_nodata(&self) -> bool {
        self.nodata == Some(None)
    }

    /// The cells to read, if they are within the limit, and where they lie in the system that is asked for.
    pub(crate) fn part_of(&self, file: Georeference) -> Result<(Window, Georeference)> {
        let file = self.with_system(file)?;
        let window = self.window(&file)?;
        self.check_size(window.rows, window.cols)?;
        Ok((window, file.window(window)))
    }

    /// The options for a part of a tile. The limit is on the whole, and has been checked.
    pub(crate) fn of_tile(&self, window: Window) -> Self {
        Self { bounds: None, max_cells: MAX_CELLS, window: Some(window), ..self.clone() }
    }

    pub(crate) fn with_system(&self, file: Georeference) -> Result<Georeference> {
        match (&self.crs, file.transform()) {
            (Some(system), Some(_)) => Ok(file.with_given_system(system.clone())),
            (Some(Some(_)), None) => Err(Error::invalid(
                "it has no transform that places its cells on a map, so `crs` cannot give it a coordinate system; \
                 add one with gdal_translate -a_ullr",
            )),
            _ => Ok(file),
        }
    }

    /// The chosen layer, from 0. `what` says what the layers are, for the message.
    pub(crate) fn layer_index(&self, layers: usize, what: &str) -> Result<usize> {
        match self.layer {
            None if layers == 1 => Ok(0),
            Some(layer) if (1..=layers).contains(&layer) => Ok(layer - 1),
            None => Err(Error::invalid(format!("it has {layers} layers{what}; choose one with `layer`, from 1"))),
            Some(layer) => Err(Error::invalid(format!("there is no layer {layer}: it has {layers}, counted from 1"))),
        }
    }

    pub(crate) fn window(&self, file: &Georeference) -> Result<Window> {
        let (rows, cols) = file.dim();
        if rows == 0 || cols == 0 {
            return Err(Error::invalid(format!("it has no cells: {rows} rows × {cols} columns")));
        }
        Ok(match (self.window, self.bounds) {
            (Some(window), _) if window.row_range().end > rows || window.col_range().end > cols => {
                return Err(Error::invalid("its size changed while it was read"));
            }
            (Some(window), _) => window,
            (None, Some(bounds)) => file.cells_within(bounds)?,
            (None, None) => Window { origin: Cell::default(), rows, cols },
        })
    }

    /// Fails if so many cells are past the limit for a raster in memory.
    pub fn check_size(&self, rows: usize, cols: usize) -> Result<()> {
        self.check_size_under(MAX_CELLS, rows, cols)
    }

    /// `ceiling` is as far as `max_cells` can be raised.
    ///
    /// # Errors
    /// If there are more cells than either.
    pub fn check_size_under(&self, ceiling: usize, rows: usize, cols: usize) -> Result<()> {
        let limit = self.max_cells.min(ceiling);
        if rows.checked_mul(cols).is_some_and(|cells| cells <= limit) {
            return Ok(());
        }
        let raise = if limit < ceiling { ", or raise `max_cells`" } else { "" };
        Err(Error::too_large(format!(
            "{rows} × {cols} cells are past the limit of {limit} cells; read a part with `bounds`{raise}"
        )))
    }
}

/// The stage of reading a window, with a step for each cell.
pub(crate) fn reading(window: Window) -> Task {
    Task::begin("reading", window.rows as u64 * window.cols as u64)
}
