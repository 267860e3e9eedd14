//! What is the least range of heights that connects the sites?

mod corridor;
mod narrowest;
mod probe;
mod route;
mod staircase;
mod width;

pub use corridor::Corridor;

use crate::grid::KeyRange;
use crate::{Cell, Connectivity, Error, Execution, Grid, Number, Result};
use probe::Probe;

/// Which of the bands that connect the sites is the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// The least `high - low`, then the least `low`.
    #[default]
    Narrowest,
    /// The least `high`, then the greatest `low`: the lowest pass.
    Lowest,
    /// The greatest `low`, then the least `high`: the best ridge route.
    Highest,
}

/// The options of [`band`]. By default, the narrowest band, with 8 neighbours.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BandOptions {
    /// Which band to find.
    pub goal: Goal,
    /// Which cells are neighbours.
    pub connectivity: Connectivity,
    /// Threads and instructions.
    pub execution: Execution,
}

impl Default for BandOptions {
    fn default() -> Self {
        Self { goal: Goal::default(), connectivity: Connectivity::Eight, execution: Execution::default() }
    }
}

/// A range of heights that connects the sites. It borrows nothing from the grid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Band {
    /// The least height in the band.
    pub low: Number,
    /// The greatest height in the band.
    pub high: Number,
    /// `high - low`: exact for integers, and an `f64` for floats.
    pub width: Number,
    /// Under [`Goal::Lowest`], the cell whose addition connects the sites when the valid cells are added in order
    /// of (height, row, column); under [`Goal::Highest`], the same with the heights descending.
    pub pass: Option<Cell>,
    /// The connected cells within the band, and the route through them.
    pub corridor: Corridor,
}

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
    let (&low, &high) = site_keys.iter().min().zip(site_keys.iter().max()).ok_or(Error::NoSites)?;
    let mut probe = Probe::new(grid, sites, options)?;

    let of_sites = KeyRange { low, high };
    let best = if probe.connects(of_sites) { of_sites } else { search(&mut probe, of_sites, options.goal)? };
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

/// Finds the best band, given that the range of the sites' own heights does not connect them.
fn search(probe: &mut Probe, of_sites: KeyRange, goal: Goal) -> Result<KeyRange> {
    let all = probe.all_heights(of_sites);
    if !probe.connects(all) {
        return Err(Error::NotConnected { cut_off: probe.cut_off(all) });
    }
    Ok(match goal {
        Goal::Lowest => {
            let high = probe.least_high(all, of_sites.high);
            KeyRange { low: probe.greatest_low(KeyRange { high, ..all }, of_sites.low), high }
        }
        Goal::Highest => {
            let low = probe.greatest_low(all, of_sites.low);
            KeyRange { low, high: probe.least_high(KeyRange { low, ..all }, of_sites.high) }
        }
        Goal::Narrowest => narrowest::search(probe, of_sites, all)?,
    })
}
