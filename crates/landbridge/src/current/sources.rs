//! The sources of a circuit.

use ndarray::Array2;

use crate::circuit::{PLAIN, UNUSED};
use crate::grid::Shape;
use crate::landscape::{Ground, Places, SourceCells, SourceStats};
use crate::{Execution, Number, Result, Spacing, Task, try_collect, try_filled};

use super::sheet::Sheet;

/// Who and where the sources are. It borrows nothing from the grid.
#[derive(Debug)]
pub struct CircuitSources {
    /// How many there are.
    pub count: usize,
    /// For [`Sources::Sites`](crate::Sources::Sites), the source of each site.
    pub site_sources: Vec<u32>,
    /// For [`Sources::NumberedBy`](crate::Sources::NumberedBy), the value of each source.
    pub values: Vec<Number>,
    /// How many cells conduct only because an [`Edit`](crate::Edit) gave them a cost.
    pub opened_cells: usize,
    /// The threads and instructions that later work on them may use.
    pub execution: Execution,
    /// For each source, the one that stands for it in the circuit: itself, unless an earlier one has the same cells.
    pub(super) leaders: Vec<u32>,
    pub(super) places: Places,
    shape: Shape,
    spacing: Spacing,
}

impl CircuitSources {
    pub(super) fn new(sources: SourceCells, opened_cells: usize, sheet: &Sheet) -> Result<Self> {
        let SourceCells { count, places, site_sources, values } = sources;
        let mut leaders = try_collect(1..=count as u32)?;
        places.twins.pairs().iter().for_each(|&[leader, twin]| leaders[twin as usize - 1] = leader);
        let (shape, spacing) = (sheet.ground.shape, sheet.ground.spacing.clone());
        Ok(Self {
            count,
            site_sources,
            values,
            opened_cells,
            execution: sheet.ground.execution,
            leaders,
            places,
            shape,
            spacing,
        })
    }

    /// The size and place of each source, in order.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory) or [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn measure(&self) -> Result<Vec<SourceStats>> {
        self.places.measure(self.shape, self.count, &self.spacing)
    }

    /// The first source that each cell is part of, or 0.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn cells(&self) -> Result<Array2<u32>> {
        Ok(self.shape.array(self.places.to_map(self.shape)?))
    }

    /// The nodes of the whole sheet, with each source as some area.
    pub(super) fn nodes(&self, sheet: &Sheet, area_of: impl Fn(u32) -> u32) -> Result<Vec<u32>> {
        let mut nodes = self.places.to_map(self.shape)?;
        Task::unnamed().in_batches(nodes.len(), |batch| {
            for (node, resistance) in nodes[batch.clone()].iter_mut().zip(&sheet.resistances[batch]) {
                *node = match *node {
                    _ if resistance.is_nan() => UNUSED,
                    0 => PLAIN,
                    source => area_of(source),
                };
            }
        })?;
        Ok(nodes)
    }

    /// Gives the cells of each source the value of its leader.
    pub(super) fn paint(&self, cells: &mut [f64], values: &[f64]) -> Result<()> {
        self.places.for_each(self.shape, |cell, source| {
            cells[self.shape.index(cell)] = values[self.leaders[source as usize - 1] as usize - 1];
            Ok(())
        })
    }

    /// The result, from the currents of the plain cells and of the leading sources.
    pub(super) fn currents(&self, mut cells: Vec<f64>, of_leaders: Vec<f64>, ground: &Ground) -> Result<Currents> {
        self.paint(&mut cells, &of_leaders)?;
        ground.for_each_invalid(|index| cells[index] = f64::NAN)?;
        let sources = try_collect(self.leaders.iter().map(|&leader| of_leaders[leader as usize - 1]))?;
        Ok(Currents { cells: self.shape.array(cells), sources })
    }

    /// For each source, the sum of some values over its cells.
    pub(super) fn sums(&self, cells: &[f64]) -> Result<Vec<f64>> {
        let mut sums = try_filled(0.0, self.count)?;
        self.places.for_each(self.shape, |cell, source| {
            sums[source as usize - 1] += cells[self.shape.index(cell)];
            Ok(())
        })?;
        Ok(sums)
    }
}

/// Numbers some labels from 1 in the order in which they first appear.
pub(super) fn numbered_in_order(labels: &[u32]) -> Result<Vec<u32>> {
    let mut numbers = std::collections::HashMap::new();
    numbers.try_reserve(labels.len()).map_err(|_| crate::kernels::no_room_for::<u64>(labels.len()))?;
    try_collect(labels.iter().map(|label| {
        let next = numbers.len() as u32 + 1;
        *numbers.entry(label).or_insert(next)
    }))
}

/// The current through each cell and each source.
#[derive(Clone, Debug)]
pub struct Currents {
    /// In amperes, with NaN where a cell blocks. All cells of a source have its current.
    pub cells: Array2<f64>,
    /// That of each source, in order.
    pub sources: Vec<f64>,
}
