//! Which voids lie outside the map, and which flats are the sea.

use std::collections::VecDeque;

use crate::cells::bits;
use crate::drain::options::{DrainOptions, Sea};
use crate::grid::{BitGrid, Shape, border};
use crate::spill::{Extent, Tiled};
use crate::{Cell, Connectivity, Result, Selection, Spacing, SpilledGrid, Task, Workspace, try_push, zeroed};

const VOID: u8 = 1;
/// A void that reaches the border.
pub(super) const OUTER: u8 = 2;
/// It has the sea's height, and no search has come by.
const SEA_LEVEL: u8 = 4;
pub(super) const SEA: u8 = 8;

/// What kind each cell is. Plain ground is 0, so it takes no storage.
pub(super) struct Ground {
    shape: Shape,
    kinds: Tiled<u8>,
    sea_cells: usize,
}

impl Ground {
    pub fn of(heights: &SpilledGrid, options: &DrainOptions, workspace: &Workspace) -> Result<Self> {
        let (shape, instructions) = (heights.shape, options.execution.instructions);
        let _task = Task::begin("finding the sea and the voids", 0);
        let mut ground = Self { shape, kinds: Tiled::new(shape, 0, &workspace.share(5))?, sea_cells: 0 };
        heights.for_each_strip(|first_row, strip| {
            let (strip, rows) = (strip.grid(), strip.values.view().dim().0);
            let mut kinds = zeroed::<u8>(rows * shape.cols)?;
            BitGrid::valid(&strip, instructions)?.for_each_clear(|index| kinds[index] = VOID)?;
            if let Some(sea) = options.sea {
                let at_sea_level = strip.only(&Selection::new().value(sea.height));
                BitGrid::valid(&at_sea_level, instructions)?.for_each_set(|index| kinds[index] = SEA_LEVEL)?;
            }
            ground.kinds.write(&[first_row..first_row + rows, 0..shape.cols], &kinds)
        })?;
        let is_on_an_edge = |cell: &Cell| !shape.wraps || cell.row == 0 || cell.row + 1 == shape.rows;
        for start in border(shape).filter(is_on_an_edge) {
            ground.recolour(shape.index(start), VOID, OUTER, |_| Ok(()))?;
        }
        if let Some(sea) = options.sea {
            ground.find_the_sea(sea, &options.spacing, workspace)?;
        }
        Ok(ground)
    }

    /// Gives another kind to `start`, if it is of the `old` one, and to all of that kind that are connected to it.
    fn recolour(&mut self, start: usize, old: u8, new: u8, mut visit: impl FnMut(usize) -> Result<()>) -> Result<()> {
        if self.kinds.get(start) != old {
            return Ok(());
        }
        *self.kinds.get_mut(start) = new;
        let (mut waiting, task) = (VecDeque::from([start as u32]), Task::unnamed());
        let mut pace = task.pace();
        while let Some(index) = waiting.pop_front().map(|index| index as usize) {
            for (direction, _) in self.kinds.around(index).into_iter().enumerate().filter(|&(_, kind)| kind == old) {
                let next = self.shape.step(index, direction);
                *self.kinds.get_mut(next) = new;
                waiting.push_back(next as u32);
            }
            visit(index).and(pace.advance(1))?;
        }
        self.kinds.pages.check()
    }

    fn find_the_sea(&mut self, sea: Sea, spacing: &Spacing, workspace: &Workspace) -> Result<()> {
        let shape = self.shape;
        for rows in workspace.strips(shape) {
            let (mut starts, around) = (Vec::new(), rows.start.saturating_sub(1)..shape.rows.min(rows.end + 1));
            let extent = [around.clone(), 0..shape.cols];
            let kinds = self.kinds.read(&extent)?;
            let rim = self.inside(&extent, shape.wraps)?.rim(Connectivity::Eight)?;
            for row in rows {
                let own = row - around.start;
                for col in bits::each_set(rim.row(own)).filter(|col| kinds[own * shape.cols + col] == SEA_LEVEL) {
                    try_push(&mut starts, shape.index(Cell::new(row, col)))?;
                }
            }
            for start in starts {
                let (mut cells, mut area) = (0, 0.0);
                self.recolour(start, SEA_LEVEL, SEA, |index| {
                    cells += 1;
                    area += if area > 2.0 * sea.least_area { 0.0 } else { spacing.cell_area(shape.cell(index)) };
                    Ok(())
                })?;
                if area > sea.least_area {
                    self.sea_cells += cells;
                } else if cells > 0 {
                    self.recolour(start, SEA, 0, |_| Ok(()))?;
                }
            }
        }
        Ok(())
    }

    pub fn kinds(&mut self, extent: &Extent) -> Result<Vec<u8>> {
        self.kinds.read(extent)
    }

    /// The valid cells and the inner voids of an extent.
    pub fn inside(&mut self, extent @ [rows, cols]: &Extent, wraps: bool) -> Result<BitGrid> {
        let shape = Shape { wraps, ..Shape::new(rows.len(), cols.len()) };
        let mut inside = BitGrid::full(shape)?;
        for (row, kinds) in
            self.kinds.read(extent)?.chunks(shape.cols).enumerate().filter(|(_, kinds)| kinds.contains(&OUTER))
        {
            for (col, _) in kinds.iter().enumerate().filter(|&(_, &kind)| kind == OUTER) {
                inside.set(Cell::new(row, col), false);
            }
        }
        Ok(inside)
    }

    pub fn into_sea_cells(self) -> usize {
        self.sea_cells
    }
}
