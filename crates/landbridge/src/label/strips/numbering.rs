//! The second pass: the final number of every cell.

use super::frontier::{DROPPED, Frontier, NOWHERE, Step};
use super::ledger::{Ledger, StripRegions};
use crate::execution::{in_parallel, split_rows};
use crate::regions::Regions;
use crate::spill::Store;
use crate::{Error, Grid, Result, Spacing, ValueType, Values, View, try_push, zeroed};

/// A list in the spill, with an entry for each region of a frontier.
#[derive(Clone, Copy)]
pub(super) struct Stored {
    pub start: u64,
    pub len: usize,
}

/// The second pass, which follows a [`StripSurvey`](crate::StripSurvey). Its labels equal [`label`](crate::label)'s.
pub struct StripLabels {
    frontier: Frontier,
    store: Store,
    /// Those of the frontier under each strip that is still to come.
    leaders: std::iter::Skip<std::vec::IntoIter<Stored>>,
    count: u64,
    is_wide: bool,
    /// The number of each region of the frontier.
    open_numbers: Vec<u64>,
    latest_number: u64,
    ledger: Option<Ledger>,
}

impl StripLabels {
    /// The most that [`Self::measure`] adds to the memory for each column.
    pub const MEASURING_BYTES_A_COLUMN: usize = Ledger::BYTES_A_COLUMN;

    /// `leaders` has those of the frontier above each strip.
    pub(super) fn new(frontier: Frontier, store: Store, leaders: Vec<Stored>, count: u64) -> Self {
        let leaders = leaders.into_iter().skip(1);
        let is_wide = count > u32::MAX.into();
        Self { frontier, store, leaders, count, is_wide, open_numbers: Vec::new(), latest_number: 0, ledger: None }
    }

    /// The number of regions.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The type of the labels: `u32`, unless the count needs `u64` or [`Self::widen`] asked for it.
    pub fn label_type(&self) -> ValueType {
        if self.is_wide { ValueType::U64 } else { ValueType::U32 }
    }

    /// Makes the labels `u64`, whatever the count.
    pub fn widen(&mut self) {
        self.is_wide = true;
    }

    /// Has the pass measure the regions too, for [`Self::finish`]. That takes 72 bytes of spill for each region.
    ///
    /// # Errors
    /// [`Error::BadSpacing`]; [`Error::OtherRows`] once rows have been given.
    pub fn measure(&mut self, spacing: &Spacing) -> Result<()> {
        if self.frontier.next_row > 0 {
            return Err(Error::OtherRows);
        }
        spacing.validate(self.frontier.shape.rows)?;
        let execution = self.frontier.options.execution;
        self.ledger = Some(Ledger::new(self.frontier.shape, spacing.clone(), execution, self.store.end)?);
        Ok(())
    }

    /// Takes the next rows, in the same portions as the first pass did, and hands their labels to `take` strip by strip.
    ///
    /// # Errors
    /// Those of `take`; [`Error::OtherRows`] if the rows are seen to have changed; [`Error::Spill`].
    pub fn add<E: From<Error>>(
        &mut self,
        rows: &Grid,
        mut take: impl FnMut(View) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        for strip in self.frontier.strips_of(rows)? {
            let strip = rows.of_rows(strip);
            let step = self.frontier.advance(&strip)?;
            let numbers = self.number(&step)?;
            if let Some(ledger) = &mut self.ledger {
                ledger.add(&strip, &step.regions.labels, &numbers, &mut self.store)?;
            }
            take(self.paint(step.regions, &numbers)?.view())?;
        }
        Ok(())
    }

    /// Ends the pass. If it was to [`measure`](Self::measure), it gives the regions.
    ///
    /// # Errors
    /// [`Error::OtherRows`] unless the rows were those of the first pass; [`Error::Spill`].
    pub fn finish(mut self) -> Result<Option<StripRegions>> {
        self.frontier.expect_end()?;
        if self.latest_number != self.count {
            return Err(Error::OtherRows);
        }
        let measured = self.ledger.take().zip(self.frontier.value_type);
        measured.map(|(ledger, value_type)| ledger.finish(self.store, value_type)).transpose()
    }

    /// The final number for each of a strip's labels.
    fn number(&mut self, step: &Step) -> Result<Vec<u64>> {
        let leaders: Vec<u32> = match self.leaders.next() {
            Some(Stored { start, len }) => self.store.read(start, len)?,
            None => Vec::new(),
        };
        if leaders.len() != step.new_len {
            return Err(Error::OtherRows);
        }
        let old_numbers = std::mem::take(&mut self.open_numbers);
        for (node, &number) in old_numbers.iter().enumerate() {
            if step.places[node] != NOWHERE {
                try_push(&mut self.open_numbers, number)?;
            }
        }

        let mut latest = self.latest_number;
        let mut fresh_if = |is_kept: bool| {
            latest += u64::from(is_kept);
            latest * u64::from(is_kept)
        };
        let mut numbers = zeroed(step.regions.count + 1)?;
        let mut pieces = (step.old_len..).zip(&step.pieces).peekable();
        for (label, number) in numbers.iter_mut().enumerate().skip(1) {
            *number = match pieces.next_if(|&(_, &piece)| piece as usize == label) {
                Some((node, _)) if step.roots[node] as usize != node => old_numbers[step.roots[node] as usize],
                Some((node, _)) if step.places[node] != NOWHERE => {
                    let number = match leaders[step.places[node] as usize] {
                        DROPPED => 0,
                        leader if leader == step.places[node] => fresh_if(true),
                        leader => self.open_numbers[leader as usize],
                    };
                    try_push(&mut self.open_numbers, number)?;
                    number
                }
                _ => fresh_if(step.keeps(label)),
            };
        }
        self.latest_number = latest;
        if latest > self.count { Err(Error::OtherRows) } else { Ok(numbers) }
    }

    fn paint(&self, Regions { mut labels, shape, .. }: Regions, numbers: &[u64]) -> Result<Values> {
        let parts = self.frontier.options.execution.strips(shape);
        if !self.is_wide {
            in_parallel(split_rows(&parts, &mut labels, shape.cols), |(_, labels)| {
                for label in labels {
                    *label = numbers[*label as usize] as u32;
                }
            });
            return Ok(shape.array(labels).into());
        }
        let mut wide: Vec<u64> = zeroed(shape.len())?;
        in_parallel(split_rows(&parts, &mut wide, shape.cols), |(rows, wide)| {
            for (number, &label) in wide.iter_mut().zip(&labels[rows.start * shape.cols..]) {
                *number = numbers[label as usize];
            }
        });
        Ok(shape.array(wide).into())
    }
}
