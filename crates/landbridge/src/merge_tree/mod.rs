//! How the cells of a grid join as they are added in order of height: the tree that `flood` and `peaks` both read.
//!
//! The words here are those of rising water; in descending order a pit is a summit. No cell is sorted or queued:
//!
//! 1. A cell with no earlier neighbour is a *pit*. Every other cell points to an earlier neighbour, and the cells whose
//!    pointers lead to one pit are its *basin*. A cell is joined to its pit from the moment that it is added.
//! 2. So groups can meet only at a cell whose earlier neighbours do not touch each other: a *saddle*.
//! 3. The saddles, about one cell in fifty on terrain, are sorted, and Kruskal's algorithm merges the basins.
//!
//! Pointers do not cross the seam of a world map. A cell with an earlier neighbour beyond it is a saddle instead, so a pit
//! there ends as soon as it starts.

mod basins;
mod pointers;
mod rings;
mod slab;
mod terrain;
mod tree;

pub(crate) use basins::{Basins, NO_BASIN};
pub(crate) use terrain::{Extra, Terrain, Turn};
pub(crate) use tree::{LOOK_AHEAD, Merge, MergeTree};
