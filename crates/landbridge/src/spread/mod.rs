//! When do growing sources become one?

mod best_offers;
mod blocks;
mod breadth_first;
mod chamfer;
mod cheapest;
mod columns;
mod envelope;
mod field;
mod forest;
mod free;
mod manhattan;
mod offers;
mod result;
mod solve;
mod steps;
mod straight;
mod territories;
#[cfg(test)]
mod test_grounds;
mod tiles;
mod upright;

pub use forest::Link;
pub use result::Spread;
pub use territories::{Nearest, Territories};

use std::sync::Arc;

use crate::grid::Shape;
use crate::landscape::{Ground, Prepared, SourceCells, Sources, SpreadOptions, prepare};
use crate::{Cell, Connectivity, Error, Execution, Grid, Result};
use solve::solve;

/// Finds the order in which growing sources merge: their minimum spanning forest, shortest link first.
///
/// Takes near-linear time in the cells. Under [`Metric::Straight`](crate::Metric::Straight) on the globe or on turned
/// cells, it takes about O(r log² r) for r cells on the sources' rims.
///
/// # Errors
/// [`Error::NoSites`] if there is no source; [`Error::SiteOffGrid`] or [`Error::SiteOnInvalidCell`] for a bad site;
/// [`Error::BadSpacing`]; those of [`Costs`](crate::Costs). Sources that cannot all meet are no error: see [`Spread::groups`].
///
/// # Examples
/// ```
/// use landbridge::{Grid, Selection, Sources, SpreadOptions, spread};
///
/// let cover = ndarray::array![[1, 0, 9, 0, 1],
///                             [1, 0, 0, 0, 0]];
/// let land = Grid::new(cover.view()).without(&Selection::new().value(9));
/// let found = spread(&land, Sources::Patches(&Selection::new().value(1)), &SpreadOptions::default())?;
/// assert_eq!((found.sources, found.longest_link(), found.years()), (2, 5.0, Some(2)));
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn spread(grid: &Grid, sources: Sources, options: &SpreadOptions) -> Result<Spread> {
    territories(grid, sources, options)?.link()
}

/// [`spread`] without its links, which along straight lines are most of the work.
///
/// # Errors
/// Those of [`spread`].
pub fn territories(grid: &Grid, sources: Sources, options: &SpreadOptions) -> Result<Arc<Territories>> {
    let Prepared { ground, sources, costs, opened_cells, .. } = prepare(grid, sources, options)?;
    Ok(Arc::new(Territories { opened_cells, ..solve(ground, sources, costs)? }))
}

/// [`spread`] under [`Metric::Steps`](crate::Metric::Steps) for sites on a grid with nothing in the way, which need not exist in memory.
///
/// As in the contest, sites on one cell are one source. Takes O(k log k) time for k sites, whatever the size of the grid.
///
/// # Errors
/// [`Error::NoSites`] or [`Error::SiteOffGrid`]; [`Error::TooLarge`] for a side of 2³⁰ cells or more.
///
/// # Examples
/// ```
/// use landbridge::{Cell, Connectivity, Execution, spread_in_the_open};
///
/// let sites = [Cell::new(0, 0), Cell::new(2, 0), Cell::new(7, 0)];
/// let found = spread_in_the_open((10, 10), &sites, Connectivity::Four, Execution::default())?;
/// assert_eq!(found.years(), Some(2));
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn spread_in_the_open(
    (rows, cols): (usize, usize),
    sites: &[Cell],
    connectivity: Connectivity,
    execution: Execution,
) -> Result<Spread> {
    let shape = Shape::new(rows, cols);
    if !manhattan::fits(shape) {
        return Err(Error::TooLarge { rows, cols });
    }
    let options = SpreadOptions { connectivity: Some(connectivity), execution, ..SpreadOptions::default() };
    let cells = SourceCells::of_sites(shape, None, sites)?.without_twins();
    Arc::new(solve(Ground::new(shape, None, &options), cells, None)?).link()
}
