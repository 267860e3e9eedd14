//! What the two ways of running rounds share.

use super::SettleOptions;
use super::level::{Level, Scale};
use crate::cells::bits;
use crate::grid::Rows;
use crate::kernels::{convert, with_simd};
use crate::{Grid, InstructionSet, Result, Task, zeroed};

pub(super) trait Rounds: Send {
    /// Runs a round and returns how many cells it changed.
    /// After an error the cells are in no useful state.
    fn step(&mut self, task: &Task) -> Result<usize>;
    /// Writes the keys of a row's valid cells, and anything for the others. The rows come in order, from the first.
    fn write_keys(&mut self, row: usize, keys: &mut [u64]);
}

/// Writes the grid's rows `stride` apart, with its invalid cells absent.
pub(super) fn read_levels<L: Level>(
    grid: &Grid,
    scale: &Scale,
    options: &SettleOptions,
    out: &mut [L],
    stride: usize,
) -> Result<()> {
    let mut rows = Rows::new(grid, options.execution.instructions)?;
    let task = Task::unnamed();
    let mut pace = task.pace();
    let scale = *scale;

    let mut keys = zeroed(grid.cols())?;
    for row in 0..grid.rows() {
        let valid = rows.keys(row, &mut keys);
        let levels = &mut out[row * stride..][..grid.cols()];
        with_simd!(options.execution.instructions, _simd => convert(&keys, levels, move |key| L::from_key(key, &scale)));
        bits::for_each_clear(valid, grid.cols(), |col| levels[col] = L::ABSENT);
        pace.advance(grid.cols())?;
    }
    Ok(())
}

pub(super) fn write_keys<L: Level>(levels: &[L], scale: Scale, instructions: InstructionSet, keys: &mut [u64]) {
    with_simd!(instructions, _simd => convert(levels, keys, move |level| level.to_key(&scale)));
}
