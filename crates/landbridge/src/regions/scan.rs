//! The first pass: a provisional label for each run, and a record of which labels are the same region.

use super::joins::{Joins, Rule};
use crate::cells::bits;
use crate::kernels::{Fresh, Portable, RUN_WINDOW, RunWord, Simd, reserved, with_widest_simd};
use crate::structures::DisjointSets;
use crate::{Cell, Connectivity, InstructionSet, Result, zeroed};

/// Up to this many runs in a word are labelled faster one by one than by vectors.
const FEW_RUNS: u32 = 3;

/// The runs of one row and their labels.
#[derive(Clone)]
pub(super) struct LabelledRow {
    /// A bit for the first cell of each run.
    pub starts: Vec<u64>,
    /// For each word, how many runs start before it; then their total.
    pub earlier: Vec<u32>,
    /// The label of each run, from index 1, and room for a last [`RUN_WINDOW`].
    pub labels: Vec<u32>,
}

impl LabelledRow {
    pub fn new(cols: usize) -> Result<Self> {
        let words = bits::words(cols);
        Ok(Self { starts: zeroed(words)?, earlier: zeroed(words + 1)?, labels: zeroed(cols + 1 + RUN_WINDOW)? })
    }

    /// [`Simd::inherit`], for the runs after the first `labelled`.
    #[inline(always)]
    pub fn inherit(&mut self, simd: impl Simd, labelled: usize, word: RunWord, above: &[u32], fresh: Fresh) {
        let runs = above.first_chunk().expect("labels are padded");
        let out = self.labels[1 + labelled..].first_chunk_mut().expect("labels are padded");
        if word.deciders.count_ones() <= FEW_RUNS {
            Portable.inherit(word, runs, fresh, out);
        } else {
            simd.inherit(word, runs, fresh, out);
        }
    }

    /// Labels the runs that `starts` holds, from the cells that decide them and the links `up`. `fresh_after` gives the
    /// labels for those that inherit none, once so many have been used. Returns that count at the end of the row.
    #[inline(always)]
    pub fn inherit_all<'a>(
        &mut self,
        simd: impl Simd,
        above: &Self,
        [deciders, up]: [&[u64]; 2],
        mut used: u32,
        fresh_after: impl Fn(u32) -> Fresh<'a>,
    ) -> u32 {
        let (mut started, mut labelled) = (0, 0);
        for (w, (&deciders, &up)) in deciders.iter().zip(up).enumerate() {
            self.earlier[w] = started;
            started += self.starts[w].count_ones();
            if deciders != 0 {
                let word = RunWord { deciders, fresh: deciders & !up, starts: above.starts[w] };
                self.inherit(simd, labelled, word, &above.labels[above.earlier[w] as usize..], fresh_after(used));
                used += word.fresh.count_ones();
                labelled += deciders.count_ones() as usize;
            }
        }
        self.earlier[deciders.len()] = started;
        used
    }

    /// The latest run to start at or before a cell, from 1.
    #[inline(always)]
    pub fn run_at(&self, col: usize) -> usize {
        self.earlier[col / 64] as usize + bits::count_through(self.starts[col / 64], col % 64)
    }

    #[inline(always)]
    pub fn label_at(&self, col: usize) -> u32 {
        self.labels[self.run_at(col)]
    }
}

/// A first pass that takes [`Self::ROWS`] rows at a time.
pub(crate) trait RowScan {
    const ROWS: usize;

    /// Labels the rows below the last ones labelled.
    fn advance(&mut self, first_row: usize);

    /// The labels of the latest runs.
    fn run_labels(&self) -> &[u32];

    /// The label of a cell of the latest rows, or 0 if it is in no region.
    fn label_at(&self, cell: Cell) -> u32;

    /// The first label of the region that a label is so far known to be in.
    fn region_of(&mut self, label: u32) -> u32;

    /// Whether a label's region has a cell in the latest rows.
    fn reaches(&mut self, label: u32) -> bool {
        let region = self.region_of(label);
        (0..self.run_labels().len()).any(|run| self.region_of(self.run_labels()[run]) == region)
    }

    /// Writes the cells that start a run and then, for each row, those that lie in one.
    fn keep_bits(&self, kept: &mut [u64]);

    /// The sets of labels, and how many there are.
    fn into_sets(self) -> (DisjointSets, u32);
}

/// Labels consecutive rows. Labels count from 1 in scan order, and 0 is a set of its own.
pub(crate) struct Scan<'a> {
    joins: Joins<'a>,
    instructions: InstructionSet,
    row: LabelledRow,
    above: LabelledRow,
    /// The one cell of each run that decides its label.
    deciders: Vec<u64>,
    /// The upward links that gave no run its label.
    spare_links: Vec<u64>,
    columns: Vec<u32>,
    pub sets: DisjointSets,
    /// How many sets there are, not counting 0.
    pub regions: u32,
}

/// Room for the labels of a scan of this many cells.
pub(crate) fn label_space(cells: usize) -> Result<DisjointSets> {
    Ok(DisjointSets { parent: reserved(cells + 1)? })
}

impl<'a> Scan<'a> {
    pub fn new(
        rule: Rule<'a>,
        connectivity: Connectivity,
        instructions: InstructionSet,
        mut sets: DisjointSets,
    ) -> Result<Self> {
        let joins = Joins::new(rule, connectivity, instructions)?;
        let (words, cols) = (joins.words, rule.shape().cols);
        let row = || LabelledRow::new(cols);
        sets.reset(1)?;
        let (deciders, spare_links) = (zeroed(words)?, zeroed(words)?);
        let columns = zeroed(cols + 64)?;
        Ok(Self { joins, instructions, row: row()?, above: row()?, deciders, spare_links, columns, sets, regions: 0 })
    }

    /// Gives each run the label of the first run above that it joins, or else a fresh one.
    #[inline(always)]
    fn label_runs(&mut self, simd: impl Simd) {
        let words = self.joins.words;
        let (on, left) = (self.joins.row.on.shifts(words), self.joins.row.left.shifts(words));
        let up = self.joins.links[0].shifts(words);
        let (row, above) = (&mut self.row, &self.above);
        let (deciding, spare_links) = (&mut self.deciders[..words], &mut self.spare_links[..words]);
        let mut carry = false;
        for (w, starts) in row.starts[..words].iter_mut().enumerate() {
            *starts = on.at(w) & !left.at(w);
            // Adding a run's start sends a carry along it, up to its first upward link or else its last cell.
            // That leaves exactly one bit in each run, the one that decides its label.
            let passed = left.next(w) & !up.at(w);
            let sum;
            (sum, carry) = passed.carrying_add(*starts, carry);
            deciding[w] = sum & !passed;
            spare_links[w] = up.at(w) & !deciding[w];
        }
        let first_fresh = self.sets.parent.len() as u32;
        let last_label =
            row.inherit_all(simd, above, [deciding, self.joins.links[0].words()], first_fresh - 1, Fresh::After);
        self.sets.parent.extend(first_fresh..last_label + 1);
        self.regions += last_label + 1 - first_fresh;
    }

    /// Unites the runs at the two ends of each link that gave no run its label.
    #[inline(always)]
    fn unite_runs(&mut self) {
        let [_, up_left, up_right] = &self.joins.links;
        let directions = [(&self.spare_links[..], 0), (up_right.words(), 1), (up_left.words(), -1)];
        let mut merges = 0;
        for &(links, shift) in &directions[..self.joins.directions] {
            for &col in bits::list_set(links, &mut self.columns) {
                let col = col as usize;
                let (here, above) = (self.row.label_at(col), self.above.label_at(col.wrapping_add_signed(shift)));
                merges += u32::from(self.sets.unite(here, above));
            }
        }
        self.regions -= merges;
    }

    /// After [`RowScan::keep_bits`], what else it takes to label the row again: its deciders, and its links up.
    pub(super) fn keep_decisions(&self, kept: &mut [u64]) {
        let (deciders, up) = kept.split_at_mut(self.joins.words);
        deciders.copy_from_slice(&self.deciders);
        up.copy_from_slice(self.joins.links[0].words());
    }

    fn unite_across_the_seam(&mut self, row: usize) {
        let last = self.joins.shape.cols - 1;
        let ends = [(last, &self.row, 0), (last, &self.above, 0), (0, &self.above, last)];
        for (joins, (col, other_row, other_col)) in self.joins.across_the_seam(row).into_iter().zip(ends) {
            if joins {
                self.regions -= u32::from(self.sets.unite(self.row.label_at(col), other_row.label_at(other_col)));
            }
        }
    }
}

impl RowScan for Scan<'_> {
    const ROWS: usize = 1;

    fn advance(&mut self, row: usize) {
        std::mem::swap(&mut self.row, &mut self.above);
        with_widest_simd!(self.instructions, simd => {
            self.joins.read(row);
            self.label_runs(simd);
            self.unite_runs();
        });
        if self.joins.shape.wraps {
            self.unite_across_the_seam(row);
        }
    }

    fn run_labels(&self) -> &[u32] {
        &self.row.labels[1..][..self.row.earlier[self.joins.words] as usize]
    }

    fn label_at(&self, Cell { col, .. }: Cell) -> u32 {
        if bits::get(self.joins.row.on.words(), col) { self.row.label_at(col) } else { 0 }
    }

    fn region_of(&mut self, label: u32) -> u32 {
        self.sets.find(label)
    }

    fn keep_bits(&self, kept: &mut [u64]) {
        let (starts, on) = kept.split_at_mut(self.joins.words);
        starts.copy_from_slice(&self.row.starts);
        on.copy_from_slice(self.joins.row.on.words());
    }

    fn into_sets(self) -> (DisjointSets, u32) {
        (self.sets, self.regions)
    }
}
