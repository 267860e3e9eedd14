//! What settling needs to know about a grid before it starts, and to rebuild it afterwards.

use crate::cells::{Element, KeyRange, bits};
use crate::grid::{BitGrid, Rows};
use crate::kernels::with_simd;
use crate::structures::FloatSum;
use crate::{Cell, Error, Grid, InstructionSet, Number, Result, Task, ValueType, try_reserve, zeroed};

pub(super) struct Survey {
    pub valid: BitGrid,
    /// The keys of the invalid cells in scan order, in the type of the result, so that they come out as they went in.
    pub invalid_keys: Vec<u64>,
    /// The least and greatest valid key; any one key if no cell is valid, or the result is of floats.
    pub keys: KeyRange,
    pub total: Number,
}

impl Survey {
    pub fn new(grid: &Grid, output: ValueType, instructions: InstructionSet) -> Result<Self> {
        let input = grid.value_type();
        let mut valid = BitGrid::new(grid.shape())?;
        let mut invalid_keys = Vec::new();
        let mut total = Total::new(input, instructions);
        let (is_whole, mut ends) = (!output.is_float(), (u64::MAX, 0));
        let mut rows = Rows::new(grid, instructions)?;
        let task = Task::unnamed();
        let mut pace = task.pace();

        let mut keys = zeroed(grid.cols())?;
        for row in 0..grid.rows() {
            let row_valid = rows.keys(row, &mut keys);
            valid.row_mut(row).copy_from_slice(row_valid);
            total.add_row(&keys, row_valid);
            if is_whole {
                ends = with_simd!(instructions, _simd => widened(ends, &keys, row_valid));
            }
            pace.advance(keys.len())?;
            try_reserve(&mut invalid_keys, keys.len() - bits::count(row_valid))?;
            bits::for_each_clear(row_valid, keys.len(), |col| {
                invalid_keys.push(if input == output { keys[col] } else { input.number(keys[col]).to_f64().key() });
            });
        }
        let (low, high) = ends;
        Ok(Self { valid, invalid_keys, keys: KeyRange { low: low.min(high), high }, total: total.number() })
    }
}

/// The least and the greatest of two `ends` and the valid keys.
#[inline(always)]
fn widened((mut low, mut high): (u64, u64), keys: &[u64], valid: &[u64]) -> (u64, u64) {
    for cols in bits::stretches(valid) {
        for &key in &keys[cols] {
            (low, high) = (low.min(key), high.max(key));
        }
    }
    (low, high)
}

/// Fails at the first valid cell that holds a fraction.
pub(super) fn expect_whole(grid: &Grid) -> Result<()> {
    grid.for_each_row(|row, values| {
        let Some(col) = values.iter().position(|value| value.fract().abs() > 0.0) else { return Ok(()) };
        let cell = Cell::new(row, col);
        Err(Error::NotWhole { cell, value: grid.get(cell).expect("only valid cells hold fractions") })
    })
}

/// The sum of the valid cells, exact for integers.
pub(super) struct Total {
    value_type: ValueType,
    instructions: InstructionSet,
    whole: i128,
    real: FloatSum,
}

impl Total {
    pub fn new(value_type: ValueType, instructions: InstructionSet) -> Self {
        Self { value_type, instructions, whole: 0, real: FloatSum::ZERO }
    }

    pub fn add_row(&mut self, keys: &[u64], valid: &[u64]) {
        with_simd!(self.instructions, _simd => self.add_stretches(keys, valid));
    }

    #[inline(always)]
    fn add_stretches(&mut self, keys: &[u64], valid: &[u64]) {
        if self.value_type.is_float() {
            for keys in bits::stretches(valid).map(|cols| &keys[cols]) {
                match self.value_type {
                    ValueType::F32 => self.real.add_all(keys, |key| f32::from_key(key).into()),
                    _ => self.real.add_all(keys, f64::from_key),
                }
            }
        } else {
            let zero = i128::from(self.value_type.zero_key());
            for keys in bits::stretches(valid).map(|cols| &keys[cols]) {
                // Adding the halves apart needs no carries, so it vectorises.
                let mut upper = 0_u64;
                let mut lower = 0_u64;
                for key in keys {
                    upper += key >> 32;
                    lower += key & 0xFFFF_FFFF;
                }
                self.whole += (i128::from(upper) << 32) + i128::from(lower) - zero * keys.len() as i128;
            }
        }
    }

    pub fn number(&self) -> Number {
        if self.value_type.is_float() { self.real.divided_by(1.0).into() } else { self.whole.into() }
    }
}
