//! Labelling a whole grid: each thread scans a strip, the seams are stitched, and each thread paints its strip.

use super::joins::Rule;
use super::pairs::PairScan;
use super::scan::{RowScan, Scan};
use super::sizes::{SizeLimit, Sizes};
use super::strip::Strip;
use super::{replay, seams};
use crate::execution::{in_parallel, split_rows};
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
        let mut rows = execution.strips(shape);
        if is_by_pairs {
            let even = |row: usize| row.next_multiple_of(PairScan::ROWS).min(shape.rows);
            rows =
                rows.into_iter().map(|rows| even(rows.start)..even(rows.end)).filter(|rows| !rows.is_empty()).collect();
        }

        let scan = |(rows, out)| match is_by_pairs {
            true => Strip::scan(shape, |sets| PairScan::new(rule, instructions, sets), rows, out, &task),
            false => replay::scan(shape, |sets| Scan::new(rule, connectivity, instructions, sets), rows, &task),
        };
        let strips = in_parallel(split_rows(&rows, &mut labels, shape.cols), scan);
        let mut strips = strips.into_iter().collect::<Result<Vec<_>>>()?;
        let (numberings, count) = seams::stitch(&mut strips)?;

        let jobs = strips.into_iter().zip(numberings).zip(split_rows(&rows, &mut labels, shape.cols));
        let painted = in_parallel(jobs.collect(), |((mut strip, numbering), (_, out))| {
            if !is_by_pairs {
                return replay::paint(strip, numbering, instructions, out, &task);
            }
            strip.number(numbering)?;
            strip.paint(instructions, out, &task)
        });
        painted.into_iter().collect::<Result<()>>()?;
        Ok(Self { labels, count: count as usize, shape })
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
