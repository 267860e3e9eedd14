//! One thread's share of the rows: scanning it, numbering its labels and painting them.

use std::ops::Range;

use super::scan::{RowScan, label_space};
use super::seams::Numbering;
use crate::cells::bits;
use crate::grid::Shape;
use crate::kernels::{RUN_WINDOW, Simd, prefetch, with_widest_simd};
use crate::structures::DisjointSets;
use crate::{InstructionSet, Result, Task, try_copy, zeroed};

pub(super) struct Strip {
    pub cols: usize,
    /// How many rows were scanned at a time, and so share their runs.
    pub height: usize,
    /// For each such band, the bits that start runs and then each row's bits that lie in runs.
    pub run_bits: Vec<u64>,
    pub runs: usize,
    pub sets: DisjointSets,
    pub regions: u32,
    /// The labels of the runs in the row above the strip, which the previous strip has labelled too.
    pub top: Vec<u32>,
    /// The labels of the runs in the strip's last row.
    pub bottom: Vec<u32>,
}

impl Strip {
    /// Scans `rows`, which start at a multiple of what the scan takes at a time.
    /// The label of each run is parked at the front of `out`, which saves an array of that size.
    pub fn scan<S: RowScan>(
        shape: Shape,
        start: impl FnOnce(DisjointSets) -> Result<S>,
        rows: Range<usize>,
        out: &mut [u32],
        task: &Task,
    ) -> Result<Self> {
        let cols = shape.cols;
        let band_words = (1 + S::ROWS) * bits::words(cols);
        let mut run_bits = zeroed(band_words * rows.len().div_ceil(S::ROWS))?;
        let overlap = rows.start.checked_sub(S::ROWS);
        let mut scan = start(label_space(if overlap.is_some() { out.len() + cols } else { out.len() })?)?;
        let mut pace = task.pace();
        if let Some(row) = overlap {
            scan.advance(row);
        }
        let top = try_copy(scan.run_labels())?;
        let mut runs = 0;
        let is_last = rows.end == shape.rows;
        for (row, kept) in rows.step_by(S::ROWS).zip(run_bits.chunks_exact_mut(band_words)) {
            scan.advance(row);
            let labels = scan.run_labels();
            out[runs..][..labels.len()].copy_from_slice(labels);
            runs += labels.len();
            scan.keep_bits(kept);
            pace.advance(cols * S::ROWS.min(shape.rows - row))?;
        }
        let bottom = if is_last { Vec::new() } else { try_copy(scan.run_labels())? };
        let (sets, regions) = scan.into_sets();
        Ok(Self { cols, height: S::ROWS, run_bits, runs, sets, regions, top, bottom })
    }

    /// Replaces each label's parent with its region's number.
    pub fn number(&mut self, mut numbering: Numbering) -> Result<()> {
        let table = &mut self.sets.parent[..];
        Task::unnamed().in_batches(table.len(), |labels| numbering.number_up_to(labels.end, table))
    }

    /// Replaces each parked label with its region's number, and returns the bits of the runs.
    pub fn into_runs(self, parked: &mut [u32]) -> Result<Vec<u64>> {
        Task::unnamed().in_batches(self.runs, |runs| {
            for label in &mut parked[runs] {
                *label = self.sets.parent[*label as usize];
            }
        })?;
        Ok(self.run_bits)
    }

    /// Paints from the last row up, so that no parked label is overwritten before it is read.
    pub fn paint(&self, instructions: InstructionSet, out: &mut [u32], task: &Task) -> Result<()> {
        let words = bits::words(self.cols);
        let table = &self.sets.parent[..];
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
                for (number, &label) in numbers[1..].iter_mut().zip(&out[parked..][..runs]) {
                    *number = table[label as usize];
                }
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

#[inline(always)]
pub(super) fn paint_row(simd: impl Simd, starts: &[u64], on: &[u64], numbers: &[u32], out: &mut [u32]) {
    let (whole, tail) = out.as_chunks_mut();
    let mut last = [0; 64];
    let mut run = 0;
    for (word, (&starts, &on)) in starts.iter().zip(on).enumerate() {
        let out = whole.get_mut(word).unwrap_or(&mut last);
        let numbers = numbers[run..].first_chunk().expect("numbers are padded");
        // With the constant spelled out, a word that has no background is painted without any masking.
        if on == u64::MAX {
            simd.paint(starts, u64::MAX, numbers, out)
        } else {
            simd.paint(starts, on, numbers, out)
        }
        run += starts.count_ones() as usize;
    }
    tail.copy_from_slice(&last[..tail.len()]);
}
