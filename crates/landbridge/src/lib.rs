//! When and how do places on a grid connect?
//!
//! | To find | call |
//! | --- | --- |
//! | regions of equal, similar or selected values | [`label`], and [`Labels::measure`] for their sizes |
//! | the same with no grid of labels, to count them or write them in pieces | [`label_runs`] |
//! | the same on a grid that does not fit in memory | [`StripSurvey`] |
//! | the polygons of regions | [`outlines`] |
//! | their edges, cores and nearest neighbours | [`Patches`] |
//! | a map without its specks | [`sieve`] |
//! | how long neighbours keep evening out their values | [`settle`], or [`Settling`] for one round at a time |
//! | when growing sites or patches become one, and by which links | [`spread`], or [`spread_in_the_open`] with no grid |
//! | each cell's nearest source, by steps, straight line or cost | [`Spread::nearest`] |
//! | every link between sources, their paths and corridors | [`network`] |
//! | what new habitat would add, and where restoring land helps most | [`Network::gains`], [`Network::restoring`] |
//! | how well a graph is connected, and which nodes and links matter | [`Graph`] |
//! | where movement concentrates, by circuit theory | [`current_between_pairs`], [`current_along_links`], [`current_to_ground`], [`current_in_windows`] |
//! | the least-cost or fastest way, and what is within reach | [`route`] |
//! | the narrowest range of heights that connects sites, or the lowest pass | [`band`] |
//! | a round trip within that range | [`Corridor::route`] |
//! | filled depressions, or the level at which water reaches each cell | [`flood`] |
//! | the same, tile by tile | [`survey_tile`], [`join_tiles`], [`flood_tile`] |
//! | flow directions, accumulation, catchments and streams | [`drain`] |
//! | the accumulation, tile by tile | [`DrainedTile`], [`join_drained_tiles`] |
//! | every summit's prominence and saddle | [`peaks`] |
//! | how steep the ground is | [`slopes`] |
//! | the cells that a line or a polygon covers | [`cover_line`], [`cover_polygon`], [`cover_overlap`], [`cover_shares`] |
//!
//! Each takes a [`Grid`], which borrows an [`ndarray`] view of any integer, float or boolean type.
//! Arrays go in and plain results come out: this crate knows no files and no coordinate systems.
//! Any analysis can fail with [`Error::TooLarge`] or [`Error::OutOfMemory`], and a [`Progress`] can watch or cancel it.
//!
//! ```
//! use landbridge::{Grid, LabelOptions, label};
//!
//! let cover = ndarray::array![[41, 41, 11],
//!                             [11, 41, 11]];
//! assert_eq!(label(&Grid::new(cover.view()), &LabelOptions::default())?.count, 3);
//! # Ok::<(), landbridge::Error>(())
//! ```

/// The example in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

mod band;
mod cells;
mod circuit;
mod classes;
mod cover;
mod current;
mod drain;
mod error;
mod execution;
mod flood;
mod graph;
mod grid;
mod kernels;
mod label;
mod landscape;
mod lists;
mod merge_tree;
mod network;
mod outlines;
mod peaks;
mod progress;
mod regions;
mod route;
mod settle;
mod sieve;
mod slope;
mod spill;
mod spread;
mod structures;

pub use band::{Band, BandOptions, Climb, Corridor, Goal, band};
pub use cells::{Cell, Connectivity, MAX_CELLS, Number, Selection, ValueType};
pub use classes::Patches;
pub use cover::{cover_line, cover_overlap, cover_polygon, cover_shares, polygon_area};
pub use current::{
    Average, CircuitSources, CurrentOptions, Currents, Grounded, Grounding, Pairs, PairsCircuit, PinchPoints, Strength,
    WindowOptions, Windows, current_along_links, current_between_pairs, current_in_windows, current_to_ground,
    window_margins,
};
pub use drain::{
    Catchment, Catchments, Compass, DrainOptions, Drainage, DrainedTile, NO_CODE, Sea, SpilledDrainage, Stream, drain,
    drain_spilled, join_drained_tiles,
};
pub use error::{Error, Result};
pub use execution::Execution;
pub use flood::{
    Depression, Depressions, Flood, FloodOptions, RaisedTotals, Reach, SpilledFlood, SpilledStarts, Starts, flood,
    flood_spilled, flood_tile, join_tiles, survey_tile,
};
pub use graph::{Critical, Dispersal, Graph, Importance};
pub use grid::{CurvedCells, Grid, RowSizes, Spacing, Values, View};
pub use kernels::{InstructionSet, expect_room, zeroed};
pub use label::{
    LabelOptions, Labels, RegionStats, RunLabels, StripLabels, StripRegions, StripSurvey, label, label_runs,
};
pub use landscape::{
    Corners, Costs, Edit, Effect, Metric, SourceStats, Sources, SpreadOptions, cell_costs, landscape_area,
};
pub use lists::{try_collect, try_copy, try_extend, try_filled, try_push, try_reserve};
pub use ndarray;
pub use network::{MAX_LINKS, Network, NetworkLink, NetworkOptions, Paths, network};
pub use outlines::{Outlines, SpilledOutlines, outlines, outlines_spilled};
pub use peaks::{Peak, Peaks, PeaksOptions, Saddle, peaks};
pub use progress::{Pace, Progress, Task};
pub use route::{Gait, Leg, RouteOptions, Routes, Speeds, route};
pub use settle::{Rounding, SettleOptions, Settled, Settling, settle};
pub use sieve::{SieveOptions, Sieved, count_specks, count_specks_spilled, sieve, sieve_spilled};
pub use slope::slopes;
pub use spill::{GridPiece, Spill, SpilledGrid, Workspace};
pub use spread::{Link, Nearest, Spread, Territories, spread, spread_in_the_open, territories};
pub use structures::{DisjointSets, FloatSum};
