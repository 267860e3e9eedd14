//! Keeping the label of each run of a strip until it has a number. They are *parked* at the front of the strip's output,
//! which saves an array of that size.

use std::ops::Range;

use super::scan::RowScan;
use super::strip::{Strip, paint_row};
use crate::cells::bits;
use crate::grid::Shape;
use crate::kernels::{RUN_WINDOW, convert, prefetch, with_widest_simd};
use crate::structures::DisjointSets;
use crate::{InstructionSet, Result, Task, zeroed};

pub(super) struct Parked {
    cols: usize,
    /// How many rows were scanned at a time, and so share their runs.
    height: usize,
    /// For each such band, the bits that start runs and then each row's bits that lie in runs.
    run_bits: Vec<u64>,
    runs: usize,
}

impl Parked {
    /// [`Strip::scan`], which parks the labels in `out`.
    pub fn scan<S: RowScan>(
        shape: Shape,
        start: impl FnOnce(DisjointSets) -> Result<S>,
        rows: Range<usize>,
        out: &mut [u32],
        task: &Task,
    ) -> Result<(Strip, Self)> {
        let band_words = (1 + S::ROWS) * bits::words(shape.cols);
        let mut run_bits = zeroed(band_words * rows.len().div_ceil(S::ROWS))?;
        let mut runs = 0;
        let strip = Strip::scan(shape, start, rows.clone(), task, |scan, row| {
            let Some(own_row) = row.checked_sub(rows.start) else { return };
            let labels = scan.run_labels();
            out[runs..][..labels.len()].copy_from_slice(labels);
            runs += labels.len();
            scan.keep_bits(&mut run_bits[own_row / S::ROWS * band_words..][..band_words]);
        })?;
        Ok((strip, Self { cols: shape.cols, height: S::ROWS, run_bits, runs }))
    }

    /// Replaces each parked label with its number in `table`, and returns the bits of the runs.
    pub fn into_runs(self, table: &[u32], parked: &mut [u32]) -> Result<Vec<u64>> {
        Task::unnamed().in_batches(self.runs, |runs| {
            for label in &mut parked[runs] {
                *label = table[*label as usize];
            }
        })?;
        Ok(self.run_bits)
    }

    /// Paints from the last row up, so that no parked label is overwritten before it is read.
    pub fn paint(&self, table: &[u32], instructions: InstructionSet, out: &mut [u32], task: &Task) -> Result<()> {
        let words = bits::words(self.cols);
        let mut numbers = zeroed(self.cols + 1 + RUN_WINDOW)?;
        let mut pace = task.pace();
        let mut parked = self.runs;
        with_widest_simd!(instructions, simd => {
            for (band, kept) in self.run_bits.chunks_exact((1 + self.height) * words).enumerate().rev() {
                let (starts, on) = kept.split_at(words);
                let runs: usize = starts.iter().map(|word| word.count_ones() as usize).sum();
                parked -= runs;
                // The processor does not foresee this walk backwards.
                for label in (parked.saturating_sub(runs)..parked).step_by(16) {
                    prefetch(out, label);
                }
                convert(&out[parked..][..runs], &mut numbers[1..], |label| table[label as usize]);
                let rows = out[band * self.height * self.cols..].chunks_exact_mut(self.cols);
                for (on, row) in on.chunks_exact(words).zip(rows) {
                    paint_row(simd, starts, on, &numbers, row);
                    pace.advance(self.cols)?;
                }
            }
            Ok(())
        })
    }
}
