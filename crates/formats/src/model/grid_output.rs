//! A grid to write, and its cells as bytes, with a nodata value in place of the masked ones.

use std::ops::Range;

use landbridge::{Cell, Grid, Number, Task, ValueType, View, each_type};
use landbridge_geo::Scaling;
use ndarray::{ArrayView2, s};

use super::palette::Palette;
use crate::nodata::{Nodata, grid_without};
use crate::{Error, Result, cells};
use landbridge_geo::Georeference;

/// How many values at each end of an integer type are tried as a nodata value.
const CANDIDATES: i128 = 128;

/// A grid to write. The georeference must have the shape of the values.
#[derive(Clone, Copy, Debug)]
pub struct GridOutput<'a> {
    /// The cells. Booleans are written as 0 and 1, except in .npy.
    pub values: View<'a>,
    /// Where they lie.
    pub georeference: &'a Georeference,
    /// The value that marks a cell as having no data.
    pub nodata: Option<Number>,
    /// False where a cell is to be written as nodata. With no nodata value, one is chosen that no valid cell has.
    pub valid: Option<ArrayView2<'a, bool>>,
    /// GeoTIFF records it; the other formats get the real values.
    pub scaling: Option<Scaling>,
    /// The unit of the real values in metres, which GeoTIFF records.
    pub height_unit: Option<f64>,
    /// GeoTIFF records it, for cells of `u8` or `u16`.
    pub palette: Option<&'a Palette>,
    /// Whether the cells are the numbers of regions or sources, which GeoTIFF packs in a faster way.
    pub is_numbering: bool,
}

impl<'a> GridOutput<'a> {
    /// A grid with no nodata value, mask or scaling.
    pub fn new(values: impl Into<View<'a>>, georeference: &'a Georeference) -> Self {
        Self {
            values: values.into(),
            georeference,
            nodata: None,
            valid: None,
            scaling: None,
            height_unit: None,
            palette: None,
            is_numbering: false,
        }
    }

    /// The same with a nodata value of the cells' own type.
    pub(crate) fn with_typed_nodata(&self) -> Self {
        Self { nodata: self.nodata.and_then(|nodata| cells::as_cell(nodata, self.values.value_type())), ..*self }
    }

    pub(crate) fn grid(&self) -> Result<Grid<'a>> {
        let grid = grid_without(self.values, self.nodata);
        Ok(match self.valid {
            Some(valid) => grid.with_valid(valid)?,
            None => grid,
        })
    }

    /// Visits each row as floats, with NaN in the invalid cells, and counts it as a step.
    pub(crate) fn for_each_row(&self, task: &Task, mut visit: impl FnMut(usize, &[f64]) -> Result<()>) -> Result<()> {
        self.grid()?.for_each_row(|row, floats| {
            visit(row, floats)?;
            Ok(task.advance(1)?)
        })
    }

    /// Whether a cell that `valid` keeps would be read back as nodata, if `value` were the nodata value.
    ///
    /// # Errors
    /// If the mask has another shape than the values.
    pub fn would_lose_cells_to(&self, value: Number) -> Result<bool> {
        let unmarked = Self { nodata: None, ..*self };
        let grid = unmarked.grid()?;
        let nodata = Nodata::new(value, self.values.value_type());
        let mut found = false;
        unmarked.for_each_row(&Task::unnamed(), |row, floats| {
            let is_lost = |(col, &float): (usize, &f64)| {
                nodata.is_near(float) && grid.get(Cell::new(row, col)).is_some_and(|cell| nodata.matches(cell))
            };
            found = found || floats.iter().enumerate().any(is_lost);
            Ok(())
        })?;
        Ok(found)
    }

    /// The nodata value; where cells are masked and there is none, a value of `value_type` that is free to be it.
    pub(crate) fn marker(&self, value_type: ValueType) -> Result<Option<Number>> {
        // This checks the shape of the mask.
        self.grid()?;
        if self.nodata.is_some() || self.valid.is_none_or(|valid| valid.iter().all(|&valid| valid)) {
            return Ok(self.nodata);
        }
        Self::free_marker(value_type, |candidate| self.would_lose_cells_to(candidate)).map(Some)
    }

    /// A value of a type that can be the nodata value, since no valid cell `has` it.
    ///
    /// # Errors
    /// Those of `has`, or if no value is free.
    pub fn free_marker(value_type: ValueType, mut has: impl FnMut(Number) -> Result<bool>) -> Result<Number> {
        let Some((low, high)) = cells::integer_range(value_type) else {
            return Ok(cells::as_cell(f64::NAN.into(), value_type).expect("floats hold NaN"));
        };
        let ends = |step: i128| if low < 0 { [low + step, high - step] } else { [high - step, low + step] };
        for candidate in (0..CANDIDATES).flat_map(ends).filter(|value| (low..=high).contains(value)) {
            if !has(candidate.into())? {
                return Ok(candidate.into());
            }
        }
        Err(Error::unsupported("no value of the cell type is free to mark the masked cells; write a .csv"))
    }

    /// Copies part of a row to the start of `line` as native bytes, with `marker` in the masked cells.
    pub(crate) fn copy_row(&self, row: usize, cols: Range<usize>, marker: &[u8], line: &mut [u8]) {
        each_type!(View, self.values, array => {
            let part = array.slice(s![row, cols.clone()]);
            let part = part.as_standard_layout();
            let bytes = bytemuck::cast_slice(part.as_slice().expect("the layout is standard"));
            line[..bytes.len()].copy_from_slice(bytes);
        });
        if let Some(valid) = self.valid.filter(|_| !marker.is_empty()) {
            for (cell, &is_valid) in line.chunks_mut(marker.len()).zip(valid.slice_move(s![row, cols])) {
                if !is_valid {
                    cell.copy_from_slice(marker);
                }
            }
        }
    }
}
