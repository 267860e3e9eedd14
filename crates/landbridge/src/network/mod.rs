//! Which sources can reach each other, and along which corridors?

mod corridors;
mod link;
mod options;
mod pairs;
mod result;
mod straight;
mod surface;

pub use link::NetworkLink;
pub use options::{MAX_LINKS, NetworkOptions};
pub use result::{Network, Paths};

use crate::landscape::{Prepared, Sources, area_of, prepare};
use crate::{Error, Grid, Result};
use pairs::Candidates;
use result::Terrain;
use straight::Shapes;
use surface::Surface;

/// Links every pair of sources that are at most a length apart, by their shortest or least-cost paths.
///
/// Lengths are those of [`spread`](crate::spread), and a path may cross other sources. Each source is searched from as
/// far as that length, so the time is about the sum of those areas. Each thread keeps 10 bytes a cell.
///
/// # Errors
/// Those of [`spread`](crate::spread); [`Error::TooManyLinks`]; [`Error::OutOfRange`] for a length below zero.
///
/// # Examples
/// ```
/// use landbridge::{Grid, NetworkOptions, Sources, network};
///
/// let towns = ndarray::array![[1, 0, 2, 0, 0, 3]];
/// let grid = Grid::new(towns.view());
/// let found = network(&grid, Sources::NumberedBy(&grid), &NetworkOptions { within: 4.0, ..Default::default() })?;
/// let links: Vec<_> = found.links().iter().map(|link| (link.from, link.to, link.length)).collect();
/// assert_eq!(links, [(1, 2, 2.0), (2, 3, 3.0)]);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn network(grid: &Grid, sources: Sources, options: &NetworkOptions) -> Result<Network> {
    if options.within.is_nan() || options.within < 0.0 {
        return Err(Error::OutOfRange { what: "the longest link", range: "zero or more", value: options.within });
    }
    let territories = match options.neighbours {
        true => Some(crate::spread(grid, sources, &options.ground)?.nearest()?.owner),
        false => None,
    };
    let Prepared { ground, sources, costs, landscape, opened_cells } = prepare(grid, sources, &options.ground)?;
    let candidates = match territories {
        Some(owners) => Candidates::neighbours(&owners, &sources, &ground)?,
        None => Candidates::All,
    };
    let terrain = match ground.metric {
        crate::Metric::Straight => Terrain::Open(Shapes::new(&sources.places, sources.count, &ground)?),
        _ => Terrain::Surface(Surface::new(&sources.places, sources.count, costs, &ground)?),
    };
    let links = match &terrain {
        Terrain::Open(shapes) => {
            pairs::find(sources.count, ground.shape.len(), options, || Ok(shapes.linker(&candidates, options.within)))?
        }
        Terrain::Surface(surface) => {
            pairs::find(sources.count, ground.shape.len(), options, || surface.linker(&candidates, options.within))?
        }
    };
    let landscape_area = area_of(&landscape, &ground.spacing);
    Ok(Network::new(sources, links, options.within, ground, terrain, landscape_area, opened_cells))
}
