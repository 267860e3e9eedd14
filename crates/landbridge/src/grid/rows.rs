//! Reading a grid row by row, as bits, keys or floats. Past this point no code depends on the cell type.

use super::Grid;
use super::window::{Pairs, TypedRows, Window};
use crate::cells::{Differences, KeyRange, Order, bits};
use crate::{Error, InstructionSet, Result, Task, each_type, zeroed};

/// A cursor over the rows of a grid. It is fastest from the top down.
pub(crate) struct Rows<'g> {
    values: Box<dyn TypedRows + 'g>,
    mask: Option<Box<Self>>,
    valid_keys: &'g [KeyRange],
    /// Whether every value of the type is valid.
    all_valid: bool,
    cols: usize,
    valid: Vec<u64>,
}

impl<'g> Rows<'g> {
    pub fn new(grid: &'g Grid, instructions: InstructionSet) -> Result<Self> {
        let value_type = grid.value_type();
        let valid_keys = grid.valid_keys.ranges();
        let all_valid = !value_type.is_float() && valid_keys == [value_type.keys()];
        let mask = match &grid.mask {
            Some(mask) => Some(Box::new(Self::new(mask, instructions)?)),
            None => None,
        };
        Ok(Self {
            values: each_type!(View, &grid.values, array => Box::new(Window::new(array.view(), instructions)?)),
            mask,
            valid_keys,
            all_valid,
            cols: grid.cols(),
            valid: zeroed(bits::words(grid.cols()))?,
        })
    }

    /// The last column and then the first, of a grid that has a seam. Only their comparisons mean anything.
    pub fn along_the_seam(grid: &'g Grid, instructions: InstructionSet) -> Result<Self> {
        let backward = 1 - grid.cols() as isize;
        let values: Box<dyn TypedRows> = each_type!(View, &grid.values, array => {
            Box::new(Window::new(array.slice(ndarray::s![.., ..;backward]), instructions)?)
        });
        Ok(Self { values, mask: None, valid_keys: &[], all_valid: true, cols: 2, valid: zeroed(1)? })
    }

    /// Writes a bit for each valid cell.
    pub fn valid(&mut self, row: usize, out: &mut [u64]) {
        match self.all_valid {
            true => bits::fill_first(out, self.cols),
            false => self.values.within(row, self.valid_keys, out),
        }
        if let Some(mask) = &mut self.mask {
            for (word, unmasked) in out.iter_mut().zip(mask.own_valid(row)) {
                *word &= unmasked;
            }
        }
    }

    /// Writes a bit for each pair of neighbours that differ within the limits, valid or not.
    pub fn compare(&mut self, row: usize, pairs: Pairs, differences: Differences, out: &mut [u64]) {
        self.values.compare(row, pairs, differences, out);
    }

    /// Writes each cell's key and returns a bit for each valid cell.
    pub fn keys(&mut self, row: usize, out: &mut [u64]) -> &[u64] {
        self.values.keys(row, out);
        self.own_valid(row)
    }

    /// Writes each cell's rank, valid or not.
    pub fn ranks(&mut self, row: usize, order: Order, out: &mut [u64]) {
        self.values.ranks(row, order, out);
    }

    /// [`Self::ranks`] for a type whose ranks fit in 32 bits.
    pub fn short_ranks(&mut self, row: usize, order: Order, out: &mut [u32]) {
        self.values.short_ranks(row, order, out);
    }

    /// Writes each cell's value, and NaN for the invalid ones.
    pub fn floats(&mut self, row: usize, out: &mut [f64]) {
        self.values.floats(row, out);
        bits::for_each_clear(self.own_valid(row), out.len(), |col| out[col] = f64::NAN);
    }

    /// Widens `keys` to hold every valid value of the row, masked or not.
    pub fn widen(&mut self, row: usize, keys: KeyRange) -> KeyRange {
        self.valid_keys.iter().fold(keys, |keys, &valid| self.values.widen(row, keys, valid))
    }

    fn own_valid(&mut self, row: usize) -> &[u64] {
        let mut valid = std::mem::take(&mut self.valid);

        self.valid(row, &mut valid);
        self.valid = valid;
        &self.valid
    }
}

impl Grid<'_> {
    /// Calls `visit` for each row from the top, with its values as `f64` and NaN for the invalid cells.
    /// It stops at the first error.
    ///
    /// # Errors
    /// Those of `visit`, [`Error::OutOfMemory`] or [`Error::Cancelled`].
    pub fn for_each_row<E: From<Error>>(
        &self,
        mut visit: impl FnMut(usize, &[f64]) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let mut rows = Rows::new(self, InstructionSet::best())?;
        let mut floats = zeroed(self.cols())?;
        let task = Task::unnamed();
        let mut pace = task.pace();
        for row in 0..self.rows() {
            rows.floats(row, &mut floats);
            visit(row, &floats)?;
            pace.advance(self.cols())?;
        }
        Ok(())
    }
}
