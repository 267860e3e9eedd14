//! How large regions are, and which of them are too small.

use std::ops::Range;

use crate::grid::Shape;
use crate::{Error, Result, Spacing, try_collect, try_copy, zeroed};

/// An area this near the limit, as a share of it, reaches it. A cell's size is seldom stored exactly.
const AREA_TOLERANCE: f64 = 1e-9;
/// How many units of area a whole grid on the globe has.
const UNITS_IN_A_GRID: f64 = (1_u64 << 63) as f64;

/// The least size of a region that is not small.
pub(crate) struct SizeLimit {
    min_cells: usize,
    /// Only where cells differ in area. Elsewhere an area is a number of cells.
    by_area: Option<AreaLimit>,
}

/// Areas are whole numbers of a tiny unit, so that equal regions tie in whatever order their cells are added.
struct AreaLimit {
    min_units: u64,
    cell_units: CellUnits,
}

enum CellUnits {
    ByRow(Vec<u64>),
    /// A run is rounded as a whole. Row 0 is `first_row` of the spacing's grid.
    ByRun {
        spacing: Spacing,
        units_per_area: f64,
        first_row: usize,
    },
}

impl SizeLimit {
    pub fn new(min_cells: usize, min_area: f64, spacing: &Spacing, shape: Shape) -> Result<Self> {
        if min_area.is_nan() || min_area < 0.0 {
            return Err(Error::BadArea { area: min_area });
        }
        if min_area == 0.0 {
            return Ok(Self { min_cells, by_area: None });
        }
        spacing.validate(shape.rows)?;
        let enough = min_area * (1.0 - AREA_TOLERANCE);
        if let Some(cell_area) = spacing.common_area() {
            let cells = (enough / cell_area).ceil() as usize;
            return Ok(Self { min_cells: min_cells.max(cells), by_area: None });
        }
        let row_areas = try_collect((0..shape.rows).map(|row| spacing.area_of(row, 0..shape.cols)))?;
        let unit = row_areas.iter().sum::<f64>() / UNITS_IN_A_GRID;
        // No cell is without area, even on a pole.
        let of_a_cell = |row_area: &f64| ((row_area / shape.cols as f64 / unit).round() as u64).max(1);
        let cell_units = match spacing {
            Spacing::Curved(_) => {
                CellUnits::ByRun { spacing: spacing.clone(), units_per_area: 1.0 / unit, first_row: 0 }
            }
            _ => CellUnits::ByRow(try_collect(row_areas.iter().map(of_a_cell))?),
        };
        let min_units = (enough / unit).ceil() as u64;
        Ok(Self { min_cells, by_area: Some(AreaLimit { min_units, cell_units }) })
    }

    /// Whether sizes are compared by area, and not by cells.
    pub fn is_by_area(&self) -> bool {
        self.by_area.is_some()
    }

    pub fn allows_every_size(&self) -> bool {
        self.min_cells <= 1 && self.by_area.is_none()
    }

    /// The same limit for a grid of only these rows.
    pub fn of_rows(&self, rows: Range<usize>) -> Result<Self> {
        let mut by_area = None;
        if let Some(AreaLimit { min_units, cell_units }) = &self.by_area {
            let cell_units = match *cell_units {
                CellUnits::ByRow(ref units) => CellUnits::ByRow(try_copy(&units[rows])?),
                CellUnits::ByRun { ref spacing, units_per_area, first_row } => {
                    CellUnits::ByRun { spacing: spacing.clone(), units_per_area, first_row: first_row + rows.start }
                }
            };
            by_area = Some(AreaLimit { min_units: *min_units, cell_units });
        }
        Ok(Self { min_cells: self.min_cells, by_area })
    }

    #[inline]
    pub fn is_small(&self, [cells, units]: [u64; 2]) -> bool {
        cells < self.min_cells as u64 || self.by_area.as_ref().is_some_and(|limit| units < limit.min_units)
    }
}

/// The size of each region, by its number.
pub(crate) struct Sizes {
    limit: SizeLimit,
    pub cells: Vec<u32>,
    /// In the limit's units. Empty unless the limit is an area and cells differ in area.
    pub areas: Vec<u64>,
}

impl Sizes {
    /// Sizes of 0 for the numbers from 0 to `count`.
    pub fn new(count: usize, limit: SizeLimit) -> Result<Self> {
        let areas = if limit.by_area.is_some() { zeroed(count + 1)? } else { Vec::new() };
        Ok(Self { limit, cells: zeroed(count + 1)?, areas })
    }

    pub fn clear(&mut self, region: usize) {
        self.cells[region] = 0;
        self.areas.get_mut(region).into_iter().for_each(|area| *area = 0);
    }

    /// Adds a run to a region.
    #[inline(always)]
    pub fn add(&mut self, region: u32, row: usize, cols: Range<usize>) {
        self.cells[region as usize] += cols.len() as u32;
        if let Some(limit) = &self.limit.by_area {
            self.areas[region as usize] += match &limit.cell_units {
                CellUnits::ByRow(units) => cols.len() as u64 * units[row],
                CellUnits::ByRun { spacing, units_per_area, first_row } => {
                    (spacing.area_of(first_row + row, cols) * units_per_area) as i64 as u64
                }
            };
        }
    }

    /// Adds each cell of a row to its region.
    #[inline(always)]
    pub fn add_row(&mut self, row: usize, regions: &[u32]) {
        if let Some(AreaLimit { cell_units: CellUnits::ByRun { .. }, .. }) = self.limit.by_area {
            let mut end = 0;
            for run in regions.chunk_by(|a, b| a == b) {
                end += run.len();
                self.add(run[0], row, end - run.len()..end);
            }
            return;
        }
        for (col, &region) in regions.iter().enumerate() {
            self.add(region, row, col..col + 1);
        }
    }

    /// A region's cells, and its units of area or 0.
    #[inline]
    pub fn of(&self, region: usize) -> [u64; 2] {
        [self.cells[region].into(), self.areas.get(region).copied().unwrap_or(0)]
    }

    #[inline]
    pub fn is_small(&self, region: usize) -> bool {
        self.limit.is_small(self.of(region))
    }

    /// Each region's number once the small ones have become 0, and how many are left.
    pub fn kept_numbers(&self) -> Result<(Vec<u32>, usize)> {
        let mut numbers: Vec<u32> = zeroed(self.cells.len())?;
        let mut count = 0;
        for (region, number) in numbers.iter_mut().enumerate().skip(1) {
            let kept = !self.is_small(region);
            count += usize::from(kept);
            *number = if kept { count as u32 } else { 0 };
        }
        Ok((numbers, count))
    }
}
