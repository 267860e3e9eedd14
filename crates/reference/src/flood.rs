//! At what level does water reach each cell? Raise it one height at a time, and flood from the starts again.

use crate::grid::{self, Cell, Connectivity, Grid, cells, map, neighbours};
use crate::value::{Value, compare};

/// The valid cells that are on the border or have an invalid neighbour that is not one of `open_voids`.
pub fn rim<V>(heights: &Grid<Option<V>>, open_voids: &[Cell], connectivity: Connectivity) -> Vec<Cell> {
    let is_valid = |(row, col): Cell| heights[row][col].is_some();
    let is_outside = |cell: Cell| !is_valid(cell) && !open_voids.contains(&cell);
    let is_on_rim = |cell: Cell| {
        is_on_border(heights, cell, connectivity) || neighbours(heights, cell, connectivity).any(is_outside)
    };
    cells(heights).filter(|&cell| is_valid(cell) && is_on_rim(cell)).collect()
}

/// The invalid cells that are not connected to the border by invalid cells.
pub fn inner_voids<V>(heights: &Grid<Option<V>>, connectivity: Connectivity) -> Vec<Cell> {
    let is_void = |(row, col): Cell| heights[row][col].is_none();
    let mut outer = map(heights, |_| false);
    for start in cells(heights).filter(|&cell| is_void(cell) && is_on_border(heights, cell, connectivity)) {
        grid::flood(&mut outer, start, connectivity, |_, next| is_void(next));
    }
    cells(heights).filter(|&(row, col)| is_void((row, col)) && !outer[row][col]).collect()
}

fn is_on_border<T>(grid: &Grid<T>, cell: Cell, connectivity: Connectivity) -> bool {
    let sides = Connectivity::Four.around_if(connectivity.wraps());
    neighbours(grid, cell, sides).count() < 4
}

/// Each cell's level, or `None` where water never comes. With `falling`, heights count from the greatest down.
/// Water passes through `open_voids` at any level, so they get one too.
///
/// Takes O(h n) time for n cells with h different heights.
///
/// ```
/// use landbridge_reference::{Connectivity, flood};
///
/// let heights = vec![vec![Some(0), Some(4), Some(1), None, Some(2)]];
/// let levels = flood::<i128>(&heights, &[(0, 0)], &[], false, Connectivity::Eight);
/// assert_eq!(levels, [[Some(0), Some(4), Some(4), None, None]]);
/// ```
pub fn flood<V: Value>(
    heights: &Grid<Option<V>>,
    starts: &[Cell],
    open_voids: &[Cell],
    falling: bool,
    connectivity: Connectivity,
) -> Grid<Option<V>> {
    let mut stages: Vec<V> = heights.iter().flatten().flatten().copied().collect();
    stages.sort_by(compare);
    stages.dedup();
    if falling {
        stages.reverse();
    }
    let mut levels = map(heights, |_| None);
    for stage in stages {
        let is_open = |(row, col): Cell| match heights[row][col] {
            Some(height) => !is_past(height, stage, falling),
            None => open_voids.contains(&(row, col)),
        };
        let mut reached = map(heights, |_| false);
        for &start in starts.iter().filter(|&&start| is_open(start)) {
            for (row, col) in grid::flood(&mut reached, start, connectivity, |_, next| is_open(next)) {
                levels[row][col].get_or_insert(stage);
            }
        }
    }
    levels
}

/// The outlet of the lake with these cells, raised or void: of the cells beside it and at its level, the one with the fewest
/// moves over that level to a start or to a cell beside lower water, and then the first.
pub fn outlet<V: Value>(
    levels: &Grid<Option<V>>,
    starts: &[Cell],
    lake: &[Cell],
    falling: bool,
    connectivity: Connectivity,
) -> Option<Cell> {
    let level_of = |(row, col): Cell| levels[row][col];
    let level = level_of(lake[0])?;
    let around = |cell: Cell| neighbours(levels, cell, connectivity);
    let is_lower = |cell: Cell| level_of(cell).is_some_and(|other| is_past(level, other, falling));
    let at_level: Vec<Cell> = cells(levels).filter(|&cell| level_of(cell) == Some(level)).collect();

    let mut within: Vec<Cell> = at_level.clone();
    within.retain(|cell| starts.contains(cell) || around(*cell).any(is_lower));
    for _moves in 0..at_level.len() {
        if let Some(&outlet) = within.iter().find(|&&cell| around(cell).any(|next| lake.contains(&next))) {
            return Some(outlet);
        }
        let is_a_move_away = |cell: &Cell| within.contains(cell) || around(*cell).any(|next| within.contains(&next));
        within = at_level.iter().copied().filter(is_a_move_away).collect();
    }
    None
}

fn is_past<V: Value>(height: V, level: V, falling: bool) -> bool {
    if falling { height < level } else { height > level }
}
