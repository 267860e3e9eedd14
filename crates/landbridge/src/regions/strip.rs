//! One thread's share of the rows: scanning it, and numbering its labels.

use std::ops::Range;

use super::numbering::Numbering;
use super::scan::{RowScan, label_space};
use crate::grid::Shape;
use crate::kernels::{RUN_WINDOW, Simd};
use crate::structures::DisjointSets;
use crate::{Result, Task, try_copy};

pub(super) struct Strip {
    /// It has room for a [`RUN_WINDOW`] more.
    pub sets: DisjointSets,
    pub regions: u32,
    /// The labels of the runs in the row above the strip, which the previous strip has labelled too.
    pub top: Vec<u32>,
    /// The labels of the runs in the strip's last row.
    pub bottom: Vec<u32>,
}

impl Strip {
    /// Scans `rows`, which start at a multiple of what the scan takes at a time, and as many above them.
    /// `keep` sees the scan after each step, with the first row of that step.
    pub fn scan<S: RowScan>(
        shape: Shape,
        start: impl FnOnce(DisjointSets) -> Result<S>,
        rows: Range<usize>,
        task: &Task,
        mut keep: impl FnMut(&S, usize),
    ) -> Result<Self> {
        let scanned = rows.start.saturating_sub(S::ROWS)..rows.end;
        let mut scan = start(label_space(scanned.len() * shape.cols + RUN_WINDOW)?)?;
        let mut pace = task.pace();
        let mut top = Vec::new();
        for row in scanned.step_by(S::ROWS) {
            scan.advance(row);
            keep(&scan, row);
            if row < rows.start {
                top = try_copy(scan.run_labels())?;
            } else {
                pace.advance(shape.cols * S::ROWS.min(shape.rows - row))?;
            }
        }
        let bottom = if rows.end == shape.rows { Vec::new() } else { try_copy(scan.run_labels())? };
        let (sets, regions) = scan.into_sets();
        Ok(Self { sets, regions, top, bottom })
    }

    /// Each label's region.
    pub fn into_numbers(self, mut numbering: Numbering) -> Result<Vec<u32>> {
        let mut table = self.sets.parent;
        Task::unnamed().in_batches(table.len(), |labels| numbering.number_up_to(labels.end, &mut table))?;
        Ok(table)
    }
}

/// Writes each cell's number, given those of a row's runs from index 1.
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
