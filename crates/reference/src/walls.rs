//! What does each cell cost, and which diagonal moves are closed? Ask it of one cell, and of one move, at a time.

use crate::grid::{Cell, Grid};

/// All that decides whether one cell can be crossed.
#[derive(Clone, Copy, Debug)]
pub struct Land {
    /// Whether the map has no value there.
    pub is_nodata: bool,
    /// Whether it is a barrier.
    pub is_barrier: bool,
    /// Whether it is selected, and so belongs to a patch unless something blocks it.
    pub is_habitat: bool,
    /// Whether a burn covers it.
    pub is_burned: bool,
    /// Its cost in the raster or the table, or 1 if there is neither.
    pub cost: Option<f64>,
}

/// What holds for the whole map.
#[derive(Clone, Copy, Debug)]
pub struct LandRules {
    /// Whether every valid cell is selected.
    pub is_all_habitat: bool,
    /// The least cost, if the costs are another raster's.
    pub least_of_cost_raster: Option<f64>,
    /// What burned cells cost. With `None` they block.
    pub burn_cost: Option<f64>,
}

impl Land {
    /// What it costs to cross, or `None` if it blocks.
    pub fn crossing_cost(self, rules: LandRules) -> Option<f64> {
        if self.is_burned {
            return rules.burn_cost;
        }
        if self.is_barrier {
            return None;
        }
        match rules.least_of_cost_raster {
            Some(least) if self.is_habitat => self.cost.or(Some(least)),
            Some(_) => self.cost,
            None if self.is_nodata => rules.is_all_habitat.then_some(1.0),
            None => self.cost,
        }
    }

    /// Whether it is a barrier, or is blocked by a burn.
    pub fn is_solid(self, rules: LandRules) -> bool {
        if self.is_burned { rules.burn_cost.is_none() } else { self.is_barrier }
    }
}

/// The ground on which corners are judged.
#[derive(Clone, Copy)]
pub struct Walls<'a> {
    /// `None` blocks.
    pub costs: &'a Grid<Option<f64>>,
    /// The barriers and the burned cells that block.
    pub solid: &'a Grid<bool>,
    /// Closes every corner between two invalid cells.
    pub no_squeeze: bool,
    /// Whether the first column lies beside the last.
    pub wraps: bool,
}

impl Walls<'_> {
    /// Whether the move between two neighbours that have costs is closed.
    pub fn close(&self, from: Cell, to: Cell) -> bool {
        if from.0 == to.0 || from.1 == to.1 {
            return false;
        }
        let cost = |(row, col): Cell| self.costs[row][col];
        let sides = [(from.0, to.1), (to.0, from.1)];
        let are_invalid = sides.iter().all(|&side| cost(side).is_none());
        if sides.iter().all(|&(row, col)| self.solid[row][col]) || are_invalid && self.no_squeeze {
            return true;
        }
        let dearer = cost(from).unwrap_or(0.0).max(cost(to).unwrap_or(0.0));
        let is_in_the_way = |cell: Cell| cost(cell).is_none_or(|cost| cost > 10.0 * dearer);
        let mut around = self.four_by_four(from, to);
        around.retain(|&cell| are_invalid || cost(cell).is_some());
        let in_the_way = around.iter().filter(|&&cell| is_in_the_way(cell)).count();
        sides.into_iter().all(is_in_the_way) && 2 * in_the_way < around.len()
    }

    /// The cells of the 4 × 4 around the corner of a diagonal move that are on the map.
    fn four_by_four(&self, from: Cell, to: Cell) -> Vec<Cell> {
        let (rows, cols) = (self.costs.len() as isize, self.costs[0].len() as isize);
        let top = from.0.min(to.0) as isize;
        let is_across_the_seam = from.1.abs_diff(to.1) > 1;
        let left = if is_across_the_seam { cols - 1 } else { from.1.min(to.1) as isize };
        let mut cells = Vec::new();
        for row in top - 1..=top + 2 {
            for col in (left - 1..=left + 2).map(|col| if self.wraps { col.rem_euclid(cols) } else { col }) {
                if (0..rows).contains(&row) && (0..cols).contains(&col) {
                    cells.push((row as usize, col as usize));
                }
            }
        }
        cells
    }
}
