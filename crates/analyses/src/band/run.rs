//! From options in real units to the engine's band, and its route.

use landbridge::{Band, BandOptions, Cell, Climb};
use landbridge_map::sites::PlacedSites;
use landbridge_map::{Error, Lazy, Map, Need, Result, Stage};

use super::options::Options;
use crate::shared::Job;

/// The band that connects some sites, or which of them are cut off.
pub struct BandResult {
    pub map: Map,
    pub sites: PlacedSites,
    pub options: BandOptions,
    pub climb: Option<f64>,
    pub band: Option<Band>,
    pub cut_off: Vec<usize>,
    pub known_route: Lazy<Vec<Cell>>,
    one_way: bool,
}

/// Sites that can never connect are no error: the result has no answer.
pub fn run(given: &Options, job: &Job) -> Result<BandResult> {
    let sites = given.sites.read(job)?;
    let sites =
        sites.ok_or_else(|| Error::invalid("band on a raster needs sites: give `sites`, or points or cells"))?;
    // The goals speak of real heights.
    let map = job.map(Need::default())?.rising()?;
    let (grid, connectivity) = (map.grid(), given.neighbours.connectivity);
    let sites = sites.place(&map, |cell| grid.get(cell).is_some(), connectivity.into(), job.context)?;

    job.context.stage(Stage::Analysing);
    let options = BandOptions { goal: given.goal, connectivity, execution: job.context.execution() };
    let (band, cut_off) = match landbridge::band(&grid, &sites.cells, &options) {
        Err(landbridge::Error::NotConnected { cut_off }) => (None, cut_off),
        other => (Some(map.with_file_name(other)?), Vec::new()),
    };
    let &Options { one_way, climb, .. } = given;
    let result = BandResult { map, sites, options, climb, band, cut_off, known_route: Lazy::default(), one_way };
    // This route needs the heights, and a caller may change a borrowed array later.
    if climb.is_some() {
        result.route()?;
    }
    Ok(result)
}

impl BandResult {
    /// Every cell of the route; none if there is no band.
    pub fn route(&self) -> Result<&[Cell]> {
        let (Some(band), map) = (&self.band, &self.map) else { return Ok(&[]) };
        let heights = &map.grid();
        let climb = self.climb.map(|climb| Climb { heights, cost: climb * map.length_of_a_step() });
        let find = || map.with_file_name(band.corridor.route(&map.spacing()?, self.one_way, climb));
        Ok(self.known_route.get_or_find(find)?)
    }
}
