//! Reading a grid row by row, as bits, keys or floats. Past this point no code depends on the cell type.

use std::ops::Range;

use ndarray::{ArrayView2, s};

use super::{Grid, KeyRange, Number};
use crate::kernels::{Element, compare_pairs, mark_within, with_simd};
use crate::structures::bits;
use crate::{Error, InstructionSet, Result, each_type};

/// The limits on `|a - b|` within which two neighbours join.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Differences {
    min: Number,
    max: Number,
}

impl Differences {
    pub const UNEQUAL: Self = Self { min: Number::Int(1), max: Number::Int(i128::MAX) };

    pub fn new(min: Number, max: Number) -> Result<Self> {
        let ordered = Number::Int(0) <= min && min <= max;
        ordered.then_some(Self { min, max }).ok_or(Error::BadDifferences { min, max })
    }

    /// The limits on a whole difference of at most `greatest`, or `None` if no such difference joins.
    pub fn whole(self, greatest: u64) -> Option<(u64, u64)> {
        let (least, most) = (self.min.ceil(), self.max.floor().min(greatest.into()));
        (least <= most).then_some((least as u64, most as u64))
    }

    pub fn real(self) -> (f64, f64) {
        (self.min.to_f64(), self.max.to_f64())
    }
}

/// A cursor over the rows of a grid. It is fastest from the top down.
pub(crate) struct Rows<'g> {
    values: Box<dyn TypedRows + 'g>,
    mask: Option<Box<Self>>,
    /// `None` when every value of the type is valid.
    valid_keys: Option<&'g [KeyRange]>,
    cols: usize,
    valid: Vec<u64>,
}

impl<'g> Rows<'g> {
    pub fn new(grid: &'g Grid, instructions: InstructionSet) -> Self {
        let value_type = grid.value_type();
        let valid_keys = grid.valid_keys.ranges();
        Self {
            values: each_type!(View, &grid.values, array => Box::new(Window::new(array.view(), instructions))),
            mask: grid.mask.as_ref().map(|mask| Box::new(Self::new(mask, instructions))),
            valid_keys: (value_type.is_float() || valid_keys != [value_type.keys()]).then_some(valid_keys),
            cols: grid.cols(),
            valid: Vec::new(),
        }
    }

    /// Writes a bit for each valid cell.
    pub fn valid(&mut self, row: usize, out: &mut [u64]) {
        match self.valid_keys {
            Some(ranges) => self.values.within(row, ranges, out),
            None => bits::fill_first(out, self.cols),
        }
        if let Some(mask) = &mut self.mask {
            out.iter_mut().zip(mask.own_valid(row)).for_each(|(word, unmasked)| *word &= unmasked);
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

    /// Writes each cell's value, and NaN for the invalid ones.
    pub fn floats(&mut self, row: usize, out: &mut [f64]) {
        self.values.floats(row, out);
        bits::for_each_clear(self.own_valid(row), out.len(), |col| out[col] = f64::NAN);
    }

    /// Widens `keys` to hold every finite value of the row, valid or not.
    pub fn widen(&mut self, row: usize, keys: KeyRange) -> KeyRange {
        self.values.widen(row, keys)
    }

    fn own_valid(&mut self, row: usize) -> &[u64] {
        let mut valid = std::mem::take(&mut self.valid);
        valid.resize(bits::words(self.cols), 0);
        self.valid(row, &mut valid);
        self.valid = valid;
        &self.valid
    }
}

/// Which two cells bit `i` of a comparison stands for.
#[derive(Clone, Copy)]
pub(crate) enum Pairs {
    /// Cells `i` and `i + 1` of the row.
    Right,
    /// Cell `i` of the row and of the row above.
    Up,
    /// Cell `i` of the row and cell `i + 1` of the row above.
    Rising,
    /// Cell `i + 1` of the row and cell `i` of the row above.
    Falling,
}

trait TypedRows {
    fn within(&mut self, row: usize, ranges: &[KeyRange], out: &mut [u64]);
    fn compare(&mut self, row: usize, pairs: Pairs, differences: Differences, out: &mut [u64]);
    fn keys(&mut self, row: usize, out: &mut [u64]);
    fn floats(&mut self, row: usize, out: &mut [f64]);
    fn widen(&mut self, row: usize, keys: KeyRange) -> KeyRange;
}

/// Rows as slices. A strided array is gathered a few rows at a time, so that it is never copied whole.
struct Window<'a, T> {
    array: ArrayView2<'a, T>,
    instructions: InstructionSet,
    gathered: Vec<T>,
    gathered_rows: Range<usize>,
}

impl<'a, T: Element> Window<'a, T> {
    const GATHERED_ROWS: usize = 33;

    fn new(array: ArrayView2<'a, T>, instructions: InstructionSet) -> Self {
        Self { array, instructions, gathered: Vec::new(), gathered_rows: 0..0 }
    }

    /// The row above (row 0 stands in for its own) and the row itself.
    fn pair(&mut self, row: usize) -> (&[T], &[T]) {
        let (above, cols) = (row.saturating_sub(1), self.array.ncols());
        let in_place = |row| self.array.index_axis_move(ndarray::Axis(0), row).to_slice();
        if let Some(rows) = in_place(above).zip(in_place(row)) {
            return rows;
        }
        if above < self.gathered_rows.start || row >= self.gathered_rows.end {
            self.gather(above..self.array.nrows().min(above + Self::GATHERED_ROWS));
        }
        let gathered = |row: usize| &self.gathered[(row - self.gathered_rows.start) * cols..][..cols];
        (gathered(above), gathered(row))
    }

    fn gather(&mut self, rows: Range<usize>) {
        let cols = self.array.ncols();
        self.gathered.resize(rows.len() * cols, T::default());
        // A few columns at a time, so that a column-major array stays in the cache from one row to the next.
        for first in (0..cols).step_by(64) {
            let block = self.array.slice(s![rows.clone(), first..cols.min(first + 64)]);
            for (from, to) in block.rows().into_iter().zip(self.gathered.chunks_mut(cols)) {
                (0..from.len()).zip(&mut to[first..]).for_each(|(col, to)| *to = from[col]);
            }
        }
        self.gathered_rows = rows;
    }
}

impl<T: Element> TypedRows for Window<'_, T> {
    fn within(&mut self, row: usize, ranges: &[KeyRange], out: &mut [u64]) {
        let instructions = self.instructions;
        let values = self.pair(row).1;
        if ranges.is_empty() {
            out.fill(0);
        }
        for (index, range) in ranges.iter().enumerate() {
            let (low, high) = (T::from_key(range.low), T::from_key(range.high));
            with_simd!(instructions, simd => mark_within(simd, values, low, high, index > 0, out));
        }
    }

    fn compare(&mut self, row: usize, pairs: Pairs, differences: Differences, out: &mut [u64]) {
        let instructions = self.instructions;
        let Some(limits) = T::gap_limits(differences) else {
            return out.fill(0);
        };
        let (above, values) = self.pair(row);
        let last = values.len() - 1;
        let (a, b) = match pairs {
            Pairs::Right => (&values[..last], &values[1..]),
            Pairs::Up => (values, above),
            Pairs::Rising => (&values[..last], &above[1..]),
            Pairs::Falling => (&values[1..], &above[..last]),
        };
        with_simd!(instructions, simd => compare_pairs(simd, a, b, limits, out));
    }

    fn keys(&mut self, row: usize, out: &mut [u64]) {
        out.iter_mut().zip(self.pair(row).1).for_each(|(key, value)| *key = value.key());
    }

    fn floats(&mut self, row: usize, out: &mut [f64]) {
        out.iter_mut().zip(self.pair(row).1).for_each(|(float, value)| *float = value.to_f64());
    }

    fn widen(&mut self, row: usize, keys: KeyRange) -> KeyRange {
        let instructions = self.instructions;
        let values = self.pair(row).1;
        let (mut low, mut high) = (T::from_key(keys.low), T::from_key(keys.high));
        with_simd!(instructions, _simd => for &value in values {
            let finite = value.to_f64().is_finite();
            low = if finite & (value < low) { value } else { low };
            high = if finite & (value > high) { value } else { high };
        });
        KeyRange { low: low.key(), high: high.key() }
    }
}
