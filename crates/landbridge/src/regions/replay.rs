//! Painting a strip by labelling its rows a second time, from their bits and with the final numbers.
//!
//! That is more work for the processor than to keep each run's label, but far less for the memory, which is the limit.

use std::ops::Range;

use super::scan::{LabelledRow, RowScan, Scan, label_space};
use super::seams::Numbering;
use super::strip::{Strip, paint_row};
use crate::cells::bits;
use crate::grid::Shape;
use crate::kernels::{Fresh, RUN_WINDOW, Simd, with_widest_simd};
use crate::lists::try_resize;
use crate::structures::DisjointSets;
use crate::{InstructionSet, Result, Task, try_copy, zeroed};

/// Each row keeps the cells that start a run, lie in one, decide one and link up.
const KEPT: usize = 4;

/// Scans `rows`, and the one above them.
pub(super) fn scan<'a>(
    shape: Shape,
    start: impl FnOnce(DisjointSets) -> Result<Scan<'a>>,
    rows: Range<usize>,
    task: &Task,
) -> Result<Strip> {
    let (cols, words) = (shape.cols, bits::words(shape.cols));
    let scanned = rows.start.saturating_sub(1)..rows.end;
    let mut run_bits = zeroed(KEPT * words * scanned.len())?;
    let mut scan = start(label_space(scanned.len() * cols + RUN_WINDOW)?)?;
    let mut pace = task.pace();
    let mut top = Vec::new();
    for (row, kept) in scanned.zip(run_bits.chunks_exact_mut(KEPT * words)) {
        scan.advance(row);
        let (runs, decisions) = kept.split_at_mut(2 * words);
        scan.keep_bits(runs);
        scan.keep_decisions(decisions);
        if row < rows.start { top = try_copy(scan.run_labels())? } else { pace.advance(cols)? }
    }
    let bottom = if rows.end == shape.rows { Vec::new() } else { try_copy(scan.run_labels())? };
    let (sets, regions) = scan.into_sets();
    Ok(Strip { cols, height: 1, run_bits, runs: 0, sets, regions, top, bottom })
}

/// Numbers and paints a strip that [`scan`] made.
pub(super) fn paint(
    mut strip: Strip,
    numbering: Numbering,
    instructions: InstructionSet,
    out: &mut [u32],
    task: &Task,
) -> Result<()> {
    let labels = strip.sets.parent.len();
    try_resize(&mut strip.sets.parent, labels + RUN_WINDOW, 0)?;
    with_widest_simd!(instructions, simd => paint_rows(simd, strip, numbering, out, task))
}

#[inline(always)]
fn paint_rows(simd: impl Simd, mut strip: Strip, mut numbering: Numbering, out: &mut [u32], task: &Task) -> Result<()> {
    let (cols, words, table) = (strip.cols, bits::words(strip.cols), &mut strip.sets.parent[..]);
    let (mut row, mut above) = (LabelledRow::new(cols)?, LabelledRow::new(cols)?);
    let kept_rows = strip.run_bits.chunks_exact(KEPT * words);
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
