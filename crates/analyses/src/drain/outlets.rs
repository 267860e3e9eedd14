//! The outlets whose catchments are wanted.

use std::cmp::Reverse;
use std::collections::HashMap;

use landbridge::{Cell, try_collect};
use landbridge_map::sites::{ListedSites, PlacedSites};
use landbridge_map::{Context, Error, Map, Result};

use super::summary::area_in_words;

/// A site is thought to have missed its stream if, within so many cells, so many times as much land drains.
const NEAR_MISS: (usize, f64) = (3, 20.0);
/// So many low bits of an area depend on the order in which it was added up, and do not rank it.
const BITS_OF_ROUNDING: u32 = 20;

/// Each outlet with the area that drains through it.
pub type Outlets = Vec<(Cell, f64)>;

pub struct OutletFinder<'a> {
    pub map: &'a Map,
    /// What drains through a cell, if it is on the map and water passes it.
    pub area: &'a dyn Fn(Cell) -> Option<f64>,
    pub least_area: f64,
    pub has_sea: bool,
    pub context: Context<'a>,
}

impl OutletFinder<'_> {
    /// The sites or, without any, those of the `ends` at which a stream ends, the largest first.
    pub fn find<I: Iterator<Item = Cell>>(
        &self,
        listed: Option<ListedSites>,
        ends: impl FnOnce() -> I,
    ) -> Result<(Option<PlacedSites>, Outlets)> {
        let with_area = |cell| Some((cell, (self.area)(cell)?));
        let Some(listed) = listed else {
            let mut large = try_collect(ends().filter_map(with_area).filter(|&(_, area)| area >= self.least_area))?;
            let rounded = |area: f64| (area.to_bits() + (1 << (BITS_OF_ROUNDING - 1))) >> BITS_OF_ROUNDING;
            large.sort_unstable_by_key(|&(cell, area)| (Reverse(rounded(area)), cell));
            return Ok((None, large));
        };
        let sites =
            listed.place_where_greatest(self.map, self.area, self.context).map_err(|error| match self.has_sea {
                false => error,
                true => Error { cause: error.cause.replace("on nodata or", "in the sea, on nodata or"), ..error },
            })?;
        let outlets = try_collect(sites.cells.iter().copied().filter_map(with_area))?;
        if listed.snap == 0 {
            self.warn_of_near_misses(&sites, &outlets);
        }
        self.warn_of_twins(&sites);
        Ok((Some(sites), outlets))
    }

    /// A gauge's coordinates seldom fall on the very cell of its stream.
    fn warn_of_near_misses(&self, sites: &PlacedSites, outlets: &Outlets) {
        let (reach, times) = NEAR_MISS;
        let greatest_near = |Cell { row, col }| {
            let near = |at: usize| at.saturating_sub(reach)..=at + reach;
            near(row)
                .flat_map(|row| near(col).map(move |col| Cell::new(row, col)))
                .filter_map(self.area)
                .fold(0.0, f64::max)
        };
        let has_missed =
            |&(_, &(cell, own)): &(usize, &(Cell, f64))| greatest_near(cell) >= self.least_area.max(times * own);
        let mut missed = outlets.iter().enumerate().filter(has_missed);
        let Some((site, &(cell, own))) = missed.next() else { return };
        let [own, near] = [own, greatest_near(cell)].map(|area| area_in_words(area, self.map));
        let others = match missed.count() {
            0 => String::new(),
            count => format!(", and so with {count} more"),
        };
        let (site, snap) = (sites.describe(site), 2 * reach - 1);
        self.context.warn(format!(
            "{site} drains {own}, but a stream beside it drains {near}{others}; `snap={snap}` moves sites onto streams"
        ));
    }

    fn warn_of_twins(&self, sites: &PlacedSites) {
        let mut first_at = HashMap::new();
        let mut twins =
            sites.cells.iter().enumerate().map(|(site, cell)| (*first_at.entry(cell).or_insert(site), site));
        if let Some((first, later)) = twins.find(|(first, later)| first != later) {
            let [first, later] = [first, later].map(|site| sites.describe(site));
            self.context.warn(format!(
                "{later} is on the cell of {first}; of sites that share a cell, the first has the catchment"
            ));
        }
    }
}
