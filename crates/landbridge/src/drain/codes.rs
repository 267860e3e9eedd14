//! Directions as Esri's codes, which other tools read and write.

use ndarray::Array2;

use super::result::Drainage;
use super::state::{END, OUTSIDE};
use crate::grid::{BitGrid, MOVES, Shape};
use crate::kernels::{mark_within, with_simd};
use crate::{Connectivity, Error, Execution, Grid, Result, Spacing, try_collect, zeroed};

/// The code of a cell that water does not pass.
pub const NO_CODE: u8 = 255;

/// Clockwise from the east, on a grid with north at its top.
const STEPS: [(isize, isize); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// Which way a grid's rows and columns run. By default north is at its top, and east at its right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Compass {
    /// Its last row is the northernmost.
    pub is_south_up: bool,
    /// Its first column is the easternmost.
    pub is_east_left: bool,
    /// Its rows and columns are then swapped.
    pub is_transposed: bool,
}

impl Compass {
    /// The rows down and the columns to the right that a code stands for: 1 for east, 2 for south-east, up to 128 for north-east.
    pub fn step(self, code: u8) -> Option<(isize, isize)> {
        let (south, east) = STEPS[code.is_power_of_two().then(|| code.ilog2())? as usize];
        let (down, right) =
            (if self.is_south_up { -south } else { south }, if self.is_east_left { -east } else { east });
        Some(if self.is_transposed { (right, down) } else { (down, right) })
    }

    /// The code of each direction, of an end and of the outside.
    pub(super) fn codes(self) -> [u8; 10] {
        let code_of = |step| (0..8).map(|bit| 1 << bit).find(|&code| self.step(code) == Some(step));
        std::array::from_fn(|direction| match direction as u8 {
            END => 0,
            OUTSIDE => NO_CODE,
            _ => code_of(MOVES[direction]).expect("every move has a code"),
        })
    }
}

impl Drainage {
    /// Each cell's code: that of [`Compass::step`], 0 for a sink or an outlet, or [`NO_CODE`].
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn codes(&self, compass: Compass) -> Result<Array2<u8>> {
        let codes = compass.codes();
        Ok(self.shape.array(try_collect(self.directions.iter().map(|&direction| codes[usize::from(direction)]))?))
    }

    /// Takes directions that were found before. Invalid cells are outside, as are those of [`NO_CODE`]. Water ends at a cell
    /// that points to one, or off the grid.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a value that is no code.
    pub fn of_codes(grid: &Grid, compass: Compass, spacing: Spacing, execution: Execution) -> Result<Self> {
        Self::of_directions(grid.checked_shape()?, compass.directions(grid)?, spacing, execution)
    }

    pub(super) fn of_directions(
        shape: Shape,
        directions: Vec<u8>,
        spacing: Spacing,
        execution: Execution,
    ) -> Result<Self> {
        let mut found =
            Self { sinks: Vec::new(), sea_cells: 0, shape, directions, rim: BitGrid::new(shape)?, spacing, execution };
        let mut inside = BitGrid::new(shape)?;
        for (row, directions) in found.directions.chunks(shape.cols.max(1)).enumerate() {
            with_simd!(execution.instructions, simd => mark_within(simd, directions, 0, END, false, inside.row_mut(row)));
        }
        inside.rim(Connectivity::Eight)?.for_each_set(|index| {
            if found.next(shape.cell(index)).is_some_and(|next| !found.holds(next)) {
                found.directions[index] = END;
            }
        })?;
        Ok(found)
    }
}

impl Compass {
    /// The direction that each cell's code stands for.
    pub(super) fn directions(self, grid: &Grid) -> Result<Vec<u8>> {
        let (shape, codes) = (grid.checked_shape()?, self.codes());
        let mut directions = zeroed::<u8>(shape.len())?;
        let by_code: [_; 256] = std::array::from_fn(|code| codes.iter().position(|&other| usize::from(other) == code));
        grid.for_each_row(|row, values| {
            for (direction, &value) in directions[row * shape.cols..].iter_mut().zip(values) {
                let code = if value.is_nan() {
                    Some(NO_CODE)
                } else {
                    Some(value as u8).filter(|&code| f64::from(code) == value)
                };
                let fault =
                    Error::OutOfRange { what: "a direction", range: "0, 1, 2, 4, 8, 16, 32, 64, 128 or 255", value };
                *direction = code.and_then(|code| by_code[usize::from(code)]).ok_or(fault)? as u8;
            }
            Ok::<_, Error>(())
        })?;
        Ok(directions)
    }
}
