//! Adding up a region's size, values and extent, one row at a time.

use std::iter::once;
use std::ops::Range;

use crate::cells::KeyRange;
use crate::structures::FloatSum;
use crate::{Cell, Number, RowSizes, Spacing, ValueType};

/// It makes any area on a planet a weight below 1, by which no value can overflow.
const WEIGHT_OF_A_SQUARE_METRE: f64 = 1.0 / (1_u128 << 64) as f64;

/// What one region holds.
#[derive(Clone, Debug, PartialEq)]
pub struct RegionStats {
    /// Its number of cells.
    pub cells: usize,
    /// Its area, in the square of the spacing's unit.
    pub area: f64,
    /// Its least value.
    pub min: Number,
    /// Its greatest value.
    pub max: Number,
    /// The mean of its cells' values, weighted by their areas.
    pub mean: f64,
    /// The top left corner of the box around it.
    pub top_left: Cell,
    /// The bottom right corner of the box around it, inclusive.
    pub bottom_right: Cell,
    /// The length of the cell edges between it and anything else, holes and the grid's border included, but no seam.
    /// On the globe it is measured on the WGS 84 ellipsoid, in metres.
    pub perimeter: f64,
    /// Its first cell in a row-by-row scan.
    pub first: Cell,
}

/// The labels of one row and of those beside it, with its cells' keys and values.
pub(super) struct LabelledRow<'a, Label> {
    pub row: usize,
    pub above: Option<&'a [Label]>,
    pub labels: &'a [Label],
    pub below: Option<&'a [Label]>,
    pub keys: &'a [u64],
    pub floats: &'a [f64],
    pub sizes: RowSizes<'a>,
    /// Whether all cells of the grid have one area.
    pub is_even: bool,
    pub wraps: bool,
}

impl<Label: Copy + Eq> LabelledRow<'_, Label> {
    /// Each stretch of one label, 0 included.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = (Label, Range<usize>)> {
        let mut end = 0;
        self.labels.chunk_by(|a, b| a == b).map(move |run| {
            end += run.len();
            (run[0], end - run.len()..end)
        })
    }

    /// The length of the edges between a run and anything that is not its region.
    #[inline(always)]
    fn perimeter(&self, cols: Range<usize>) -> f64 {
        let goes_round = self.wraps && self.labels[0] == self.labels[self.labels.len() - 1];
        let left = self.sizes.edges(cols.start, once(!(goes_round && cols.start == 0)), 0);
        let right = self.sizes.edges(cols.end - 1, once(!(goes_round && cols.end == self.labels.len())), 1);
        self.open_edges(cols.clone(), self.above, 2) + self.open_edges(cols, self.below, 3) + (left + right)
    }

    /// The part of that which faces one of the rows beside it.
    #[inline(always)]
    fn open_edges(&self, cols: Range<usize>, beside: Option<&[Label]>, direction: usize) -> f64 {
        let (first, label) = (cols.start, self.labels[cols.start]);
        match beside {
            Some(labels) => self.sizes.edges(first, labels[cols].iter().map(|&other| other != label), direction),
            None => self.sizes.edges(first, cols.map(|_| true), direction),
        }
    }
}

/// A region's cells so far.
#[derive(Clone)]
pub(super) struct Tally {
    cells: u64,
    first_col: u32,
    area: f64,
    perimeter: f64,
    keys: KeyRange,
    sum: FloatSum,
    weight: f64,
    least: [u32; 2],
    greatest: [u32; 2],
}

/// A finished [`Tally`], in a form that a file can hold.
pub(super) type Totals = [u64; 9];

impl Tally {
    pub const EMPTY: Self = Self {
        cells: 0,
        first_col: 0,
        area: 0.0,
        perimeter: 0.0,
        keys: KeyRange { low: u64::MAX, high: 0 },
        sum: FloatSum::ZERO,
        weight: 0.0,
        least: [u32::MAX; 2],
        greatest: [0; 2],
    };

    #[inline]
    pub fn add_run<Label: Copy + Eq>(&mut self, row: &LabelledRow<Label>, cols: Range<usize>) {
        if self.cells == 0 {
            self.first_col = cols.start as u32;
        }
        self.cells += cols.len() as u64;
        let area = row.sizes.area_of(cols.clone());
        let (keys, values) = (&row.keys[cols.clone()], &row.floats[cols.clone()]);
        let widened = |keys: KeyRange, key: u64| KeyRange { low: keys.low.min(key), high: keys.high.max(key) };
        if row.is_even {
            // Copies stay in registers.
            let (mut range, mut sum) = (self.keys, self.sum);
            for (&key, &value) in keys.iter().zip(values) {
                range = widened(range, key);
                sum.add(value);
            }
            (self.keys, self.sum) = (range, sum);
            self.weight += cols.len() as f64;
        } else {
            let mut end = 0;
            for equal in keys.chunk_by(|a, b| a == b) {
                let start = end;
                end = start + equal.len();
                let is_whole_run = equal.len() == keys.len();
                let area = if is_whole_run { area } else { row.sizes.area_of(cols.start + start..cols.start + end) };
                self.keys = widened(self.keys, equal[0]);
                self.sum.add(values[start] * (area * WEIGHT_OF_A_SQUARE_METRE));
            }
            self.weight += area * WEIGHT_OF_A_SQUARE_METRE;
        }
        self.least = [self.least[0].min(row.row as u32), self.least[1].min(cols.start as u32)];
        self.greatest = [row.row as u32, self.greatest[1].max(cols.end as u32 - 1)];
        self.area += area;
        self.perimeter += row.perimeter(cols);
    }

    pub fn last_row(&self) -> usize {
        self.greatest[0] as usize
    }

    #[inline]
    pub fn totals(&self) -> Totals {
        let mean = self.sum.divided_by(self.weight);
        [
            self.cells,
            self.area.to_bits(),
            self.perimeter.to_bits(),
            self.keys.low,
            self.keys.high,
            mean.to_bits(),
            bytemuck::cast(self.least),
            bytemuck::cast(self.greatest),
            self.first_col.into(),
        ]
    }
}

impl RegionStats {
    #[inline]
    pub(super) fn of(totals: Totals, value_type: ValueType, spacing: &Spacing) -> Self {
        let [cells, area, perimeter, least_key, greatest_key, mean, least, greatest, first_col] = totals;
        let (min, max) = (value_type.number(least_key), value_type.number(greatest_key));
        let cell = |[row, col]: [u32; 2]| Cell::new(row as usize, col as usize);
        let top_left = cell(bytemuck::cast(least));
        Self {
            cells: cells as usize,
            // Where all cells have one area, a product is more exact than the sum.
            area: spacing.common_area().map_or(f64::from_bits(area), |cell_area| cell_area * cells as f64),
            min,
            max,
            mean: f64::from_bits(mean).max(min.to_f64()).min(max.to_f64()),
            top_left,
            bottom_right: cell(bytemuck::cast(greatest)),
            perimeter: f64::from_bits(perimeter),
            first: Cell::new(top_left.row, first_col as usize),
        }
    }
}
