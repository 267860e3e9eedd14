//! The steps from a merge tree to a flood.

use super::levels::BasinLevels;
use super::options::FloodOptions;
use super::result::Flood;
use super::voids::complement;
use crate::grid::BitGrid;
use crate::merge_tree::{MergeTree, Terrain};
use crate::{Result, Task};

impl Flood {
    /// The water comes from the tree's first marks. It counts one step of the task for each cell.
    pub(super) fn of_tree(
        mut tree: MergeTree,
        terrain: Terrain,
        starts: BitGrid,
        options: &FloodOptions,
        task: &Task,
    ) -> Result<Self> {
        if let Some(voids) = &terrain.open_voids {
            tree.forget(voids)?;
        }
        let of_basins = BasinLevels::of(tree)?;
        let valid = match &terrain.open_voids {
            Some(voids) => complement(voids)?.and(&terrain.valid),
            None => BitGrid::new(terrain.valid.shape)?.or(&terrain.valid),
        };
        let valid_cells = valid.count();
        let reached = of_basins.keep_reached(valid)?;
        let unreached = valid_cells - reached.count();
        let levels = of_basins.into_levels(&terrain, task)?;
        let Terrain { open_voids, order, .. } = terrain;
        Ok(Self { levels, unreached, reached, starts, open_voids, order, first_row: 0, options: options.clone() })
    }
}
