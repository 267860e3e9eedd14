//! Where does the water go?
//!
//! 1. The merge tree of [`flood`](crate::flood) gives each cell's level, with no cell sorted or queued.
//! 2. One pass points each dry cell down its steepest slope on those levels, and each cell of a lake down that of the lake's bed.
//! 3. A search across the flats leads their cells to where the flat drains, and finds the outlet of each lake on its way.
//! 4. In each lake, the ways from the pits to their lowest saddles are reversed, outward from the outlet.

mod accumulation;
mod catchments;
mod codes;
mod flats;
mod lakes;
mod options;
mod result;
mod sea;
mod slopes;
mod spilled;
mod state;
mod streams;
mod tiles;

pub use catchments::{Catchment, Catchments};
pub use codes::{Compass, NO_CODE};
pub use options::{DrainOptions, Sea};
pub use result::Drainage;
pub use spilled::{SpilledDrainage, drain_spilled};
pub use streams::Stream;
pub use tiles::{DrainedTile, join_drained_tiles};

use crate::flood::{Filled, fill};
use crate::{Grid, Result, Task};
use state::{END, with_direction};

/// Points each cell to the neighbour that it drains to, on heights that need no filling first.
///
/// On the surface that [`flood`](crate::flood) fills, a cell drains by its steepest drop on the ground. A cell of the rim that
/// has no lower neighbour drains off the map. Across a depression water takes the lowest way to the outlet, and across a flat
/// the shortest. It passes through the voids that do not reach the border. No way has a cycle, or leads to a higher level.
///
/// Takes near-linear time, and at most 8 bytes a cell beside a copy of the heights.
///
/// # Errors
/// [`Error::NoValidCell`](crate::Error::NoValidCell); [`Error::BadSpacing`](crate::Error::BadSpacing).
///
/// # Examples
/// ```
/// use landbridge::{DrainOptions, Grid, drain};
///
/// let heights = ndarray::array![[9, 9, 9, 9],
///                               [9, 1, 2, 5],
///                               [9, 9, 9, 9]];
/// let found = drain(&Grid::new(heights.view()), &DrainOptions::default())?;
/// assert_eq!(found.areas()?.row(1).to_vec(), [1.0, 6.0, 9.0, 12.0]);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn drain(heights: &Grid, options: &DrainOptions) -> Result<Drainage> {
    let shape = heights.checked_shape()?;
    options.spacing.validate(shape.rows)?;
    let lengths = options.spacing.move_lengths(shape.rows)?;
    let filled = fill(heights, options.keep_depth, options.execution)?;
    let mut found = slopes::point_downhill(heights, &filled, (&lengths, 0), &options.execution)?;
    let Filled { rim, sinks, .. } = filled;

    let task = Task::begin("crossing the flats", 0);
    let sea = options.sea.as_ref().map(|sea| sea::find(heights, &rim, sea, options)).transpose()?.flatten();
    found.end_at_the_rim(&rim)?;
    let mut end_at = |index: usize| found.states[index] = with_direction(found.states[index], END);
    sinks.iter().for_each(|&sink| end_at(shape.index(sink)));
    sea.iter().try_for_each(|sea| sea.for_each_set(&mut end_at))?;
    let outlets = flats::cross(&mut found, shape, &lengths, &options.execution)?;
    drop((task, found.level_with));

    let mut directions = lakes::cross(found.states, &outlets, heights, &lengths, &options.execution)?;
    sea.iter().try_for_each(|sea| sea::leave_out(sea, &mut directions))?;
    let (spacing, execution, sea_cells) =
        (options.spacing.clone(), options.execution, sea.map_or(0, |sea| sea.count()));
    Ok(Drainage { sinks, sea_cells, shape, directions, rim, spacing, execution })
}
