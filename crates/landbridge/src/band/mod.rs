//! What is the least range of heights that connects the sites?

mod corridor;
mod goals;
mod graph;
mod narrowest;
mod options;
mod probe;
mod remaining;
mod result;
mod route;
mod staircase;
mod width;

pub use corridor::Corridor;
pub use options::{BandOptions, Goal};
pub use result::Band;
pub use route::Climb;

use crate::cells::KeyRange;
use crate::{Cell, Error, Grid, Number, Result, Task};
use probe::Probe;

/// Finds the best range of heights within which all `sites` are connected.
///
/// Takes O(n log² n) time for n cells in the worst case, and on real terrain about two scans of the grid
/// for each bit of its range of heights.
///
/// # Errors
/// [`Error::NotConnected`] if invalid cells separate the sites at every height;
/// [`Error::NoSites`], [`Error::SiteOffGrid`] or [`Error::SiteOnInvalidCell`] for bad sites.
///
/// # Examples
/// ```
/// use landbridge::{BandOptions, Cell, Grid, band};
///
/// let heights = ndarray::array![[3, 9, 4],
///                               [5, 6, 5]];
/// let found = band(&Grid::new(heights.view()), &[Cell::new(0, 0), Cell::new(0, 2)], &BandOptions::default())?;
/// assert_eq!((found.low, found.high), (3.into(), 6.into()));
/// assert_eq!(found.width, 3);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn band(grid: &Grid, sites: &[Cell], options: &BandOptions) -> Result<Band> {
    grid.checked_shape()?;
    let site_keys = grid.site_keys(sites)?;
    let low = *site_keys.iter().min().ok_or(Error::NoSites)?;
    let high = *site_keys.iter().max().ok_or(Error::NoSites)?;
    // The number of scans depends on what they find.
    let _task = Task::begin("finding the band", 0);
    let mut probe = Probe::new(grid, sites, options)?;

    let of_sites = KeyRange { low, high };
    let best = if probe.connects(of_sites)? { of_sites } else { goals::search(&mut probe, of_sites, options.goal)? };
    let pass = match options.goal {
        Goal::Narrowest => None,
        Goal::Lowest => Some(probe.pass(KeyRange { low: 0, ..best }, best.high)?),
        Goal::Highest => Some(probe.pass(KeyRange { high: u64::MAX, ..best }, best.low)?),
    };
    let value_type = grid.value_type();
    let (low, high) = (value_type.number(best.low), value_type.number(best.high));
    let width = match (low, high) {
        (Number::Int(low), Number::Int(high)) => Number::Int(high - low),
        _ => Number::F64(high.to_f64() - low.to_f64()),
    };
    Ok(Band { low, high, width, pass, corridor: Corridor::new(&grid.clone().within(best), sites, options)? })
}
