//! Where the water starts, and which way it goes.

use crate::grid::BitGrid;
use crate::merge_tree::Terrain;
use crate::{Cell, Connectivity, Execution, Grid, Result};

/// The options of [`flood`](crate::flood). By default the water rises, with 8 neighbours.
#[derive(Clone, Debug)]
pub struct FloodOptions {
    /// Mirrors it all: a cell is then joined to a start by land while the sea is below its level.
    pub falling: bool,
    /// The grid's numbers fall as the ground rises, as under a negative scale.
    pub upside_down: bool,
    /// Under [`Starts::Rim`], every void is an outlet, and not only those that reach the border.
    pub drain_voids: bool,
    /// Which cells are neighbours.
    pub connectivity: Connectivity,
    /// Threads and instructions.
    pub execution: Execution,
}

impl Default for FloodOptions {
    fn default() -> Self {
        Self {
            falling: false,
            upside_down: false,
            drain_voids: false,
            connectivity: Connectivity::Eight,
            execution: Execution::default(),
        }
    }
}

impl FloodOptions {
    /// Whether the flood takes the grid's numbers from the greatest down.
    pub fn is_descending(&self) -> bool {
        self.falling != self.upside_down
    }
}

/// The cells from which a flood starts. From any but the rim, voids are walls.
#[derive(Clone, Copy, Debug)]
pub enum Starts<'a> {
    /// The valid cells on the border or beside a void that reaches it. The levels are then the heights with every
    /// depression filled. Water passes freely through the other voids, which neither drain nor dam.
    Rim,
    /// These cells, which must be valid.
    Sites(&'a [Cell]),
    /// The cells that are valid both in this grid and in the heights.
    Cells(&'a Grid<'a>),
}

impl Starts<'_> {
    pub(super) fn passes_through_voids(self, options: &FloodOptions) -> bool {
        matches!(self, Self::Rim) && !options.drain_voids
    }

    pub(super) fn on(self, terrain: &Terrain) -> Result<BitGrid> {
        Ok(match self {
            Self::Rim => terrain.valid.rim(terrain.connectivity)?,
            Self::Sites(sites) => {
                terrain.grid.site_keys(sites)?;
                let mut starts = BitGrid::new(terrain.valid.shape)?;
                for &site in sites {
                    starts.set(site, true);
                }
                starts
            }
            Self::Cells(cells) => {
                terrain.grid.expect_shape("the array of starts", (cells.rows(), cells.cols()))?;
                BitGrid::valid(cells, terrain.execution.instructions)?.and(&terrain.valid)
            }
        })
    }
}
