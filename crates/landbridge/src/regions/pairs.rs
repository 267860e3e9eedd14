//! The first pass over a mask with 8 neighbours, two rows at a time.
//!
//! In two rows, any cells of the same or of adjacent columns touch. So the runs are those of both rows laid over each
//! other, and there are fewer of them. A run is taken to go on for one cell past its end, so that each diagonal link can
//! be had as one straight up:
//!
//! ```text
//! the lower row of the pair above    x . . . x . . .
//! the upper row                      . x . x . . . .
//! the lower row                      x . . . . . x .
//!
//! runs                               a a . b . . c .
//! links                              . ^ . . ^ . . .
//! ```

use super::joins::{Padded, Rule};
use super::scan::{LabelledRow, RowScan};
use crate::cells::bits;
use crate::grid::{BitGrid, Rows};
use crate::kernels::{Fresh, RunWord, Simd, with_widest_simd};
use crate::structures::DisjointSets;
use crate::{Cell, InstructionSet, Result, zeroed};

enum Source<'a> {
    Grid(Box<Rows<'a>>),
    Set(&'a BitGrid),
}

pub(crate) struct PairScan<'a> {
    source: Source<'a>,
    rows: usize,
    /// Those of a row. The rows here have one more, for the cell past the end of the last run.
    words: usize,
    instructions: InstructionSet,
    upper: Padded,
    lower: Padded,
    lower_above: Padded,
    /// The cells at which the latest run to start touches the latest to start in the pair above.
    contacts: Padded,
    starts: Padded,
    /// The cells at which a run starts in this pair or in the one above.
    cuts: Padded,
    pair: LabelledRow,
    above: LabelledRow,
    /// The links that gave no run its label, and the ends of the runs that lie wholly in the lower row.
    spare_links: Vec<u64>,
    low_runs: Vec<u64>,
    columns: Vec<u32>,
    sets: DisjointSets,
    regions: u32,
}

/// Adding a bit to a stretch of set bits clears it, and sets the bit after it. This does so from word to word.
#[derive(Default)]
struct Ripple(bool);

impl Ripple {
    /// For each of `starts`, the first cell from it on that is not `passed`.
    #[inline(always)]
    fn stops(&mut self, starts: u64, passed: u64) -> u64 {
        let (sum, carry) = passed.carrying_add(starts, self.0);
        self.0 = carry;
        sum & !passed
    }
}

impl<'a> PairScan<'a> {
    /// The rule must be one under which all neighbours join, on a grid with no seam.
    pub fn new(rule: Rule<'a>, instructions: InstructionSet, mut sets: DisjointSets) -> Result<Self> {
        let source = match rule {
            Rule::Valid(grid) | Rule::Differences(grid, _) => Source::Grid(Box::new(Rows::new(grid, instructions)?)),
            Rule::Set(cells) | Rule::Walled(cells, _) => Source::Set(cells),
        };
        let shape = rule.shape();
        let words = bits::words(shape.cols);
        let (empty, row) = (|| Padded::new(words + 1), || LabelledRow::new(shape.cols + 64));
        sets.reset(1)?;
        Ok(Self {
            source,
            rows: shape.rows,
            words,
            instructions,
            upper: empty()?,
            lower: empty()?,
            lower_above: empty()?,
            contacts: empty()?,
            starts: empty()?,
            cuts: empty()?,
            pair: row()?,
            above: row()?,
            spare_links: zeroed(words + 1)?,
            low_runs: zeroed(words + 1)?,
            columns: zeroed(shape.cols + 128)?,
            sets,
            regions: 0,
        })
    }

    #[inline(always)]
    fn read(&mut self, first_row: usize) {
        std::mem::swap(&mut self.lower, &mut self.lower_above);
        for (row, bits) in (first_row..).zip([&mut self.upper, &mut self.lower]) {
            let bits = &mut bits.words_mut()[..self.words];
            match &mut self.source {
                _ if row == self.rows => bits.fill(0),
                Source::Grid(rows) => rows.valid(row, bits),
                Source::Set(cells) => bits.copy_from_slice(cells.row(row)),
            }
        }
        let words = self.words + 1;
        let (upper, lower, above) =
            (self.upper.shifts(words), self.lower.shifts(words), self.lower_above.shifts(words));
        self.contacts.fill_with(
            words,
            #[inline(always)]
            |w| upper.at(w) & (above.at(w) | above.previous(w)) | above.at(w) & upper.previous(w),
        );
        self.starts.fill_with(
            words,
            #[inline(always)]
            |w| (upper.at(w) | lower.at(w)) & !(upper.previous(w) | lower.previous(w)),
        );
        let (starts, starts_above) = (self.starts.shifts(words), &self.above.starts[..words]);
        self.cuts.fill_with(
            words,
            #[inline(always)]
            |w| starts.at(w) | starts_above[w],
        );
    }

    /// Gives each run the label of the first run above that it touches, or else a fresh one if it has an upper cell.
    #[inline(always)]
    fn label_runs(&mut self, simd: impl Simd) {
        let words = self.words + 1;
        let (upper, lower) = (self.upper.shifts(words), self.lower.shifts(words));
        let (contacts, cuts) = (self.contacts.shifts(words), self.cuts.shifts(words));
        let (pair, above) = (&mut self.pair, &self.above);
        pair.starts.copy_from_slice(self.starts.words());
        let first_fresh = self.sets.parent.len() as u32;
        let mut last_label = first_fresh - 1;
        let (mut started, mut labelled) = (0, 0);
        let [mut to_a_contact, mut to_a_decider, mut to_an_upper_cell] = <[Ripple; 3]>::default();
        for w in 0..words {
            let (starts, on) = (pair.starts[w], upper.at(w) | lower.at(w));
            pair.earlier[w] = started;
            started += starts.count_ones();

            // From one cut to the next, all contacts are between the same two runs, so only the first is a link.
            let links = to_a_contact.stops(cuts.at(w), !contacts.at(w) & !cuts.next(w)) & contacts.at(w);
            let deciders = to_a_decider.stops(starts, on & !links);
            self.low_runs[w] = to_an_upper_cell.stops(starts, on & !upper.at(w)) & !on;
            self.spare_links[w] = links & !deciders;
            if deciders != 0 {
                let word = RunWord { deciders, fresh: deciders & !links & !self.low_runs[w], starts: above.starts[w] };
                pair.inherit(
                    simd,
                    labelled,
                    word,
                    &above.labels[above.earlier[w] as usize..],
                    Fresh::After(last_label),
                );
                last_label += word.fresh.count_ones();
                labelled += deciders.count_ones() as usize;
            }
        }
        pair.earlier[words] = started;
        // A scan meets these runs after all the others.
        for &col in bits::list_set(&self.low_runs, &mut self.columns) {
            last_label += 1;
            let run = pair.run_at(col as usize);
            pair.labels[run] = last_label;
        }
        self.sets.parent.extend(first_fresh..last_label + 1);
        self.regions += last_label + 1 - first_fresh;
    }

    #[inline(always)]
    fn unite_runs(&mut self) {
        let mut merges = 0;
        for &col in bits::list_set(&self.spare_links, &mut self.columns) {
            merges += u32::from(self.sets.unite(self.pair.label_at(col as usize), self.above.label_at(col as usize)));
        }
        self.regions -= merges;
    }
}

impl RowScan for PairScan<'_> {
    const ROWS: usize = 2;

    fn advance(&mut self, first_row: usize) {
        std::mem::swap(&mut self.pair, &mut self.above);
        with_widest_simd!(self.instructions, simd => {
            self.read(first_row);
            self.label_runs(simd);
            self.unite_runs();
        });
    }

    fn run_labels(&self) -> &[u32] {
        &self.pair.labels[1..][..self.pair.earlier[self.words + 1] as usize]
    }

    fn label_at(&self, Cell { row, col }: Cell) -> u32 {
        let cells = if row.is_multiple_of(Self::ROWS) { &self.upper } else { &self.lower };
        if bits::get(cells.words(), col) { self.pair.label_at(col) } else { 0 }
    }

    fn region_of(&mut self, label: u32) -> u32 {
        self.sets.find(label)
    }

    fn keep_bits(&self, kept: &mut [u64]) {
        for (kept, bits) in kept.chunks_exact_mut(self.words).zip([&self.starts, &self.upper, &self.lower]) {
            kept.copy_from_slice(&bits.words()[..self.words]);
        }
    }

    fn into_sets(self) -> (DisjointSets, u32) {
        (self.sets, self.regions)
    }
}
