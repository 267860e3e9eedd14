//! From the merge tree to the level of every cell.
//!
//! A cell's way down to its pit rises no higher than the cell. So its level is its own height or its pit's level,
//! whichever is greater.

use std::hint::select_unpredictable;

use ndarray::{Array2, ArrayView2};

use crate::cells::{Element, Order};
use crate::execution::{in_parallel, split_rows};
use crate::grid::BitGrid;
use crate::kernels::prefetch;
use crate::merge_tree::{Basins, LOOK_AHEAD, Merge, MergeTree, NO_BASIN, Terrain, Turn};
use crate::{Cell, Result, Task, Values, View, each_type, try_extend, zeroed};

pub(super) struct BasinLevels {
    /// The cell that lets the water reach each basin's pit, or [`Turn::NEVER`].
    levels: Vec<Turn>,
    basins: Basins,
    nodes: Vec<u32>,
}

/// Water crosses each saddle of a tree either way: first toward the root, and then back out to the leaves.
pub(super) fn let_water_through(merges: &[Merge], levels: &mut [Turn]) -> Result<()> {
    let task = Task::unnamed();
    let mut cross = |place: usize, coming: usize, is_inward: bool| {
        if let Some(coming) = merges.get(coming) {
            prefetch(levels, coming.ended as usize);
            prefetch(levels, coming.survivor as usize);
        }
        let Merge { saddle, ended, survivor } = merges[place];
        let (from, to) = if is_inward { (ended, survivor) } else { (survivor, ended) };
        levels[to as usize] = levels[to as usize].min(levels[from as usize].max(saddle));
    };
    task.in_batches(merges.len(), |batch| batch.for_each(|place| cross(place, place + LOOK_AHEAD, true)))?;
    task.in_batches(merges.len(), |batch| {
        batch.map(|done| merges.len() - 1 - done).for_each(|place| cross(place, place.wrapping_sub(LOOK_AHEAD), false));
    })
}

impl BasinLevels {
    pub fn of(tree: MergeTree) -> Result<Self> {
        let MergeTree { basins, merges, first_marks: mut levels, nodes, .. } = tree;
        let_water_through(&merges, &mut levels)?;
        Ok(Self { levels, basins, nodes })
    }

    pub fn raise<T: Element>(&self, heights: ArrayView2<T>, terrain: &Terrain, task: &Task) -> Result<Array2<T>> {
        let mut levels = zeroed(heights.len())?;
        self.raise_into(&mut levels, heights, terrain, task, |_, index| self.nodes[index], |level| level)?;
        Ok(terrain.valid.shape.array(levels))
    }

    /// [`Self::raise`] for the terrain's own heights. Levels in `f32` take the place of the nodes.
    pub fn into_levels(mut self, terrain: &Terrain, task: &Task) -> Result<Values> {
        let View::F32(heights) = terrain.grid.view() else {
            return Ok(each_type!(View, terrain.grid.view(), array => self.raise(array, terrain, task)?.into()));
        };
        let mut nodes = std::mem::take(&mut self.nodes);
        self.raise_into(&mut nodes, heights, terrain, task, |&node, _| node, f32::to_bits)?;
        Ok(terrain.valid.shape.array(bytemuck::cast_vec::<u32, f32>(nodes)).into())
    }

    /// `node` is given a cell's slot and its index, and `store` turns a level into a slot.
    fn raise_into<T: Element, Slot: Send>(
        &self,
        slots: &mut [Slot],
        heights: ArrayView2<T>,
        terrain: &Terrain,
        task: &Task,
        node: impl Fn(&Slot, usize) -> u32 + Sync,
        store: impl Fn(T) -> Slot + Sync,
    ) -> Result<()> {
        let (shape, order) = (terrain.valid.shape, terrain.order);
        let [before_all, after_all] = ends::<T>(order);
        let level_of = |&basin: &u32| match basin {
            NO_BASIN => before_all,
            _ if self.levels[basin as usize] == Turn::NEVER => after_all,
            _ => T::from_key(order.key(self.levels[basin as usize].rank)),
        };
        let raised = in_parallel(split_rows(&terrain.execution.strips(shape), slots, shape.cols), |(strip, slots)| {
            let (mut of_nodes, mut lines) = (Vec::new(), slots.chunks_mut(shape.cols));
            for (rows, basins) in self.basins.slabs.iter().filter(|(rows, _)| strip.contains(&rows.start)) {
                of_nodes.clear();
                try_extend(&mut of_nodes, basins.iter().map(level_of))?;
                for (row, slots) in rows.clone().zip(&mut lines) {
                    let heights = heights.row(row);
                    let heights = heights.as_standard_layout();
                    let heights = heights.as_slice().expect("the layout is standard");
                    let level_of = |slot: &Slot, col: usize| of_nodes[node(slot, row * shape.cols + col) as usize];
                    // A comparison with NaN is false, so an invalid cell stays as it is.
                    if order.is_descending {
                        replace_where(slots, heights, level_of, &store, |level, height| level < height);
                    } else {
                        replace_where(slots, heights, level_of, &store, |level, height| level > height);
                    }
                }
                task.advance((rows.len() * shape.cols) as u64)?;
            }
            Ok(())
        });
        raised.into_iter().collect()
    }

    /// The rank of the level of the basin that a cell is in.
    pub fn level_at(&self, cell: Cell, cols: usize) -> u64 {
        self.levels[self.basins.of_node(cell.row, self.nodes[cell.row * cols + cell.col]) as usize].rank
    }

    /// The valid cells that water reaches.
    pub fn keep_reached(&self, mut valid: BitGrid) -> Result<BitGrid> {
        if !self.levels.contains(&Turn::NEVER) {
            return Ok(valid);
        }
        let cols = valid.shape.cols;
        for (rows, basins) in &self.basins.slabs {
            Task::unnamed().advance(0)?;
            for row in rows.clone() {
                for (col, &node) in self.nodes[row * cols..][..cols].iter().enumerate() {
                    if self.levels.get(basins[node as usize] as usize) == Some(&Turn::NEVER) {
                        valid.set(Cell::new(row, col), false);
                    }
                }
            }
        }
        Ok(valid)
    }
}

/// The first and the last value of a type in this order, which for floats are infinite.
fn ends<T: Element>(order: Order) -> [T; 2] {
    let beyond = u64::from(order.value_type.is_float());
    [0_u64.wrapping_sub(beyond), order.last_rank() + beyond].map(|rank| T::from_key(order.key(rank)))
}

#[inline(always)]
fn replace_where<T: Copy, Slot>(
    slots: &mut [Slot],
    heights: &[T],
    level_of: impl Fn(&Slot, usize) -> T,
    store: impl Fn(T) -> Slot,
    covers: impl Fn(T, T) -> bool,
) {
    let heights = &heights[..slots.len()];
    for col in 0..slots.len() {
        let (level, height) = (level_of(&slots[col], col), heights[col]);
        slots[col] = store(select_unpredictable(covers(level, height), level, height));
    }
}
