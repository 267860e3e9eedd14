//! When do growing sources become one?

mod chamfer;
mod costs;
mod field;
mod flood;
mod forest;
mod ground;
mod manhattan;
mod nearest;
mod offers;
mod result;
mod sources;
mod straight;

pub use costs::Costs;
pub use forest::Link;
pub use result::{Nearest, SourceStats, Spread};
pub use sources::Sources;

use crate::grid::Shape;
use crate::structures::bits::BitGrid;
use crate::{Cell, Connectivity, Error, Execution, Grid, Result, Spacing};
use ground::Ground;
use sources::SourceCells;

/// How the length between two sources is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Metric {
    /// The number of moves. Invalid cells block.
    #[default]
    Steps,
    /// The straight line between cell centres, in map units. Invalid cells are flown over.
    Straight,
    /// The sum over moves of the mean cost of the two cells times the move's length in map units.
    /// Invalid cells and cells with no cost block.
    Cost,
}

/// The options of [`spread`]. To add barriers, make their values invalid with [`Grid::without`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SpreadOptions<'a> {
    /// How length is measured.
    pub metric: Metric,
    /// Which cells are neighbours, for patches and moves alike; by default 4 under [`Metric::Steps`] and otherwise 8.
    pub connectivity: Option<Connectivity>,
    /// The costs under [`Metric::Cost`]; by default every cell costs 1.
    pub costs: Option<Costs<'a>>,
    /// The size of the cells.
    pub spacing: Spacing,
    /// Patches of fewer cells than this are not sources, only ground.
    pub min_cells: usize,
    /// Threads and instructions.
    pub execution: Execution,
}

impl SpreadOptions<'_> {
    fn neighbours(&self) -> Connectivity {
        self.connectivity.unwrap_or(if self.metric == Metric::Steps { Connectivity::Four } else { Connectivity::Eight })
    }
}

/// Finds the order in which growing sources merge: their minimum spanning forest, shortest link first.
///
/// Takes near-linear time in the cells under [`Metric::Steps`] and [`Metric::Cost`],
/// and on ordinary maps about O(r log² r) for r cells on the sources' rims under [`Metric::Straight`].
///
/// # Errors
/// [`Error::NoSites`] if there is no source; [`Error::SiteOffGrid`] or [`Error::SiteOnInvalidCell`] for a bad site;
/// [`Error::BadSpacing`]; those of [`Costs`]. Sources that cannot all meet are no error: see [`Spread::groups`].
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
    let shape = grid.checked_shape()?;
    options.spacing.validate(shape.rows)?;
    let mut valid = BitGrid::valid(grid, options.execution.instructions)?;
    let costs = match (options.metric, &options.costs) {
        (Metric::Cost, costs) => Some(costs::per_cell(grid, costs.as_ref(), &mut valid)?),
        (_, Some(_)) => return Err(Error::UnusedCosts),
        (_, None) => None,
    };
    let cells = SourceCells::find(grid, &valid, sources, options)?;
    Ground::new(shape, Some(valid), options).solve(cells, costs)
}

/// [`spread`] under [`Metric::Steps`] for sites on a grid with nothing in the way, which need not exist in memory.
///
/// Takes O(k log k) time for k sites, whatever the size of the grid.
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
    let shape = Shape { rows, cols };
    if !manhattan::fits(shape) {
        return Err(Error::TooLarge { rows, cols });
    }
    let options = SpreadOptions { connectivity: Some(connectivity), execution, ..SpreadOptions::default() };
    Ground::new(shape, None, &options).solve(SourceCells::of_sites(shape, None, sites)?, None)
}
