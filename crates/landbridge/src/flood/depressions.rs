//! The hollows that fill before the water goes on, and what each holds.

use ndarray::Array2;

use super::outlets;
use super::result::{Areas, Flood};
use crate::cells::{Order, bits};
use crate::grid::{BitGrid, Shape};
use crate::kernels::{compare_pairs, with_simd};
use crate::regions::{RegionRuns, Regions, Rule};
use crate::{Cell, Error, Grid, Number, Result, Spacing, Task, try_filled};

/// The connected sets of cells whose level is past their height.
#[derive(Clone, Debug)]
pub struct Depressions {
    /// Each cell's depression, from 1 in the order in which a row-by-row scan meets them, or 0.
    pub labels: Array2<u32>,
    /// The number of depressions.
    pub count: usize,
    tallies: Vec<Tally>,
    order: Order,
    shape: Shape,
    unit_area: f64,
}

/// One depression. The water in it has one level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Depression {
    /// Its number of cells.
    pub cells: usize,
    /// Its area, in the square of the spacing's unit.
    pub area: f64,
    /// What it holds, as area times height.
    pub volume: f64,
    /// The level at which it spills.
    pub level: Number,
    /// Its greatest depth: exact for integers, and an `f64` for floats.
    pub depth: Number,
    /// The first cell of that depth.
    pub deepest: Cell,
}

#[derive(Clone, Copy, Debug)]
struct Tally {
    cells: u32,
    deepest: u32,
    floor: u64,
    level: u64,
    area: f64,
    volume: f64,
}

impl Flood {
    /// Finds and measures the depressions. Takes near-linear time, and 4 bytes a cell.
    ///
    /// # Errors
    /// [`Error::BadSpacing`]; [`Error::OtherHeights`].
    pub fn depressions(&self, heights: &Grid, spacing: &Spacing) -> Result<Depressions> {
        let areas = Areas::new(spacing, self)?;
        let raised = self.raised(heights)?;
        let Regions { labels, count, shape } =
            Regions::find(Rule::Set(&raised), self.options.connectivity, &self.options.execution)?;
        let empty = Tally { cells: 0, deepest: 0, floor: u64::MAX, level: 0, area: 0.0, volume: 0.0 };
        let mut tallies = try_filled(empty, count)?;
        self.for_each_row(heights, "measuring the depressions", |row| {
            let weights = areas.weights(row.row);
            for col in bits::each_set(raised.row(row.row)) {
                let (index, weight) = (row.row * shape.cols + col, weights(col));
                let tally = &mut tallies[labels[index] as usize - 1];
                tally.cells += 1;
                tally.level = tally.level.max(row.levels[col]);
                tally.area += weight;
                tally.volume += self.order.gap(row.heights[col], row.levels[col]) * weight;
                if row.heights[col] < tally.floor {
                    tally.floor = row.heights[col];
                    tally.deepest = index as u32;
                }
            }
            Ok(())
        })?;
        Ok(Depressions { labels: shape.array(labels), count, tallies, order: self.order, shape, unit_area: areas.unit })
    }

    /// The cell over which each depression spills: it lies beside it, and its height is the depression's level.
    /// Depressions that only open voids part are one lake, and share a cell beside that.
    /// Of several, it is the one with the fewest moves over that level to a start or to lower water, and then the first.
    ///
    /// Takes time in proportion to the cells that are level with a depression and joined to it.
    ///
    /// # Errors
    /// [`Error::OtherHeights`] if the depressions are those of another flood.
    pub fn outlets(&self, depressions: &Depressions) -> Result<Vec<Cell>> {
        let shape = self.reached.shape;
        if depressions.labels.dim() != (shape.rows, shape.cols) {
            return Err(Error::OtherHeights);
        }
        outlets::find(self, &depressions.labels, depressions.count)
    }

    /// How many [`depressions`](Self::depressions) there are, with no grid of their numbers.
    ///
    /// # Errors
    /// [`Error::OtherHeights`].
    pub fn count_depressions(&self, heights: &Grid) -> Result<usize> {
        let (raised, options) = (self.raised(heights)?, &self.options);
        Ok(RegionRuns::find(Rule::Set(&raised), options.connectivity, &options.execution, &Task::unnamed())?.count)
    }

    /// Adds all depressions to some totals. The strips of a flood add up to just what the whole does.
    ///
    /// # Errors
    /// Those of [`depressions`](Self::depressions).
    pub fn add_raised(&self, heights: &Grid, spacing: &Spacing, totals: &mut RaisedTotals) -> Result<()> {
        let (areas, raised) = (Areas::new(spacing, self)?, self.raised(heights)?);
        totals.unit = areas.unit;
        self.for_each_row(heights, "measuring the depressions", |row| {
            let (weights, mut area, mut volume) = (areas.weights(row.row), 0.0, 0.0);
            for col in bits::each_set(raised.row(row.row)) {
                area += weights(col);
                volume += self.order.gap(row.heights[col], row.levels[col]) * weights(col);
            }
            totals.cells += bits::count(raised.row(row.row));
            (totals.area, totals.volume) = (totals.area + area, totals.volume + volume);
            Ok(())
        })
    }

    pub(super) fn raised(&self, heights: &Grid) -> Result<BitGrid> {
        let mut raised = BitGrid::new(self.reached.shape)?;
        self.for_each_row(heights, "finding the depressions", |row| {
            let (levels, heights, words) = (row.levels, row.heights, raised.row_mut(row.row));
            with_simd!(self.options.execution.instructions, simd => {
                compare_pairs(simd, levels, heights, (1, u64::MAX), words);
            });
            Ok(())
        })?;
        Ok(raised.and(&self.reached))
    }
}

/// All depressions taken together.
#[derive(Clone, Copy, Debug, Default)]
pub struct RaisedTotals {
    /// How many cells they have.
    pub cells: usize,
    /// These two are in units of [`Areas`].
    area: f64,
    volume: f64,
    unit: f64,
}

impl RaisedTotals {
    /// In the square of the spacing's unit.
    pub fn area(&self) -> f64 {
        self.area * self.unit
    }

    /// As area times height.
    pub fn volume(&self) -> f64 {
        self.volume * self.unit
    }
}

impl Depressions {
    /// Keeps only some, and numbers those from 1.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn keep(&mut self, is_kept: impl Fn(Depression) -> bool) -> Result<()> {
        let (mut numbers, mut count) = (try_filled(0, self.count + 1)?, 0);
        for (number, depression) in numbers[1..].iter_mut().zip(self.iter()) {
            if is_kept(depression) {
                count += 1;
                *number = count;
            }
        }
        let mut new_numbers = numbers[1..].iter();
        self.tallies.retain(|_| new_numbers.next() != Some(&0));
        self.labels.mapv_inplace(|label| numbers[label as usize]);
        self.count = count as usize;
        Ok(())
    }

    /// Each depression, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Depression> {
        self.tallies.iter().map(|tally| Depression {
            cells: tally.cells as usize,
            area: tally.area * self.unit_area,
            volume: tally.volume * self.unit_area,
            level: self.order.number(tally.level),
            depth: self.order.difference(tally.floor, tally.level),
            deepest: self.shape.cell(tally.deepest as usize),
        })
    }
}
