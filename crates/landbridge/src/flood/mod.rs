//! At what level does water reach each cell?

mod curve;
mod depressions;
mod filling;
mod levels;
mod options;
mod outlets;
mod result;
mod seams;
mod solve;
mod spilled;
mod tile_rim;
mod tiles;
mod voids;

pub use curve::Reach;
pub use depressions::{Depression, Depressions, RaisedTotals};
pub(crate) use filling::{Filled, fill};
pub use options::{FloodOptions, Starts};
pub use result::Flood;
pub use seams::join_tiles;
pub(crate) use spilled::fill_spilled;
pub use spilled::{SpilledFlood, SpilledStarts, flood_spilled};
pub use tiles::{flood_tile, survey_tile};

use crate::merge_tree::{Extra, MergeTree, Terrain};
use crate::{Error, Grid, Result, Task};

/// Finds each cell's level: the least, over all paths from a start, of the greatest height on the path.
///
/// Takes near-linear time. Beside the result it needs 4 bytes a cell, and about 100 for each pit.
///
/// # Errors
/// [`Error::NoValidCell`]; [`Error::NoValidStart`];
/// [`Error::SiteOffGrid`], [`Error::SiteOnInvalidCell`] or
/// [`Error::ShapeMismatch`] for bad starts.
///
/// # Examples
/// ```
/// use landbridge::{FloodOptions, Grid, Starts, flood};
/// use ndarray::array;
///
/// let heights = array![[9, 9, 9, 9],
///                      [9, 1, 2, 5],
///                      [9, 9, 9, 9]];
/// let filled = flood(&Grid::new(heights.view()), Starts::Rim, &FloodOptions::default())?;
/// assert_eq!(filled.levels, array![[9, 9, 9, 9],
///                                  [9, 5, 5, 5],
///                                  [9, 9, 9, 9]].into());
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn flood(heights: &Grid, starts: Starts, options: &FloodOptions) -> Result<Flood> {
    // Each cell is swept down, swept up and raised.
    let task = Task::begin("flooding", 3 * heights.checked_shape()?.len() as u64);
    let mut terrain = Terrain::new(heights, options.is_descending(), options.connectivity, options.execution)?;
    if starts.passes_through_voids(options) && !terrain.valid.is_full() {
        let inner = voids::inner_voids(&terrain)?;
        terrain = terrain.opening(inner);
    }
    let starts = starts.on(&terrain)?;
    if starts.count() == 0 {
        return Err(Error::NoValidStart);
    }
    let tree = MergeTree::build(&terrain, &starts, Extra::CellBasins, &task)?;
    Flood::of_tree(tree, terrain, starts, options, &task)
}
