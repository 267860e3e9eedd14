//! Measuring regions as their rows go by, with only the unfinished ones in memory.
//!
//! Each has its own place in the spill, by its number. Most are finished soon, and are written there in order. One that
//! lasts longer is set aside, and written by itself when it ends.

use crate::grid::{Rows, Shape};
use crate::label::tally::{LabelledRow, RegionStats, Tally, Totals};
use crate::spill::Store;
use crate::{Error, Execution, Grid, Result, Spacing, Task, ValueType, try_collect, try_push, zeroed};

/// How many regions are read back at a time, and the fewest that are worth writing.
const BATCH: usize = 1 << 13;

pub(super) struct Ledger {
    shape: Shape,
    spacing: Spacing,
    execution: Execution,
    /// Where the first region lies in the spill.
    start: u64,
    /// A row is measured once the one below it is known. These are the numbers above it, in it and below it.
    window: [Vec<u64>; 3],
    keys: Vec<u64>,
    floats: Vec<f64>,
    rows_seen: usize,
    /// How many regions have a place in the spill.
    written: u64,
    /// The regions after those.
    recent: Vec<Tally>,
    /// The written regions that were unfinished, by ascending number.
    lasting_numbers: Vec<u64>,
    lasting: Vec<Tally>,
}

impl Ledger {
    /// Three recent tallies and a lasting one, in lists that may have doubled; their totals; and the rows.
    pub const BYTES_A_COLUMN: usize = 8 * size_of::<Tally>() + 3 * size_of::<Totals>() + 56;

    pub fn new(shape: Shape, spacing: Spacing, execution: Execution, start: u64) -> Result<Self> {
        Ok(Self {
            shape,
            spacing,
            execution,
            start,
            window: [zeroed(shape.cols)?, zeroed(shape.cols)?, zeroed(shape.cols)?],
            keys: zeroed(shape.cols)?,
            floats: zeroed(shape.cols)?,
            rows_seen: 0,
            written: 0,
            recent: Vec::new(),
            lasting_numbers: Vec::new(),
            lasting: Vec::new(),
        })
    }

    /// Takes the next strip, whose `labels` stand for `numbers`.
    pub fn add(&mut self, strip: &Grid, labels: &[u32], numbers: &[u64], store: &mut Store) -> Result<()> {
        self.shape.wraps = strip.wraps();
        let mut reader = Rows::new(strip, self.execution.instructions)?;
        let task = Task::unnamed();
        let mut pace = task.pace();
        for (row, labels) in labels.chunks(self.shape.cols.max(1)).enumerate() {
            self.window.rotate_left(1);
            for (number, &label) in self.window[2].iter_mut().zip(labels) {
                *number = numbers[label as usize];
            }
            if let Some(row) = self.rows_seen.checked_sub(1) {
                self.measure(row)?;
                if self.recent.len() >= self.execution.piece_len(BATCH.max(2 * self.shape.cols)) {
                    self.write(row, store)?;
                }
            }
            reader.keys(row, &mut self.keys);
            reader.floats(row, &mut self.floats);
            self.rows_seen += 1;
            pace.advance(labels.len())?;
        }
        Ok(())
    }

    /// Adds the middle row of the window to its regions.
    fn measure(&mut self, row: usize) -> Result<()> {
        let [above, labels, below] = &self.window;
        let labelled = LabelledRow {
            row,
            above: Some(&above[..]).filter(|_| row > 0),
            labels,
            below: Some(&below[..]).filter(|_| row + 1 < self.shape.rows),
            keys: &self.keys,
            floats: &self.floats,
            sizes: self.spacing.row_sizes(row),
            is_even: self.spacing.common_area().is_some(),
            wraps: self.shape.wraps,
        };
        for (number, cols) in labelled.runs().filter(|&(number, _)| number != 0) {
            let tally = match (number - 1).checked_sub(self.written) {
                Some(place) => {
                    while self.recent.len() <= place as usize {
                        try_push(&mut self.recent, Tally::EMPTY)?;
                    }
                    &mut self.recent[place as usize]
                }
                None => {
                    let place = self.lasting_numbers.binary_search(&number).map_err(|_| Error::OtherRows)?;
                    &mut self.lasting[place]
                }
            };
            tally.add_run(&labelled, cols);
        }
        Ok(())
    }

    /// Writes out all regions, and keeps only those that reach `row`.
    fn write(&mut self, row: usize, store: &mut Store) -> Result<()> {
        let start = self.start;
        let place_of = |number: u64| start + (number - 1) * size_of::<Totals>() as u64;
        let mut kept = 0;
        for place in 0..self.lasting.len() {
            if self.lasting[place].last_row() < row {
                store.write(place_of(self.lasting_numbers[place]), &self.lasting[place].totals())?;
            } else {
                self.lasting.swap(kept, place);
                self.lasting_numbers.swap(kept, place);
                kept += 1;
            }
        }
        self.lasting.truncate(kept);
        self.lasting_numbers.truncate(kept);

        store.write(place_of(self.written + 1), &try_collect(self.recent.iter().map(Tally::totals))?)?;
        for tally in self.recent.drain(..) {
            self.written += 1;
            if tally.last_row() >= row {
                try_push(&mut self.lasting_numbers, self.written)?;
                try_push(&mut self.lasting, tally)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self, mut store: Store, value_type: ValueType) -> Result<StripRegions> {
        if let Some(last_row) = self.rows_seen.checked_sub(1) {
            self.window.rotate_left(1);
            self.measure(last_row)?;
            self.write(last_row + 1, &mut store)?;
        }
        let Self { start, written: count, spacing, execution, .. } = self;
        Ok(StripRegions { store, start, count, batch_len: execution.piece_len(BATCH) as u64, value_type, spacing })
    }
}

/// The regions that were measured in strips.
pub struct StripRegions {
    store: Store,
    start: u64,
    count: u64,
    batch_len: u64,
    value_type: ValueType,
    spacing: Spacing,
}

impl StripRegions {
    /// Reads them back from the spill, in order.
    pub fn read(&mut self) -> impl Iterator<Item = Result<RegionStats>> + Send {
        let mut batch = Vec::new();
        (0..self.count).map(move |region| {
            let place = (region % self.batch_len) as usize;
            if place == 0 {
                let len = (self.count - region).min(self.batch_len) as usize;
                batch = self.store.read(self.start + region * size_of::<Totals>() as u64, len)?;
            }
            let totals = batch.get(place).ok_or(Error::OtherRows)?;
            Ok(RegionStats::of(*totals, self.value_type, &self.spacing))
        })
    }
}
