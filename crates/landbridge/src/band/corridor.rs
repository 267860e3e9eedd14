//! The cells that a band connects to the sites.

use ndarray::Array2;

use super::BandOptions;
use super::route::{Climb, Roads, Router};
use crate::execution::share_out;
use crate::grid::BitGrid;
use crate::regions::{Regions, Rule};
use crate::{Cell, Error, Grid, Result, Spacing, Task, try_collect, try_copy, try_push, zeroed};

/// The most legs that are searched at once. Each takes 9 bytes for each cell that it reaches.
const MOST_SEARCHES: usize = 4;

/// The connected set of cells within a band that holds the sites.
/// It keeps one bit for each cell, and works out the rest when asked.
#[derive(Clone, Debug)]
pub struct Corridor {
    within_band: BitGrid,
    sites: Vec<Cell>,
    options: BandOptions,
}

impl Corridor {
    pub(super) fn new(within_band: &Grid, sites: &[Cell], options: &BandOptions) -> Result<Self> {
        let within_band = BitGrid::valid(within_band, options.execution.instructions)?;
        Ok(Self { within_band, sites: try_copy(sites)?, options: options.clone() })
    }

    /// Whether each cell is in the corridor. Takes near-linear time.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn cells(&self) -> Result<Array2<bool>> {
        let shape = self.within_band.shape;
        let labels =
            Regions::find(Rule::Set(&self.within_band), self.options.connectivity, &self.options.execution)?.labels;
        let corridor = labels[shape.index(self.sites[0])];
        let mut cells = zeroed(shape.len())?;
        Task::unnamed().in_batches(shape.len(), |batch| {
            for (cell, &label) in cells[batch.clone()].iter_mut().zip(&labels[batch]) {
                *cell = label == corridor;
            }
        })?;
        Ok(shape.array(cells))
    }

    /// A walk inside the corridor that visits the sites in order and, unless `one_way`, returns to the first.
    /// Each leg is a shortest path under `spacing`, and takes O(m log m) time for the m cells that it searches.
    /// With `climb`, a move also costs the height that it gains or loses.
    ///
    /// # Errors
    /// [`Error::BadSpacing`] for cells without a size; [`Error::OutOfRange`] or [`Error::OtherHeights`] for the climb.
    ///
    /// # Examples
    /// ```
    /// use landbridge::{BandOptions, Cell, Error, Grid, Spacing, band};
    ///
    /// let heights = ndarray::array![[3, 9, 4],
    ///                               [5, 6, 5]];
    /// let (start, end) = (Cell::new(0, 0), Cell::new(0, 2));
    /// let found = band(&Grid::new(heights.view()), &[start, end], &BandOptions::default())?;
    /// assert_eq!(found.corridor.route(&Spacing::default(), true, None)?, [start, Cell::new(1, 1), end]);
    /// # Ok::<(), landbridge::Error>(())
    /// ```
    pub fn route(&self, spacing: &Spacing, one_way: bool, climb: Option<Climb>) -> Result<Vec<Cell>> {
        if let Some(Climb { heights, cost }) = climb {
            if !(0.0..=1e100).contains(&cost) {
                return Err(Error::OutOfRange { what: "`climb`", range: "from 0 to 1e100", value: cost });
            }
            if heights.shape() != self.within_band.shape {
                return Err(Error::OtherHeights);
            }
        }
        let climb = climb.filter(|climb| climb.cost > 0.0);
        spacing.validate(self.within_band.shape.rows)?;
        let way_home = if one_way { &[] } else { &self.sites[..1] };
        let stops = try_collect(self.sites.iter().chain(way_home).copied())?;
        let count = stops.len() - 1;
        // How far a search has to go is not known before it arrives, so the steps are whole legs.
        let task = Task::begin("finding the route", count as u64);
        let roads = Roads::new(&self.within_band, &self.options, spacing, climb)?;
        let threads = self.options.execution.threads_for(self.within_band.shape.len()).min(MOST_SEARCHES);
        // The long legs go first, so that no thread is left with one at the end.
        let mut longest_first = try_collect(0..count)?;
        let span =
            |leg: usize| stops[leg].row.abs_diff(stops[leg + 1].row) + stops[leg].col.abs_diff(stops[leg + 1].col);
        longest_first.sort_unstable_by_key(|&leg| std::cmp::Reverse(span(leg)));
        let start = || Ok((Router::new(&roads)?, Vec::new()));
        let searched = share_out(count, threads, start, |(router, legs), turn| {
            let leg = longest_first[turn];
            try_push(legs, (leg, router.path(stops[leg], stops[leg + 1])?))?;
            task.advance(1)
        })?;
        let mut legs = try_collect(searched.into_iter().flat_map(|(_, legs)| legs))?;
        legs.sort_unstable_by_key(|&(leg, _)| leg);
        try_collect([stops[0]].into_iter().chain(legs.into_iter().flat_map(|(_, path)| path)))
    }
}
