//! What it costs to cross each cell.

use crate::cells::bits;
use crate::grid::{BitGrid, Rows, Shape};
use crate::progress::batches;
use crate::{Cell, Error, Grid, InstructionSet, Number, Result, Task, try_collect, try_filled, zeroed};

/// The cost of crossing a cell, for each map unit. A cell with no valid cost blocks, and is never a source.
///
/// # Errors
/// [`spread`](crate::spread) gives [`Error::NegativeCost`] for a cost below zero on a valid cell,
/// [`Error::CostTooLarge`], [`Error::ShapeMismatch`] for a grid of another shape, [`Error::MissingCost`] for a gap in
/// a table, and [`Error::UnusedCosts`] under another metric.
#[derive(Clone, Debug)]
pub enum Costs<'a> {
    /// Another grid of the same shape. A selected cell of a patch that has no cost there takes its least.
    Grid(Grid<'a>),
    /// The grid's own values, perhaps in other units. Where invalid cells are ground, they cost 1.
    Own(Grid<'a>),
    /// A table for the grid's valid values. Each row is the two ends of a range and its cost; no two may overlap.
    /// NaN and infinity block. Where invalid cells are ground, those with no row cost 1.
    Ranges(&'a [(Number, Number, f64)]),
}

/// What it costs to cross each cell.
#[derive(Clone, Debug)]
pub(crate) struct CellCosts {
    /// NaN where a cell blocks.
    pub cells: Vec<f64>,
    /// No cost is outside these.
    pub cheapest: f64,
    pub dearest: f64,
}

impl CellCosts {
    /// With `None`, every cell is open.
    pub fn of_ones(shape: Shape, open: Option<&BitGrid>) -> Result<Self> {
        let mut cells = try_filled(1.0, shape.len())?;
        if let Some(open) = open {
            open.for_each_clear(|index| cells[index] = f64::NAN)?;
        }
        Ok(Self { cells, cheapest: 1.0, dearest: 1.0 })
    }

    /// The costs of the `open` cells. Those that turn out to have none are cleared there.
    /// Cells that are not `valid` need no row in a table, and only `unburned` ones need a cost that makes sense.
    pub fn read(
        grid: &Grid,
        costs: Option<&Costs>,
        valid: &BitGrid,
        unburned: &BitGrid,
        open: &mut BitGrid,
    ) -> Result<Self> {
        let Some(costs) = costs else { return Self::of_ones(open.shape, Some(open)) };
        let shape = grid.shape();
        let mut cells = zeroed(shape.len())?;
        // Each cost is read, and then checked.
        let task = Task::begin("reading the costs", 2 * shape.len() as u64);
        match costs {
            Costs::Ranges(ranges) => look_up(grid, &valid.clone().and(unburned), ranges, &mut cells, &task)?,
            Costs::Grid(values) | Costs::Own(values) => {
                grid.expect_shape("the grid of costs", (values.rows(), values.cols()))?;
                let mut rows = Rows::new(values, InstructionSet::best())?;
                let mut pace = task.pace();
                for row in 0..shape.rows {
                    rows.floats(row, &mut cells[row * shape.cols..][..shape.cols]);
                    pace.advance(shape.cols)?;
                }
                if matches!(costs, Costs::Own(_)) {
                    valid.for_each_clear(|index| cells[index] = 1.0)?;
                }
            }
        }
        open.for_each_clear(|index| cells[index] = f64::NAN)?;
        let (mut cheapest, mut dearest) = (f64::INFINITY, 0.0);
        for batch in batches(shape.len()) {
            task.advance(batch.len() as u64)?;
            for (index, cost) in batch.clone().zip(&mut cells[batch]) {
                if (0.0..f64::INFINITY).contains(cost) {
                    cheapest = if *cost < cheapest { *cost } else { cheapest };
                    dearest = if *cost > dearest { *cost } else { dearest };
                    continue;
                }
                let cell = shape.cell(index);
                if *cost < 0.0 && unburned.get(cell) {
                    return Err(Error::NegativeCost { cell, cost: *cost });
                }
                *cost = f64::NAN;
                open.set(cell, false);
            }
        }
        Ok(Self { cells, cheapest, dearest })
    }

    /// Multiplies each cost by its factor. The cells that have none are cleared in `open`.
    pub fn multiply(&mut self, factors: &Grid, open: &mut BitGrid) -> Result<()> {
        (self.cheapest, self.dearest) = (f64::INFINITY, 0.0);
        factors.for_each_row(|row, factors| {
            for (col, (cost, factor)) in self.cells[row * factors.len()..].iter_mut().zip(factors).enumerate() {
                *cost *= factor;
                if *cost < 0.0 {
                    return Err(Error::NegativeCost { cell: Cell::new(row, col), cost: *cost });
                }
                if cost.is_nan() {
                    open.set(Cell::new(row, col), false);
                }
                (self.cheapest, self.dearest) = (self.cheapest.min(*cost), self.dearest.max(*cost));
            }
            Ok(())
        })
    }

    /// Gives some cells one cost, or with NaN none.
    pub fn fill(&mut self, cells: &BitGrid, cost: f64) -> Result<()> {
        let cols = cells.shape.cols;
        for row in 0..cells.shape.rows {
            for stretch in bits::stretches(cells.row(row)) {
                if cost < 0.0 {
                    return Err(Error::NegativeCost { cell: Cell::new(row, stretch.start), cost });
                }
                self.cells[row * cols..][stretch].fill(cost);
                (self.cheapest, self.dearest) = (self.cheapest.min(cost), self.dearest.max(cost));
            }
        }
        Ok(())
    }
}

/// A cell that is not `needed` may lack a row.
fn look_up(
    grid: &Grid,
    needed: &BitGrid,
    ranges: &[(Number, Number, f64)],
    cells: &mut [f64],
    task: &Task,
) -> Result<()> {
    let value_type = grid.value_type();
    let keyed = |&(low, high, cost): &(Number, Number, f64)| Some((value_type.keys_between(low, high)?, cost));
    let mut sorted = try_collect(ranges.iter().filter_map(keyed))?;
    sorted.sort_unstable_by_key(|(keys, _)| (keys.low, keys.high));
    let cost_of = |key| {
        let &(keys, cost) = sorted[..sorted.partition_point(|(keys, _)| keys.low <= key)].last()?;
        (key <= keys.high).then_some(cost)
    };
    // Land cover has few classes, so nearly every cell finds its own among the latest with the same low byte.
    // Each slot starts with a key that cannot belong in it.
    let mut latest: [(u64, f64); 256] = std::array::from_fn(|slot| (!(slot as u64), 0.0));
    let mut rows = Rows::new(grid, InstructionSet::best())?;
    let mut pace = task.pace();
    let mut keys = zeroed(grid.cols())?;
    for row in 0..grid.rows() {
        rows.keys(row, &mut keys);
        let needed = needed.row(row);
        for (col, (&key, cost)) in keys.iter().zip(&mut cells[row * grid.cols()..]).enumerate() {
            let (known_key, known_cost) = &mut latest[usize::from(key as u8)];
            if *known_key != key {
                match cost_of(key) {
                    Some(found) => (*known_key, *known_cost) = (key, found),
                    None if bits::get(needed, col) => {
                        return Err(Error::MissingCost { cell: Cell::new(row, col), value: value_type.number(key) });
                    }
                    None => {
                        *cost = 1.0;
                        continue;
                    }
                }
            }
            *cost = *known_cost;
        }
        pace.advance(grid.cols())?;
    }
    Ok(())
}
