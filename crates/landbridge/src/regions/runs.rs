//! The regions of a grid as runs, for work that needs no label in every cell.

use std::ops::Range;

use super::joins::Rule;
use super::parked::Parked;
use super::scan::Scan;
use super::seams::scan_and_number;
use super::sizes::{SizeLimit, Sizes};
use super::strip::paint_row;
use crate::cells::bits;
use crate::execution::in_parallel;
use crate::grid::Shape;
use crate::kernels::{RUN_WINDOW, with_simd, with_widest_simd};
use crate::{Connectivity, Execution, InstructionSet, Result, Task, zeroed};

/// Each run's region, numbered from 1 in scan order.
pub(crate) struct RegionRuns {
    pub shape: Shape,
    pub count: usize,
    pub strips: Vec<StripRuns>,
}

/// The runs of one thread's share of the rows.
pub(crate) struct StripRuns {
    pub rows: Range<usize>,
    words: usize,
    /// For each row, the bits that start runs and then the bits that lie in runs.
    run_bits: Vec<u64>,
    /// The region of each run, from index 1, and room for a last [`RUN_WINDOW`].
    regions: Vec<u32>,
}

/// The runs of one row.
#[derive(Clone, Copy)]
pub(crate) struct RunRow<'a> {
    pub row: usize,
    /// The cells that start a run.
    pub starts: &'a [u64],
    /// The cells that lie in a run.
    pub on: &'a [u64],
    /// The region of each run, from index 1. Those of later rows follow.
    regions: &'a [u32],
}

impl RegionRuns {
    /// Reports one step of `task` for each cell.
    pub fn find(rule: Rule, connectivity: Connectivity, execution: &Execution, task: &Task) -> Result<Self> {
        let shape = rule.shape().checked()?;
        task.advance(0)?;
        let mut strips = Vec::new();
        for rows in execution.strips(shape) {
            // Only the pages that runs reach are ever touched.
            let regions = zeroed(1 + rows.len() * shape.cols + RUN_WINDOW)?;
            strips.push(StripRuns { rows, words: bits::words(shape.cols), run_bits: Vec::new(), regions });
        }
        let start = |sets| Scan::new(rule, connectivity, execution.instructions, sets);
        let count = scan_and_number(
            strips.iter_mut().collect(),
            |runs| Parked::scan(shape, start, runs.rows.clone(), &mut runs.regions[1..], task),
            |runs, strip, parked, numbering| {
                runs.run_bits = parked.into_runs(&strip.into_numbers(numbering)?, &mut runs.regions[1..])?;
                Ok(())
            },
        )?;
        Ok(Self { shape, count, strips })
    }

    /// Gives the runs of small regions the number 0, and closes the gaps in the numbers.
    pub fn drop_smaller(&mut self, limit: SizeLimit, instructions: InstructionSet) -> Result<()> {
        if limit.allows_every_size() || self.count == 0 {
            return Ok(());
        }
        let task = Task::begin("dropping small regions", self.shape.len() as u64);
        let numbers;
        (numbers, self.count) = self.sizes(limit, instructions, &task, |_, _| {})?.kept_numbers()?;
        self.renumber(&numbers)
    }

    /// Gives each run the number that its region has in a table.
    pub fn renumber(&mut self, numbers: &[u32]) -> Result<()> {
        let renumbered = in_parallel(self.strips.iter_mut().collect(), |strip| {
            let runs = strip.run_rows().map(|row| bits::count(row.starts)).sum();
            Task::unnamed().in_batches(runs, |runs| {
                for region in &mut strip.regions[1..][runs] {
                    *region = numbers[*region as usize];
                }
            })
        });
        renumbered.into_iter().collect()
    }

    /// Adds up the runs of each region, and reports one step of `task` for each cell.
    /// `visit` is given each run's region and the index of its first cell.
    pub fn sizes(
        &self,
        limit: SizeLimit,
        instructions: InstructionSet,
        task: &Task,
        mut visit: impl FnMut(u32, usize),
    ) -> Result<Sizes> {
        let cols = self.shape.cols;
        let mut sizes = Sizes::new(self.count, limit)?;
        let mut lister = RunLister::new(cols)?;
        let mut pace = task.pace();
        for row in self.rows() {
            with_simd!(instructions, _simd => {
                for (columns, region) in lister.list(row) {
                    sizes.add(region, row.row, columns.clone());
                    visit(region, row.row * cols + columns.start);
                }
            });
            pace.advance(cols)?;
        }
        Ok(sizes)
    }

    /// The rows from the top. A grid with no cells has none.
    pub fn rows(&self) -> impl Iterator<Item = RunRow<'_>> {
        self.strips.iter().flat_map(StripRuns::run_rows)
    }
}

impl StripRuns {
    pub fn run_rows(&self) -> impl Iterator<Item = RunRow<'_>> {
        let mut earlier_runs = 0;
        self.rows.clone().zip(self.run_bits.chunks_exact(2 * self.words)).map(move |(row, run_bits)| {
            let (starts, on) = run_bits.split_at(self.words);
            let regions = &self.regions[earlier_runs..];
            earlier_runs += bits::count(starts);
            RunRow { row, starts, on, regions }
        })
    }

    /// Some words of a row, before which `earlier_runs` runs of this strip start. The last of those may go on in them.
    pub fn piece(&self, row: usize, words: Range<usize>, earlier_runs: usize) -> RunRow<'_> {
        let (starts, on) = self.run_bits[(row - self.rows.start) * 2 * self.words..].split_at(self.words);
        RunRow { row, starts: &starts[words.clone()], on: &on[words], regions: &self.regions[earlier_runs..] }
    }
}

impl RunRow<'_> {
    /// Writes each cell's region, or 0 for none.
    pub fn paint(&self, instructions: InstructionSet, out: &mut [u32]) {
        with_widest_simd!(instructions, simd => paint_row(simd, self.starts, self.on, self.regions, out));
    }
}

/// Room in which to list where the runs of a row start and end.
pub(crate) struct RunLister {
    last_bits: Vec<u64>,
    firsts: Vec<u32>,
    lasts: Vec<u32>,
}

impl RunLister {
    pub fn new(cols: usize) -> Result<Self> {
        Ok(Self { last_bits: zeroed(bits::words(cols))?, firsts: zeroed(cols + 64)?, lasts: zeroed(cols + 64)? })
    }

    /// The columns and the region of each run.
    #[inline(always)]
    pub fn list<'a>(&'a mut self, runs: RunRow<'a>) -> impl Iterator<Item = (Range<usize>, u32)> {
        let mut continued_after = 0;
        for word in (0..self.last_bits.len()).rev() {
            let continued = runs.on[word] & !runs.starts[word];
            self.last_bits[word] = runs.on[word] & !(continued >> 1 | continued_after << 63);
            continued_after = continued;
        }
        let firsts = bits::list_set(runs.starts, &mut self.firsts);
        let lasts = bits::list_set(&self.last_bits, &mut self.lasts);
        let columns = firsts.iter().zip(lasts).map(|(&first, &last)| first as usize..last as usize + 1);
        columns.zip(runs.regions[1..].iter().copied())
    }
}
