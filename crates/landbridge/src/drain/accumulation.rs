//! What drains through each cell.
//!
//! A cell hands its sum on once all its donors have. Threads do that in *slabs* of rows, which stay in the cache, as far as no
//! water from another slab is needed. One thread then follows the rest. The slabs do not depend on the threads, and so neither
//! does the order of any sum.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use ndarray::Array2;

use super::result::Drainage;
use super::state::{END, OUTSIDE, back};
use crate::execution::share_out;
use crate::grid::MOVES;
use crate::kernels::with_simd;
use crate::lists::try_resize;
use crate::{Cell, Error, Result, Task, try_collect, try_push, zeroed};

const SLAB_ROWS: usize = 128;

impl Drainage {
    /// The area that drains through each cell, its own included, or NaN where water does not pass. Takes linear time.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::Cancelled`]; [`Error::Cycle`], of directions that were given.
    pub fn areas(&self) -> Result<Array2<f64>> {
        // Equal cells are counted, which is exact.
        let unit = self.spacing.common_area();
        let fill = |row: usize, areas: &mut [f64]| {
            let sizes = self.spacing.row_sizes(row);
            match unit {
                Some(_) => areas.fill(1.0),
                None => areas.iter_mut().enumerate().for_each(|(col, area)| *area = sizes.area(col)),
            }
        };
        let mut areas = self.sum_up(zeroed(self.shape.len())?, fill)?;
        unit.into_iter().filter(|&unit| unit != 1.0).for_each(|unit| areas *= unit);
        Ok(areas)
    }

    /// Like [`Self::areas`], with a weight for each cell. One that is NaN counts as 0.
    ///
    /// # Errors
    /// Those of [`Self::areas`]; [`Error::ShapeMismatch`].
    pub fn accumulate(&self, weights: Array2<f64>) -> Result<Array2<f64>> {
        let (found, expected) = (weights.dim(), (self.shape.rows, self.shape.cols));
        if found != expected {
            return Err(Error::ShapeMismatch { what: "the array of weights", found, expected });
        }
        let sums = if weights.is_standard_layout() {
            let (mut all, first) = weights.into_raw_vec_and_offset();
            all.drain(..first.unwrap_or(0));
            all.truncate(self.shape.len());
            all
        } else {
            try_collect(weights)?
        };
        self.sum_up(sums, |_, sums| sums.iter_mut().for_each(|sum| *sum = if sum.is_nan() { 0.0 } else { *sum }))
    }

    /// `prepare` may write each row's own amounts, just before they are needed.
    fn sum_up(&self, mut sums: Vec<f64>, prepare: impl Fn(usize, &mut [f64]) + Sync) -> Result<Array2<f64>> {
        let (shape, task) = (self.shape, Task::begin("adding up the water", self.shape.len() as u64));
        let mut waiting = zeroed::<u8>(shape.len())?;
        let slab_rows = self.execution.piece_len(SLAB_ROWS);
        let slab_cells = (slab_rows * shape.cols).max(1);
        let count = shape.len().div_ceil(slab_cells);
        let slabs = Mutex::new(sums.chunks_mut(slab_cells).zip(waiting.chunks_mut(slab_cells)).enumerate());
        let start = || Ok((Vec::new(), Vec::new()));
        let found = share_out(count, self.execution.threads_for(shape.len()), start, |(queue, leaving), _| {
            let (slab, (sums, waiting)) =
                slabs.lock().unwrap_or_else(PoisonError::into_inner).next().expect("there is one for each turn");
            let rows = slab * slab_rows..slab * slab_rows + sums.len() / shape.cols;
            for (row, (sums, waiting)) in
                rows.clone().zip(sums.chunks_mut(shape.cols).zip(waiting.chunks_mut(shape.cols)))
            {
                prepare(row, sums);
                with_simd!(self.execution.instructions, _simd => self.start_a_row(row, sums, waiting));
            }
            self.sum_a_slab(rows, sums, waiting, queue, leaving)?;
            task.advance(sums.len() as u64)
        })?;
        let mut leaving = try_collect(found.into_iter().flat_map(|(_, leaving)| leaving))?;
        leaving.sort_unstable();
        let unnamed = Task::unnamed();
        let mut pace = unnamed.pace();
        for mut index in leaving.into_iter().map(|index: u32| index as usize) {
            while let Some(next) = self.next_index(index) {
                (sums[next], waiting[next]) = (sums[next] + sums[index], waiting[next] - 1);
                pace.advance(1)?;
                if waiting[next] > 0 {
                    break;
                }
                index = next;
            }
        }
        if waiting.iter().fold(0, |any, donors| any | donors) != 0 {
            return Err(Error::Cycle);
        }
        Ok(shape.array(sums))
    }

    /// Counts each cell's donors, and blanks what lies outside.
    #[inline(always)]
    fn start_a_row(&self, row: usize, sums: &mut [f64], donors: &mut [u8]) {
        let (shape, cols) = (self.shape, self.shape.cols);
        for (sum, &direction) in sums.iter_mut().zip(&self.directions[row * cols..]) {
            *sum = if direction == OUTSIDE { f64::NAN } else { *sum };
        }
        for (direction, (down, right)) in MOVES.into_iter().enumerate() {
            let their_row = row.wrapping_add_signed(down);
            if their_row < shape.rows && cols > 2 {
                let theirs = &self.directions[their_row * cols + (1 + right) as usize..];
                for (count, &theirs) in donors[1..cols - 1].iter_mut().zip(theirs) {
                    *count += u8::from(theirs == back(direction));
                }
            }
        }
        for col in [0, cols - 1] {
            donors[col] = self.donors(shape.index(Cell::new(row, col))).count_ones() as u8;
        }
    }

    /// `leaving` gets the cells whose sums are ready for another slab.
    fn sum_a_slab(
        &self,
        rows: Range<usize>,
        sums: &mut [f64],
        waiting: &mut [u8],
        queue: &mut Vec<u32>,
        leaving: &mut Vec<u32>,
    ) -> Result<()> {
        let (shape, first, cells) = (self.shape, rows.start * self.shape.cols, sums.len());
        let (directions, waiting) = (&self.directions[first..][..cells], &mut waiting[..cells]);
        let offsets = MOVES.map(|(down, right)| down * shape.cols as isize + right);
        try_resize(queue, cells + 1, 0)?;
        // Every cell is written to the end of the queue, which moves on only if it is ready. That spares a branch that no
        // processor could predict.
        let (queue, mut end) = (&mut queue[..=cells], 0);
        for (place, (&donors, &direction)) in waiting.iter().zip(directions).enumerate() {
            queue[end] = place as u32;
            end += usize::from((donors == 0) & (direction < END));
        }
        let mut turn = 0;
        while turn < end {
            let place = queue[turn] as usize;
            turn += 1;
            let direction = usize::from(directions[place]);
            let Some(&offset) = offsets.get(direction) else { continue };
            let next = if shape.wraps {
                shape.step(first + place, direction).wrapping_sub(first)
            } else {
                place.wrapping_add_signed(offset)
            };
            if next >= cells {
                try_push(leaving, (first + place) as u32)?;
                continue;
            }
            sums[next] += sums[place];
            waiting[next] -= 1;
            queue[end] = next as u32;
            end += usize::from(waiting[next] == 0);
        }
        Ok(())
    }
}
