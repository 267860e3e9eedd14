//! The tree itself: which group ends at which saddle, and which goes on.

use super::basins::Basins;
use super::pointers::void_node;
use super::slab::{Saddle, Scanner, Slab, keep_saddles};
use super::terrain::{Extra, Terrain, Turn};
use crate::cells::bits;
use crate::execution::{in_parallel, split_rows};
use crate::grid::BitGrid;
use crate::kernels::{prefetch, reserved};
use crate::structures::{DisjointSets, sorted_from_parts};
use crate::{Cell, Execution, Result, Task, try_collect, try_extend, try_filled, zeroed};

/// How many saddles ahead of its turn a basin is fetched.
pub(crate) const LOOK_AHEAD: usize = 24;

/// A group is known by its first basin, and of the groups that meet, the one that started first survives.
#[derive(Clone, Copy)]
pub(crate) struct Merge {
    pub saddle: Turn,
    pub ended: u32,
    pub survivor: u32,
}

pub(crate) struct MergeTree {
    pub basins: Basins,
    /// In the order of their saddles, so a group has taken in all others before it ends itself.
    pub merges: Vec<Merge>,
    /// Each basin's first marked cell, or [`Turn::NEVER`].
    pub first_marks: Vec<Turn>,
    /// With [`Extra::LastRanks`], a rank for each basin. The greatest among connected basins is their last cell's.
    pub last_ranks: Vec<u64>,
    /// With [`Extra::CellBasins`], each cell's node in its slab.
    pub nodes: Vec<u32>,
}

impl MergeTree {
    /// The marked cells must be valid. It counts two steps of the task for each cell.
    pub fn build(terrain: &Terrain, marks: &BitGrid, extra: Extra, task: &Task) -> Result<Self> {
        let shape = terrain.valid.shape;
        let kept_of_a_row = if extra == Extra::CellBasins { shape.cols } else { 0 };
        let mut nodes = zeroed(shape.rows * kept_of_a_row)?;
        let strips = split_rows(&terrain.execution.strips(shape), &mut nodes, kept_of_a_row);
        let scanned = in_parallel(strips, |strip| match u32::try_from(terrain.order.last_rank()) {
            Ok(_) => Scanner::<u32>::scan(terrain, marks, extra, strip, task),
            Err(_) => Scanner::<u64>::scan(terrain, marks, extra, strip, task),
        });
        let mut slabs = Vec::new();
        for strip in scanned {
            try_extend(&mut slabs, strip?)?;
        }
        let basins = Basins::join(&mut slabs, shape.cols, &terrain.execution)?;

        let count = basins.pits.len();
        let first_marks = try_filled(Turn::NEVER, count)?;
        let last_ranks = zeroed(if extra == Extra::LastRanks { count } else { 0 })?;
        let mut tree = Self { basins, merges: reserved(count)?, first_marks, last_ranks, nodes };
        let saddles = tree.gather(slabs, &terrain.execution)?;
        tree.merge_at(&saddles)?;
        Ok(tree)
    }

    /// The basin of a cell, or [`NO_BASIN`](super::NO_BASIN). It needs [`Extra::CellBasins`].
    pub fn basin_at(&self, cell: Cell, cols: usize) -> u32 {
        self.basins.of_node(cell.row, self.nodes[cell.row * cols + cell.col])
    }

    /// Takes these cells out of their basins, as if they had been invalid. It needs [`Extra::CellBasins`].
    pub fn forget(&mut self, cells: &BitGrid) -> Result<()> {
        let cols = cells.shape.cols;
        let task = Task::unnamed();
        let mut pace = task.pace();
        for (row, nodes) in self.nodes.chunks_exact_mut(cols).enumerate() {
            bits::for_each_set(cells.row(row), |col| nodes[col] = void_node(cols) as u32);
            pace.advance(cols)?;
        }
        Ok(())
    }

    /// Enters the slabs' marks and last ranks under their basins, and returns the saddles between different basins in order.
    fn gather(&mut self, mut slabs: Vec<Slab>, execution: &Execution) -> Result<Vec<Saddle>> {
        for (slab, (_, of_nodes)) in slabs.iter_mut().zip(&self.basins.slabs) {
            Task::unnamed().advance(0)?;
            for (turn, node) in std::mem::take(&mut slab.marks) {
                let first = &mut self.first_marks[of_nodes[node as usize] as usize];
                *first = turn.min(*first);
            }
            for (rank, node) in std::mem::take(&mut slab.lasts) {
                let last = &mut self.last_ranks[of_nodes[node as usize] as usize];
                *last = rank.max(*last);
            }
            keep_saddles(&mut slab.saddles, |sides| {
                *sides = sides.map(|node| of_nodes[node as usize]);
                sides[0] != sides[1]
            });
        }
        // The sort is stable, so equal ranks stay row by row.
        sorted_from_parts(&try_collect(slabs.iter().map(|slab| &slab.saddles[..]))?, |saddle| saddle.rank, execution)
    }

    fn merge_at(&mut self, saddles: &[Saddle]) -> Result<()> {
        // The root of a set is its least member, which is the basin that started first.
        let mut groups = DisjointSets::new(self.basins.pits.len())?;
        let merges = &mut self.merges;
        Task::unnamed().in_batches(saddles.len(), |batch| {
            for place in batch {
                // On noise the basins are too many for the cache.
                for basin in saddles.get(place + LOOK_AHEAD).map_or([0; 2], |coming| coming.sides) {
                    prefetch(&groups.parent, basin as usize);
                }
                for basin in saddles.get(place + LOOK_AHEAD / 2).map_or([0; 2], |coming| coming.sides) {
                    prefetch(&groups.parent, groups.parent[basin as usize] as usize);
                }
                let Saddle { rank, cell, sides } = saddles[place];
                let (one, other) = (groups.find(sides[0]), groups.find(sides[1]));
                if one == other {
                    continue;
                }
                let survivor = one.min(other);
                groups.parent[one.max(other) as usize] = survivor;
                // Where three or four groups meet, all end in the same one.
                for earlier in merges.iter_mut().rev().take_while(|earlier| earlier.saddle.cell == cell) {
                    earlier.survivor = survivor;
                }
                merges.push(Merge { saddle: Turn { rank, cell }, ended: one.max(other), survivor });
            }
        })
    }
}
