//! The rows of an array of one cell type, behind a trait that hides the type.

use std::ops::Range;

use ndarray::{ArrayView2, s};

use crate::cells::{Differences, Element, KeyRange, Order};
use crate::kernels::{compare_pairs, convert, extremes, mark_within, reserved, with_simd, with_widest_simd};
use crate::{InstructionSet, Result};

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

pub(super) trait TypedRows {
    fn within(&mut self, row: usize, ranges: &[KeyRange], out: &mut [u64]);
    fn compare(&mut self, row: usize, pairs: Pairs, differences: Differences, out: &mut [u64]);
    fn keys(&mut self, row: usize, out: &mut [u64]);
    fn ranks(&mut self, row: usize, order: Order, out: &mut [u64]);
    fn short_ranks(&mut self, row: usize, order: Order, out: &mut [u32]);
    fn floats(&mut self, row: usize, out: &mut [f64]);
    fn widen(&mut self, row: usize, keys: KeyRange, among: KeyRange) -> KeyRange;
}

/// Rows as slices. A strided array is gathered a few rows at a time, so that it is never copied whole.
pub(super) struct Window<'a, T> {
    array: ArrayView2<'a, T>,
    instructions: InstructionSet,
    gathered: Vec<T>,
    gathered_rows: Range<usize>,
}

impl<'a, T: Element> Window<'a, T> {
    const GATHERED_ROWS: usize = 33;

    pub fn new(array: ArrayView2<'a, T>, instructions: InstructionSet) -> Result<Self> {
        let is_strided = array.nrows() > 0 && array.row(0).to_slice().is_none();
        let room = if is_strided { array.nrows().min(Self::GATHERED_ROWS) * array.ncols() } else { 0 };
        Ok(Self { array, instructions, gathered: reserved(room)?, gathered_rows: 0..0 })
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
                for (col, to) in (0..from.len()).zip(&mut to[first..]) {
                    *to = from[col];
                }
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
            with_widest_simd!(instructions, simd => mark_within(simd, values, low, high, index > 0, out));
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
        with_widest_simd!(instructions, simd => compare_pairs(simd, a, b, limits, out));
    }

    fn keys(&mut self, row: usize, out: &mut [u64]) {
        let instructions = self.instructions;
        let values = self.pair(row).1;
        with_simd!(instructions, _simd => convert(values, out, T::key));
    }

    fn ranks(&mut self, row: usize, order: Order, out: &mut [u64]) {
        let instructions = self.instructions;
        let values = self.pair(row).1;
        with_widest_simd!(instructions, _simd => convert(values, out, move |value| order.rank(value.key())));
    }

    fn short_ranks(&mut self, row: usize, order: Order, out: &mut [u32]) {
        let instructions = self.instructions;
        let values = self.pair(row).1;
        with_widest_simd!(instructions, _simd => convert(values, out, move |value| order.rank(value.key()) as u32));
    }

    fn floats(&mut self, row: usize, out: &mut [f64]) {
        convert(self.pair(row).1, out, T::to_f64);
    }

    fn widen(&mut self, row: usize, keys: KeyRange, among: KeyRange) -> KeyRange {
        let instructions = self.instructions;
        let values = self.pair(row).1;
        let ends = |keys: KeyRange| [keys.low, keys.high].map(T::from_key);
        let [low, high] = with_simd!(instructions, _simd => extremes(values, ends(keys), ends(among)));
        KeyRange { low: low.key(), high: high.key() }
    }
}
