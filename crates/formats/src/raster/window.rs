//! Which layer and which cells of a file the options ask for.

use std::ops::Range;

use landbridge::{Cell, MAX_CELLS};

use super::ReadOptions;
use crate::georeference::{EDGE, extremes};
use crate::{Error, Georeference, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Window {
    pub origin: Cell,
    pub rows: usize,
    pub cols: usize,
}

impl Window {
    pub fn dim(self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    pub fn row_range(self) -> Range<usize> {
        self.origin.row..self.origin.row + self.rows
    }

    pub fn col_range(self) -> Range<usize> {
        self.origin.col..self.origin.col + self.cols
    }

    pub fn transposed(self) -> Self {
        Self { origin: Cell::new(self.origin.col, self.origin.row), rows: self.cols, cols: self.rows }
    }
}

impl ReadOptions {
    /// The chosen layer, from 0. `what` says what the layers are, for the message.
    pub(super) fn layer_index(&self, layers: usize, what: &str) -> Result<usize> {
        match self.layer {
            None if layers == 1 => Ok(0),
            Some(layer) if (1..=layers).contains(&layer) => Ok(layer - 1),
            None => Err(Error::invalid(format!("it has {layers} layers{what}; choose one with --layer, from 1"))),
            Some(layer) => Err(Error::invalid(format!("there is no layer {layer}: it has {layers}, counted from 1"))),
        }
    }

    /// The cells to read, if they are within the limit.
    pub(super) fn window(&self, file: &Georeference) -> Result<Window> {
        let (rows, cols) = file.dim();
        if rows == 0 || cols == 0 {
            return Err(Error::invalid(format!("it has no cells: {rows} rows × {cols} columns")));
        }
        let whole = Window { origin: Cell::default(), rows, cols };
        let window = self.bounds.map_or(Ok(whole), |bounds| within(file, bounds))?;
        self.check_size(window.rows, window.cols)?;
        Ok(window)
    }

    pub(super) fn check_size(&self, rows: usize, cols: usize) -> Result<()> {
        let limit = self.max_cells.min(MAX_CELLS);
        if rows.checked_mul(cols).is_some_and(|cells| cells <= limit) {
            return Ok(());
        }
        let raise = if limit < MAX_CELLS { ", or raise --max-cells" } else { "" };
        Err(Error::too_large(format!(
            "{rows} × {cols} cells are past the limit of {limit} cells; read a part with --bounds{raise}"
        )))
    }
}

fn within(file: &Georeference, [left, bottom, right, top]: [f64; 4]) -> Result<Window> {
    let fault = |cause: &str| {
        Error::invalid(format!("the bounds {left},{bottom},{right},{top} {cause}; the raster has {}", file.extent()))
    };
    if !(left < right && bottom < top && (right - left + top - bottom).is_finite()) {
        return Err(fault("must be XMIN,YMIN,XMAX,YMAX, with each minimum below its maximum"));
    }
    let (rows, cols) = file.dim();
    let overlap = |turn: f64| {
        let corners = [[left, bottom], [left, top], [right, bottom], [right, top]];
        let corners = corners.map(|[x, y]| file.position([x + turn, y]));
        let span = |axis: usize, len: usize| {
            let (low, high) = extremes(corners.map(|corner| corner[axis]));
            (low + EDGE).floor() as usize..((high - EDGE).ceil() as usize).min(len)
        };
        let (rows, cols) = (span(0, rows), span(1, cols));
        Window { origin: Cell::new(rows.start, cols.start), rows: rows.len(), cols: cols.len() }
    };
    let mut parts: Vec<_> = file.turns().map(overlap).filter(|part| part.rows > 0 && part.cols > 0).collect();
    parts.sort_by_key(|part| std::cmp::Reverse(part.cols));
    match parts[..] {
        [] => Err(fault("hold no cell")),
        [widest, other, ..] if widest.cols < cols && other.cols > 1 => {
            Err(fault("cross the meridian at which the raster is cut"))
        }
        [widest, ..] => Ok(widest),
    }
}
