//! Copying the grid, with each speck in its heir's value.

use ndarray::{Array2, ArrayView2, ArrayViewMut1};

use crate::cells::Element;
use crate::execution::{in_parallel, split_rows};
use crate::kernels::with_simd;
use crate::regions::{RegionRuns, RunLister, RunRow, StripRuns};
use crate::{InstructionSet, Result, Task, zeroed};

pub(super) struct Filling<'a> {
    pub runs: &'a RegionRuns,
    /// The region whose value each region takes, or 0.
    pub heirs: &'a [u32],
    pub instructions: InstructionSet,
    pub task: &'a Task,
}

/// A run that has an heir: its first column, the column after its last, and the heir.
type Speck = [u32; 3];

impl Filling<'_> {
    /// The new values, and how many of them differ from the old. `value_of` gives that of an heir.
    pub fn apply<T: Element>(
        &self,
        old: ArrayView2<T>,
        value_of: impl Fn(u32) -> T + Sync,
    ) -> Result<(Array2<T>, usize)> {
        let shape = self.runs.shape;
        let mut new = zeroed(shape.len())?;
        let rows: Vec<_> = self.runs.strips.iter().map(|strip| strip.rows.clone()).collect();
        let jobs = self.runs.strips.iter().zip(split_rows(&rows, &mut new, shape.cols));
        let changed = in_parallel(jobs.collect(), |(strip, (_, new))| self.fill_strip(strip, old, new, &value_of));
        let changed_cells = changed.into_iter().sum::<Result<usize>>()?;
        Ok((shape.array(new), changed_cells))
    }

    fn fill_strip<T: Element>(
        &self,
        strip: &StripRuns,
        old: ArrayView2<T>,
        new: &mut [T],
        value_of: impl Fn(u32) -> T,
    ) -> Result<usize> {
        let shape = self.runs.shape;
        let mut lister = RunLister::new(shape.cols)?;
        let mut specks = zeroed(shape.cols)?;
        let mut changed_cells = 0;
        let mut pace = self.task.pace();
        for (row, new) in strip.run_rows().zip(new.chunks_exact_mut(shape.cols)) {
            ArrayViewMut1::from(&mut *new).assign(&old.row(row.row));
            for &[start, end, heir] in self.list_specks(row, &mut lister, &mut specks) {
                let value = value_of(heir);
                let cells = &mut new[start as usize..end as usize];
                // A chain can end at the value with which it began.
                if cells[0] != value {
                    cells.fill(value);
                    changed_cells += cells.len();
                }
            }
            pace.advance(shape.cols)?;
        }
        Ok(changed_cells)
    }

    fn list_specks<'r>(&self, row: RunRow, lister: &mut RunLister, room: &'r mut [Speck]) -> &'r [Speck] {
        let mut listed = 0;
        with_simd!(self.instructions, _simd => {
            for (columns, region) in lister.list(row) {
                // Every run is written and only a speck is kept, which needs no branch.
                let heir = self.heirs[region as usize];
                room[listed] = [columns.start as u32, columns.end as u32, heir];
                listed += usize::from(heir != 0);
            }
        });
        &room[..listed]
    }
}
