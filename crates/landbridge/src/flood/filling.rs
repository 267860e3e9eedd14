//! The filled surface that `drain` works on, in which voids have a level too and deep depressions may stay.

use super::levels::BasinLevels;
use super::voids::inner_voids;
use crate::cells::{Element, Order, bits};
use crate::grid::{BitGrid, Rows};
use crate::merge_tree::{Extra, MergeTree, Terrain, Turn};
use crate::{
    Cell, Connectivity, Execution, Grid, Result, Task, Values, each_type, try_collect, try_copy, try_filled, try_push,
    zeroed,
};

pub(crate) struct Filled {
    /// They mean nothing but for the cells `inside`.
    pub levels: Values,
    /// The valid cells and the inner voids.
    pub inside: BitGrid,
    pub voids: Option<BitGrid>,
    pub rim: BitGrid,
    /// The lowest cell of each depression that stays, row by row.
    pub sinks: Vec<Cell>,
}

pub(crate) fn fill(heights: &Grid, keep_depth: Option<f64>, execution: Execution) -> Result<Filled> {
    let shape = heights.checked_shape()?;
    let task = Task::begin("finding the depressions", 3 * shape.len() as u64);
    let mut terrain = Terrain::new(heights, false, Connectivity::Eight, execution)?;
    if !terrain.valid.is_full() {
        let inner = inner_voids(&terrain)?;
        terrain = terrain.opening(inner);
    }
    let rim = terrain.valid.rim(Connectivity::Eight)?;
    let mut tree = MergeTree::build(&terrain, &rim, Extra::CellBasins, &task)?;
    let mut sinks = Vec::new();
    if let Some(depth) = keep_depth {
        for floor in deep_floors(&tree, floors(&tree, &terrain)?, terrain.order, depth)? {
            let sink = shape.cell(floor.cell as usize);
            let basin = tree.basin_at(sink, shape.cols);
            tree.first_marks[basin as usize] = floor;
            try_push(&mut sinks, sink)?;
        }
        sinks.sort_unstable_by_key(|&sink| shape.index(sink));
    }
    let levels = levels_with_voids(tree, &terrain, &task)?;
    Ok(Filled { levels, inside: terrain.valid, voids: terrain.open_voids, rim, sinks })
}

pub(super) fn levels_with_voids(tree: MergeTree, terrain: &Terrain, task: &Task) -> Result<Values> {
    let (of_basins, shape) = (BasinLevels::of(tree)?, terrain.valid.shape);
    Ok(each_type!(View, terrain.grid.view(), array => {
        let mut levels = of_basins.raise(array, terrain, task)?;
        let mut put_a_level = |index: usize| {
            let cell = shape.cell(index);
            levels[(cell.row, cell.col)] = Element::from_key(terrain.order.key(of_basins.level_at(cell, shape.cols)));
        };
        terrain.open_voids.iter().try_for_each(|voids| voids.for_each_set(&mut put_a_level))?;
        levels.into()
    }))
}

/// The lowest valid cell of each basin: its pit, unless that is a void.
fn floors(tree: &MergeTree, terrain: &Terrain) -> Result<Vec<Turn>> {
    if terrain.open_voids.is_none() {
        return try_copy(&tree.basins.pits);
    }
    let (shape, mut floors) = (terrain.valid.shape, try_filled(Turn::NEVER, tree.basins.pits.len())?);
    let (mut rows, mut keys) = (Rows::new(terrain.grid, terrain.execution.instructions)?, zeroed(shape.cols)?);
    for row in 0..shape.rows {
        Task::unnamed().advance(0)?;
        let valid = rows.keys(row, &mut keys);
        for cell in bits::each_set(valid).map(|col| Cell::new(row, col)) {
            let floor = &mut floors[tree.basin_at(cell, shape.cols) as usize];
            *floor = Turn { rank: terrain.order.rank(keys[cell.col]), cell: shape.index(cell) as u32 }.min(*floor);
        }
    }
    Ok(floors)
}

/// The floors of the depressions that would be deeper than `depth` when they spill.
///
/// As water rises, a group of basins spills once it reaches the rim, a group that has spilled, or a group with a lower floor.
fn deep_floors(tree: &MergeTree, floors: Vec<Turn>, order: Order, depth: f64) -> Result<Vec<Turn>> {
    // For each group its floor, which is `NEVER` once it has been judged, and the cell by which its water leaves.
    let mut groups = try_collect(floors.into_iter().zip(tree.first_marks.iter().copied()))?;
    let mut deep = Vec::new();
    // Tells whether it stays a sink.
    let mut spill = |floor: Turn, level: Turn| {
        let is_deep = floor < level && level != Turn::NEVER && order.gap(floor.rank, level.rank) > depth;
        if is_deep { try_push(&mut deep, floor).map(|()| true) } else { Ok(false) }
    };
    for merge in &tree.merges {
        let (mut one, mut other) = (groups[merge.ended as usize], groups[merge.survivor as usize]);
        let mut way_out = one.1.min(other.1);
        if one.0 < other.0 {
            std::mem::swap(&mut one, &mut other);
        }
        // The higher floor spills first, and as a sink it is a way out for the lower.
        if spill(one.0, one.1.min(merge.saddle))? {
            way_out = way_out.min(merge.saddle);
        }
        let has_spilled = way_out <= merge.saddle;
        if has_spilled {
            spill(other.0, other.1.min(merge.saddle))?;
        }
        groups[merge.survivor as usize] = (if has_spilled { Turn::NEVER } else { other.0 }, way_out);
        groups[merge.ended as usize].0 = Turn::NEVER;
    }
    groups.into_iter().try_for_each(|(floor, way_out)| spill(floor, way_out).map(drop))?;
    Ok(deep)
}
