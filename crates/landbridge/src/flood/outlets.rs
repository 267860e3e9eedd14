//! Where each depression spills.
//!
//! Not every cell at a lake's level that touches it is a way out: it may be an islet, or lead to a lake that drains
//! into this one. So the search starts where water leaves the level, and the first cell to touch the lake is its outlet.

use ndarray::Array2;

use super::result::Flood;
use crate::cells::{Element, bits};
use crate::grid::BitGrid;
use crate::regions::{Regions, Rule};
use crate::{Cell, Error, Result, Task, each_type, try_collect, try_filled, try_push, try_reserve, zeroed};

const MOST_NEIGHBOURS: usize = 8;
const NOT_FOUND: (u32, u32) = (u32::MAX, u32::MAX);

/// The flats of the filled surface.
struct Flats<'a> {
    flood: &'a Flood,
    /// Each cell's lake, or 0.
    labels: &'a Array2<u32>,
    /// The level of a cell that water reaches.
    rank: &'a dyn Fn(Cell) -> Option<u64>,
}

pub(super) fn find(flood: &Flood, labels: &Array2<u32>, count: usize) -> Result<Vec<Cell>> {
    let _task = Task::begin("finding the outlets", 0);
    let outlets = each_type!(Values, &flood.levels, levels => {
        let rank = |cell: Cell| {
            let level = levels.get((cell.row, cell.col)).filter(|_| flood.reached.get(cell))?;
            Some(flood.order.rank(level.key()))
        };
        match &flood.open_voids {
            None => Flats { flood, labels, rank: &rank }.outlets(count)?,
            Some(voids) => through_voids(Flats { flood, labels, rank: &rank }, voids, count)?,
        }
    });
    if outlets.contains(&NOT_FOUND) {
        return Err(Error::OtherHeights);
    }
    try_collect(outlets.into_iter().map(|(_, index)| flood.reached.shape.cell(index as usize)))
}

/// The outlets where a lake is a connected set of raised cells and open voids. All of it has one level.
fn through_voids(depressions: Flats, voids: &BitGrid, count: usize) -> Result<Vec<(u32, u32)>> {
    let Flats { flood, labels, rank: rank_if_valid } = depressions;
    let (shape, connectivity) = (voids.shape, flood.options.connectivity);
    let task = Task::unnamed();
    let mut pace = task.pace();
    let mut wet = BitGrid::new(shape)?;
    let mut samples: Vec<usize> = zeroed(count)?;
    for (row, labels) in labels.rows().into_iter().enumerate() {
        wet.row_mut(row).copy_from_slice(voids.row(row));
        for (col, &label) in labels.iter().enumerate().filter(|(_, label)| **label != 0) {
            wet.set(Cell::new(row, col), true);
            *samples.get_mut(label as usize - 1).ok_or(Error::OtherHeights)? = shape.index(Cell::new(row, col));
        }
        pace.advance(shape.cols)?;
    }
    let lakes = Regions::find(Rule::Set(&wet), connectivity, &flood.options.execution)?;
    let lake_of_each = try_collect(samples.into_iter().map(|cell| lakes.labels[cell] as usize))?;

    // Water stands in a void at the lowest level of its shore.
    let mut void_levels = try_filled(u64::MAX, lakes.count + 1)?;
    for row in 0..shape.rows {
        for cell in bits::each_set(voids.row(row)).map(|col| Cell::new(row, col)) {
            let level = &mut void_levels[lakes.labels[shape.index(cell)] as usize];
            shape.for_neighbours(cell, connectivity, |_, beside| {
                *level = rank_if_valid(shape.cell(beside)).map_or(*level, |shore| shore.min(*level));
            });
        }
        pace.advance(shape.cols)?;
    }
    let labels = &shape.array(lakes.labels);
    let rank = |cell: Cell| match voids.get(cell) {
        true => Some(void_levels[labels[(cell.row, cell.col)] as usize]),
        false => rank_if_valid(cell),
    };
    let outlets = Flats { flood, labels, rank: &rank }.outlets(lakes.count)?;
    try_collect(lake_of_each.into_iter().map(|lake| outlets.get(lake.wrapping_sub(1)).copied().unwrap_or(NOT_FOUND)))
}

impl Flats<'_> {
    fn outlets(&self, count: usize) -> Result<Vec<(u32, u32)>> {
        self.walk_in(self.exits()?, count)
    }

    /// The cells at which water leaves the flats that hold a depression: starts, and cells beside lower water.
    fn exits(&self) -> Result<Vec<u32>> {
        let shape = self.flood.reached.shape;
        let task = Task::unnamed();
        let mut pace = task.pace();
        let mut seen = BitGrid::new(shape)?;
        let mut exits = Vec::new();
        let mut waiting = Vec::new();
        for (index, &label) in self.labels.iter().enumerate() {
            pace.advance(1)?;
            if label == 0 || seen.get(shape.cell(index)) {
                continue;
            }
            seen.set(shape.cell(index), true);
            try_push(&mut waiting, index as u32)?;
            while let Some(index) = waiting.pop() {
                pace.advance(1)?;
                let cell = shape.cell(index as usize);
                let has_lower_neighbour = self.step_over_flat(cell, &mut seen, &mut waiting, |_| {})?;
                if has_lower_neighbour || self.flood.starts.get(cell) {
                    try_push(&mut exits, index)?;
                }
            }
        }
        Ok(exits)
    }

    /// For each depression, the least number of moves from an exit to a cell beside it, and that cell's index.
    fn walk_in(&self, exits: Vec<u32>, count: usize) -> Result<Vec<(u32, u32)>> {
        let shape = self.flood.reached.shape;
        let task = Task::unnamed();
        let mut pace = task.pace();
        let mut outlets = try_filled(NOT_FOUND, count)?;
        let mut seen = BitGrid::new(shape)?;
        for &exit in &exits {
            seen.set(shape.cell(exit as usize), true);
        }
        let mut front = exits;
        let mut moves = 0;
        while !front.is_empty() {
            for index in std::mem::take(&mut front) {
                pace.advance(1)?;
                self.step_over_flat(shape.cell(index as usize), &mut seen, &mut front, |beside| {
                    // Label 0 wraps round to a place past the last depression.
                    let depression = (self.labels[(beside.row, beside.col)] as usize).wrapping_sub(1);
                    if let Some(outlet) = outlets.get_mut(depression) {
                        *outlet = (moves, index).min(*outlet);
                    }
                })?;
            }
            moves += 1;
        }
        Ok(outlets)
    }

    /// Visits each neighbour at the cell's level and lists the unseen ones. Tells whether another has a lower level.
    fn step_over_flat(
        &self,
        cell: Cell,
        seen: &mut BitGrid,
        waiting: &mut Vec<u32>,
        mut visit: impl FnMut(Cell),
    ) -> Result<bool> {
        let shape = self.flood.reached.shape;
        let level = (self.rank)(cell);
        let mut has_lower_neighbour = false;
        try_reserve(waiting, MOST_NEIGHBOURS)?;
        shape.for_neighbours(cell, self.flood.options.connectivity, |_, index| {
            let beside = shape.cell(index);
            let its_level @ Some(_) = (self.rank)(beside) else { return };
            has_lower_neighbour |= its_level < level;
            if its_level == level {
                visit(beside);
                if !seen.get(beside) {
                    seen.set(beside, true);
                    waiting.push(index as u32);
                }
            }
        });
        Ok(has_lower_neighbour)
    }
}
