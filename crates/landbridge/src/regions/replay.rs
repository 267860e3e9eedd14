//! Painting a strip by labelling its rows a second time, from their bits and with the final numbers.
//!
//! That is more work for the processor than to keep each run's label, but far less for the memory, which is the limit.

use std::ops::Range;

use super::numbering::Numbering;
use super::scan::{LabelledRow, RowScan, Scan};
use super::strip::{Strip, paint_row};
use crate::cells::bits;
use crate::grid::Shape;
use crate::kernels::{Fresh, RUN_WINDOW, Simd, with_widest_simd};
use crate::structures::DisjointSets;
use crate::{InstructionSet, Result, Task, zeroed};

/// Each row keeps the cells that start a run, lie in one, decide one and link up.
const KEPT: usize = 4;

pub(super) struct Replay {
    cols: usize,
    /// [`KEPT`] rows of bits for each row that was scanned.
    kept: Vec<u64>,
}

impl Replay {
    /// [`Strip::scan`], which keeps the bits.
    pub fn scan<'a>(
        shape: Shape,
        start: impl FnOnce(DisjointSets) -> Result<Scan<'a>>,
        rows: Range<usize>,
        task: &Task,
    ) -> Result<(Strip, Self)> {
        let (words, first_row) = (bits::words(shape.cols), rows.start.saturating_sub(1));
        let mut kept = zeroed(KEPT * words * (rows.end - first_row))?;
        let strip = Strip::scan(shape, start, rows, task, |scan, row| {
            let (runs, decisions) = kept[(row - first_row) * KEPT * words..][..KEPT * words].split_at_mut(2 * words);
            scan.keep_bits(runs);
            scan.keep_decisions(decisions);
        })?;
        Ok((strip, Self { cols: shape.cols, kept }))
    }

    pub fn paint(
        &self,
        strip: Strip,
        numbering: Numbering,
        instructions: InstructionSet,
        out: &mut [u32],
        task: &Task,
    ) -> Result<()> {
        let mut table = strip.sets.parent;
        table.extend([0; RUN_WINDOW]);
        with_widest_simd!(instructions, simd => self.paint_rows(simd, &mut table, numbering, out, task))
    }

    #[inline(always)]
    fn paint_rows(
        &self,
        simd: impl Simd,
        table: &mut [u32],
        mut numbering: Numbering,
        out: &mut [u32],
        task: &Task,
    ) -> Result<()> {
        let (cols, words) = (self.cols, bits::words(self.cols));
        let (mut row, mut above) = (LabelledRow::new(cols)?, LabelledRow::new(cols)?);
        let kept_rows = self.kept.chunks_exact(KEPT * words);
        let rows_above = kept_rows.len() - out.len() / cols;
        let mut pace = task.pace();
        let mut used = 0;
        for (place, kept) in kept_rows.enumerate() {
            let [starts, on, deciders, up] = std::array::from_fn(|part| &kept[part * words..][..words]);
            let fresh: u32 = deciders.iter().zip(up).map(|(deciders, up)| (deciders & !up).count_ones()).sum();
            // Numbered row by row, the table passes through the cache only once.
            numbering.number_up_to((used + fresh) as usize + 1, table);
            std::mem::swap(&mut row, &mut above);
            row.starts.copy_from_slice(starts);
            let numbers_after =
                |used: u32| Fresh::Among(table[used as usize..].first_chunk().expect("the table is padded"));
            used = row.inherit_all(simd, &above, [deciders, up], used, numbers_after);
            if let Some(place) = place.checked_sub(rows_above) {
                paint_row(simd, starts, on, &row.labels, &mut out[place * cols..][..cols]);
                pace.advance(cols)?;
            }
        }
        Ok(())
    }
}
