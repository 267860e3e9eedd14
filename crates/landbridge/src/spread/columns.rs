//! For each cell, the nearest source cell above it and below it in its own column.

use std::ops::Range;

use crate::execution::in_parallel;
use crate::grid::Shape;
use crate::kernels::with_simd;
use crate::{Execution, Result, Task, try_copy, try_filled, try_push, zeroed};

/// The rows that are worked out together. They fit in the cache.
const BLOCK_ROWS: usize = 32;
/// The rows that stand for no source, above and below. They are further away than any real one.
const NONE_ABOVE: i32 = -(1 << 29);
const NONE_BELOW: i32 = 1 << 29;

/// Whether every gap in rows is less than that to a source that is not there.
pub(super) fn fits(shape: Shape) -> bool {
    shape.rows < 1 << 27
}

/// One thread's rows, and for each of its blocks the nearest source rows outside that.
pub(super) struct Strip<'a> {
    pub rows: Range<usize>,
    sources: &'a [u32],
    cols: usize,
    block_rows: usize,
    /// Above the whole strip.
    above: Vec<i32>,
    below_blocks: Vec<Vec<i32>>,
}

/// The nearest source rows in each column.
pub(super) struct Nearby<'a> {
    pub row: usize,
    /// In this row or above it.
    pub above: &'a [i32],
    /// Below this row.
    pub below: &'a [i32],
}

/// The rows of `execution.strips`, ready to be walked.
pub(super) fn strips<'a>(sources: &'a [u32], shape: Shape, execution: &Execution) -> Result<Vec<Strip<'a>>> {
    let block_rows = execution.piece_len(BLOCK_ROWS);
    let surveyed = in_parallel(
        execution.strips(shape),
        |rows| with_simd!(execution.instructions, _simd => Strip::survey(sources, shape.cols, block_rows, rows)),
    );
    let (mut strips, mut firsts): (Vec<Strip>, Vec<Vec<i32>>) = surveyed.into_iter().collect::<Result<_>>()?;

    // So far each strip knows only of its own sources, and `above` holds the last of them.
    let mut above = try_filled(NONE_ABOVE, shape.cols)?;
    for strip in &mut strips {
        std::mem::swap(&mut strip.above, &mut above);
        keep_each(&mut above, &strip.above, i32::max);
    }
    for later in (1..strips.len()).rev() {
        let (earlier_firsts, later_firsts) = firsts.split_at_mut(later);
        for below in strips[later - 1].below_blocks.iter_mut().chain(earlier_firsts.last_mut()) {
            keep_each(below, &later_firsts[0], i32::min);
        }
    }
    Ok(strips)
}

#[inline(always)]
fn keep_each(rows: &mut [i32], others: &[i32], choose: impl Fn(i32, i32) -> i32) {
    for (row, &other) in rows.iter_mut().zip(others) {
        *row = choose(*row, other);
    }
}

impl<'a> Strip<'a> {
    /// Also returns the first source row of each column.
    #[inline(always)]
    fn survey(sources: &'a [u32], cols: usize, block_rows: usize, rows: Range<usize>) -> Result<(Self, Vec<i32>)> {
        let mut strip =
            Self { rows, sources, cols, block_rows, above: try_filled(NONE_ABOVE, cols)?, below_blocks: Vec::new() };
        let mut first = try_filled(NONE_BELOW, cols)?;
        for block in strip.blocks().rev() {
            try_push(&mut strip.below_blocks, try_copy(&first)?)?;
            for row in block.rev() {
                take_row(&mut first, row, &sources[row * cols..], NONE_BELOW, i32::min);
                take_row(&mut strip.above, row, &sources[row * cols..], NONE_ABOVE, i32::max);
            }
            Task::unnamed().advance(0)?;
        }
        strip.below_blocks.reverse();
        Ok((strip, first))
    }

    fn blocks(&self) -> impl DoubleEndedIterator<Item = Range<usize>> + use<> {
        let Self { rows: Range { start, end }, block_rows, .. } = *self;
        (start..end).step_by(block_rows).map(move |top| top..end.min(top + block_rows))
    }

    /// Visits the rows from the top.
    #[inline(always)]
    pub fn walk(mut self, mut visit: impl FnMut(Nearby) -> Result<()>) -> Result<()> {
        let (sources, cols) = (self.sources, self.cols);
        let mut below_rows: Vec<i32> = zeroed(self.block_rows.min(self.rows.len()) * cols)?;
        for (block, mut below) in self.blocks().zip(self.below_blocks) {
            for (row, kept) in block.clone().zip(below_rows.chunks_exact_mut(cols)).rev() {
                kept.copy_from_slice(&below);
                take_row(&mut below, row, &sources[row * cols..], NONE_BELOW, i32::min);
            }
            for (row, below) in block.zip(below_rows.chunks_exact(cols)) {
                take_row(&mut self.above, row, &sources[row * cols..], NONE_ABOVE, i32::max);
                visit(Nearby { row, above: &self.above, below })?;
            }
        }
        Ok(())
    }
}

/// Lets `choose` take this row wherever it has a source. Writing every column is faster than a masked store.
#[inline(always)]
fn take_row(nearest: &mut [i32], row: usize, sources: &[u32], none: i32, choose: impl Fn(i32, i32) -> i32) {
    for (nearest, &source) in nearest.iter_mut().zip(sources) {
        *nearest = choose(*nearest, if source == 0 { none } else { row as i32 });
    }
}

/// Whether a row from [`Nearby`] is a real one.
#[inline(always)]
pub(super) fn is_source(row: i32) -> bool {
    (0..NONE_BELOW).contains(&row)
}
