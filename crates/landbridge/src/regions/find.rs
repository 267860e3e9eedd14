//! Labelling a whole grid: each thread scans a strip, the seams are stitched, and each thread paints its strip.

use super::joins::Rule;
use super::pairs::PairScan;
use super::parked::Parked;
use super::replay::Replay;
use super::scan::{RowScan, Scan};
use super::seams::scan_and_number;
use super::sizes::{SizeLimit, Sizes};
use crate::execution::split_rows;
use crate::grid::Shape;
use crate::{Connectivity, Execution, Result, Spacing, Task, zeroed};

/// Each cell's region, row by row: numbered from 1 in scan order, and 0 for a cell in none.
#[derive(Clone, Debug)]
pub(crate) struct Regions {
    pub labels: Vec<u32>,
    pub count: usize,
    pub shape: Shape,
}

impl Regions {
    pub fn find(rule: Rule, connectivity: Connectivity, execution: &Execution) -> Result<Self> {
        let shape = rule.shape().checked()?;
        // Each cell is scanned, and then painted.
        let task = Task::begin("labelling", 2 * shape.len() as u64);
        task.advance(0)?;
        let mut labels = zeroed(shape.len())?;
        let instructions = execution.instructions;
        let is_by_pairs =
            connectivity == Connectivity::Eight && matches!(rule, Rule::Valid(_) | Rule::Set(_)) && !shape.wraps;
        let rows = execution.strips(shape);
        let count = if is_by_pairs {
            let even = |row: usize| row.next_multiple_of(PairScan::ROWS).min(shape.rows);
            let rows = rows.into_iter().map(|rows| even(rows.start)..even(rows.end)).filter(|rows| !rows.is_empty());
            scan_and_number(
                split_rows(&Vec::from_iter(rows), &mut labels, shape.cols),
                |(rows, out)| {
                    Parked::scan(shape, |sets| PairScan::new(rule, instructions, sets), rows.clone(), out, &task)
                },
                |(_, out), strip, parked, numbering| {
                    parked.paint(&strip.into_numbers(numbering)?, instructions, out, &task)
                },
            )?
        } else {
            let start = |sets| Scan::new(rule, connectivity, instructions, sets);
            scan_and_number(
                split_rows(&rows, &mut labels, shape.cols),
                |(rows, _)| Replay::scan(shape, start, rows.clone(), &task),
                |(_, out), strip, replay, numbering| replay.paint(strip, numbering, instructions, out, &task),
            )?
        };
        Ok(Self { labels, count, shape })
    }

    /// Turns the regions of fewer than `min_cells` cells or less than `min_area` into 0, and closes the gaps in the numbers.
    pub fn drop_smaller(&mut self, min_cells: usize, min_area: f64, spacing: &Spacing) -> Result<()> {
        let limit = SizeLimit::new(min_cells, min_area, spacing, self.shape)?;
        if limit.allows_every_size() || self.count == 0 {
            return Ok(());
        }
        let task = Task::begin("dropping small regions", 2 * self.labels.len() as u64);
        let numbers;
        (numbers, self.count) = self.sizes(limit, &task)?.kept_numbers()?;
        task.in_batches(self.labels.len(), |cells| {
            for label in &mut self.labels[cells] {
                *label = numbers[*label as usize];
            }
        })
    }

    pub fn sizes(&self, limit: SizeLimit, task: &Task) -> Result<Sizes> {
        let mut sizes = Sizes::new(self.count, limit)?;
        let mut pace = task.pace();
        for (row, labels) in self.labels.chunks(self.shape.cols).enumerate() {
            sizes.add_row(row, labels);
            pace.advance(labels.len())?;
        }
        Ok(sizes)
    }
}
