//! Cells as bytes, with a nodata value in place of the masked ones.

use std::ops::Range;

use landbridge::{Cell, Number, ValueType, each_type};
use ndarray::s;

use super::GridOutput;
use crate::{Error, Result, cells};

/// How many values at each end of an integer type are tried as a nodata value.
const CANDIDATES: i128 = 128;

impl GridOutput<'_> {
    /// Whether any valid cell holds `value`.
    pub(super) fn holds(&self, value: Number) -> Result<bool> {
        let (grid, float, mut found) = (self.grid()?, value.to_f64(), false);
        grid.for_each_row(|row, floats| {
            let is_value = |(col, &near): (usize, &f64)| near == float && grid.get(Cell::new(row, col)) == Some(value);
            found = found || floats.iter().enumerate().any(is_value);
        });
        Ok(found)
    }

    /// The nodata value; where cells are masked and there is none, a value of `value_type` that is free to be it.
    pub(super) fn marker(&self, value_type: ValueType) -> Result<Option<Number>> {
        self.grid()?;
        if self.nodata.is_some() || self.valid.is_none_or(|valid| valid.iter().all(|&valid| valid)) {
            return Ok(self.nodata);
        }
        let Some((low, high)) = cells::integer_range(value_type) else {
            return Ok(cells::as_cell(f64::NAN.into(), value_type));
        };
        let ends = |step: i128| if low < 0 { [low + step, high - step] } else { [high - step, low + step] };
        for candidate in (0..CANDIDATES).flat_map(ends).filter(|value| (low..=high).contains(value)) {
            if !self.holds(candidate.into())? {
                return Ok(Some(candidate.into()));
            }
        }
        Err(Error::unsupported("no value of the cell type is free to mark the masked cells; write a .csv"))
    }

    /// Copies part of a row to the start of `line` as native bytes, with `marker` in the masked cells.
    pub(super) fn copy_row(&self, row: usize, cols: Range<usize>, marker: &[u8], line: &mut [u8]) {
        each_type!(View, self.values, array => {
            let part = array.slice(s![row, cols.clone()]);
            let part = part.as_standard_layout();
            let bytes = bytemuck::cast_slice(part.as_slice().expect("the layout is standard"));
            line[..bytes.len()].copy_from_slice(bytes);
        });
        if let Some(valid) = self.valid.filter(|_| !marker.is_empty()) {
            let cells = line.chunks_mut(marker.len()).zip(valid.slice_move(s![row, cols]));
            cells.filter(|(_, valid)| !**valid).for_each(|(cell, _)| cell.copy_from_slice(marker));
        }
    }
}
