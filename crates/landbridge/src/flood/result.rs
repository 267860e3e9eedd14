//! The levels, and the grids that follow from them.

use ndarray::Array2;

use super::options::FloodOptions;
use crate::cells::{Order, bits};
use crate::grid::{BitGrid, Rows};
use crate::{Cell, Error, Grid, Number, Result, Spacing, Task, Values, try_collect, try_filled, zeroed};

/// The level of every cell. It borrows nothing, so the methods that need the heights take them again.
#[derive(Clone, Debug)]
pub struct Flood {
    /// The levels, in the heights' type. An invalid cell keeps its value. A valid one that water never reaches holds
    /// the greatest value of the type, or the least when falling; for floats that is infinite.
    pub levels: Values,
    /// How many valid cells are cut off from every start by invalid ones.
    pub unreached: usize,
    pub(super) reached: BitGrid,
    pub(super) starts: BitGrid,
    /// The invalid cells that water passes through, if there are any.
    pub(super) open_voids: Option<BitGrid>,
    pub(super) order: Order,
    /// Its first row in the grid of which it is a strip, and whose spacing it is measured by.
    pub(super) first_row: usize,
    pub(super) options: FloodOptions,
}

/// The ranks of one row.
pub(super) struct FloodRow<'a> {
    pub row: usize,
    pub levels: &'a [u64],
    pub heights: &'a [u64],
    reached: &'a [u64],
}

impl FloodRow<'_> {
    /// The columns of the reached cells.
    pub fn reached(&self) -> impl Iterator<Item = usize> {
        bits::stretches(self.reached).flatten()
    }
}

/// A level that was asked for, which may lie between two values of the cell type.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    /// The last rank that it covers.
    pub last: u64,
    /// The rank from which depths are measured: that one or the next.
    pub rank: u64,
    /// How far it lies beyond the value of `rank`.
    pub excess: f64,
}

/// Cell areas as a unit times a weight for each cell. Where all are equal, sums are then of whole numbers, and exact.
pub(super) struct Areas<'a> {
    pub unit: f64,
    spacing: &'a Spacing,
    first_row: usize,
}

impl<'a> Areas<'a> {
    pub fn new(spacing: &'a Spacing, flood: &Flood) -> Result<Self> {
        spacing.validate(flood.first_row + flood.reached.shape.rows)?;
        Ok(Self { unit: spacing.common_area().unwrap_or(1.0), spacing, first_row: flood.first_row })
    }

    /// The weight of each column of a row.
    pub fn weights(&self, row: usize) -> impl Fn(usize) -> f64 {
        let sizes = self.spacing.row_sizes(self.first_row + row);
        let shared = (!matches!(self.spacing, Spacing::Curved(_))).then(|| sizes.area(0) / self.unit);
        move |col| shared.unwrap_or_else(|| sizes.area(col) / self.unit)
    }
}

impl Flood {
    /// Whether water reaches each cell at some level.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn reached(&self) -> Result<Array2<bool>> {
        self.reached.to_array()
    }

    /// The level of one cell, or `None` if water never reaches it.
    pub fn level(&self, cell: Cell) -> Option<Number> {
        self.levels.view().get(cell.row, cell.col).filter(|_| self.reached.get(cell))
    }

    /// Whether a cell is reached when the water stands at `level`. A cell at that very level is water, so a rising flood
    /// reaches it and a falling one does not.
    pub fn is_reached_at(&self, cell: Cell, level: Number) -> bool {
        let own = Grid::new(self.levels.view()).key(cell).filter(|_| self.reached.get(cell));
        own.zip(self.last_rank_at(level)).is_some_and(|(key, last)| self.order.rank(key) <= last)
    }

    /// The options that it was found with.
    pub fn options(&self) -> &FloodOptions {
        &self.options
    }

    /// Whether the grid has voids through which the water passes.
    pub fn passes_through_voids(&self) -> bool {
        self.open_voids.is_some()
    }

    /// Whether the flood starts at a cell.
    pub fn is_start(&self, cell: Cell) -> bool {
        self.starts.shape.contains(cell) && self.starts.get(cell)
    }

    /// The cells at which it starts, row by row.
    pub fn starts(&self) -> impl Iterator<Item = Cell> {
        let in_row = |row| bits::stretches(self.starts.row(row)).flatten().map(move |col| Cell::new(row, col));
        (0..self.starts.shape.rows).flat_map(in_row)
    }

    /// The depth of the water on each cell when it stands at `level`, or without one at the cell's own level.
    /// A cell that it has not reached holds NaN. Takes linear time.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a level that is not finite; [`Error::OtherHeights`].
    pub fn depths(&self, heights: &Grid, level: Option<Number>) -> Result<Array2<f64>> {
        let shape = self.reached.shape;
        let surface = level.map(|level| self.surface(level)).transpose()?;
        let mut depths = try_filled(f64::NAN, shape.len())?;
        self.for_each_row(heights, "measuring the depths", |row| {
            let depths = &mut depths[row.row * shape.cols..];
            for col in row.reached() {
                depths[col] = match surface {
                    None => self.order.gap(row.heights[col], row.levels[col]),
                    Some(Some(Surface { last, rank, excess })) if row.levels[col] <= last => {
                        (self.order.gap(row.heights[col], rank) + excess).max(0.0)
                    }
                    Some(_) => f64::NAN,
                };
            }
            Ok(())
        })?;
        Ok(shape.array(depths))
    }

    /// For each cell, the first of `levels` at which it is reached, counted from 1, or 0 for none.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a level that is not finite; [`Error::OtherHeights`].
    pub fn first_reached(&self, heights: &Grid, levels: &[Number]) -> Result<Array2<u32>> {
        let shape = self.reached.shape;
        let mut furthest = None;
        let furthest_so_far = try_collect(self.surfaces(levels)?.into_iter().map(|surface| {
            furthest = furthest.max(surface.map(|surface| surface.last));
            furthest
        }))?;
        let mut firsts = zeroed(shape.len())?;
        self.for_each_row(heights, "finding what each level adds", |row| {
            for col in row.reached() {
                let first = furthest_so_far.partition_point(|&rank| rank < Some(row.levels[col]));
                firsts[row.row * shape.cols + col] = if first < levels.len() { first as u32 + 1 } else { 0 };
            }
            Ok(())
        })?;
        Ok(shape.array(firsts))
    }

    /// `None` for a level that comes before every value of the type.
    fn surface(&self, level: Number) -> Result<Option<Surface>> {
        let value = level.to_f64();
        if !value.is_finite() {
            return Err(Error::OutOfRange { what: "a level", range: "a finite number", value });
        }
        let Some((last, rank)) = self.last_rank_at(level).zip(self.order.rank_up_to(level)) else { return Ok(None) };
        let above = value - self.order.number(rank).to_f64();
        let excess = if self.order.is_descending { -above } else { above };
        // Surfaces that cover the same ranks must measure from the same one. Of floats, each covers its own.
        if self.order.value_type.is_float() {
            return Ok(Some(Surface { last, rank, excess }));
        }
        Ok(Some(Surface { last, rank: last, excess: excess + self.order.gap(last, rank) }))
    }

    /// The last rank that is reached at a level, if any is.
    fn last_rank_at(&self, level: Number) -> Option<u64> {
        if !self.options.falling {
            return self.order.rank_up_to(level);
        }
        let backward = Order::new(self.order.value_type, !self.order.is_descending);
        match backward.rank_up_to(level) {
            Some(first_under_water) => self.order.rank(backward.key(first_under_water)).checked_sub(1),
            None => Some(self.order.last_rank()),
        }
    }

    pub(super) fn surfaces(&self, levels: &[Number]) -> Result<Vec<Option<Surface>>> {
        levels.iter().map(|&level| self.surface(level)).collect()
    }

    pub(super) fn for_each_row(
        &self,
        heights: &Grid,
        stage: &'static str,
        mut visit: impl FnMut(&FloodRow) -> Result<()>,
    ) -> Result<()> {
        let shape = self.reached.shape;
        let levels = Grid::new(self.levels.view()).with_seam(shape.wraps);
        let is_like_the_levels = |grid: &Grid| grid.shape() == shape && grid.value_type() == self.order.value_type;
        if !is_like_the_levels(heights) || !is_like_the_levels(&levels) {
            return Err(Error::OtherHeights);
        }
        let task = Task::begin(stage, shape.len() as u64);
        let mut pace = task.pace();
        let mut level_rows = Rows::new(&levels, self.options.execution.instructions)?;
        let mut height_rows = Rows::new(heights, self.options.execution.instructions)?;
        let mut level_ranks = zeroed(shape.cols)?;
        let mut height_ranks: Vec<u64> = zeroed(shape.cols)?;
        for row in 0..shape.rows {
            level_rows.ranks(row, self.order, &mut level_ranks);
            height_rows.ranks(row, self.order, &mut height_ranks);
            // No height of the flood's own is past its level. Those of another grid must not make a depth negative.
            for (height, &level) in height_ranks.iter_mut().zip(&level_ranks) {
                *height = level.min(*height);
            }
            visit(&FloodRow { row, levels: &level_ranks, heights: &height_ranks, reached: self.reached.row(row) })?;
            pace.advance(shape.cols)?;
        }
        Ok(())
    }
}
