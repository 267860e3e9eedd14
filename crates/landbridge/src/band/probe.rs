//! Asking whether one band connects the sites, and bisecting on the answer.

use super::BandOptions;
use crate::cells::{KeyRange, bits};
use crate::grid::{BitGrid, Rows};
use crate::regions::{PairScan, RowScan, Rule, Scan, label_space};
use crate::structures::{DisjointSets, radix_sort};
use crate::{Cell, Connectivity, Grid, Result, Task, try_collect, try_reserve, zeroed};

/// How often a scan looks whether it can stop.
const ROWS_BETWEEN_CHECKS: usize = 16;

pub(super) struct Probe<'a> {
    pub grid: &'a Grid<'a>,
    pub sites: &'a [Cell],
    pub options: &'a BandOptions,
    /// The sites' positions in `sites`, from the top row down.
    downward: Vec<usize>,
    label_space: DisjointSets,
    /// How many bands have been tried.
    pub tries: usize,
}

/// The least key from `low` to `high` that passes `test`, which `high` does, as does any key above one that does.
pub(super) fn least_passing<E>(
    mut low: u64,
    mut high: u64,
    mut test: impl FnMut(u64) -> std::result::Result<bool, E>,
) -> std::result::Result<u64, E> {
    while low < high {
        let middle = low.midpoint(high);
        if test(middle)? { high = middle } else { low = middle + 1 }
    }
    Ok(high)
}

impl<'a> Probe<'a> {
    pub fn new(grid: &'a Grid<'a>, sites: &'a [Cell], options: &'a BandOptions) -> Result<Self> {
        let mut downward = try_collect(0..sites.len())?;
        radix_sort(&mut downward, |&site| sites[site].row as u64)?;
        Ok(Self { grid, sites, options, downward, label_space: label_space(grid.shape().len())?, tries: 0 })
    }

    /// A probe of the same problem, for another thread.
    pub fn another(&self) -> Result<Self> {
        Self::new(self.grid, self.sites, self.options)
    }

    /// A band that holds `of_sites` and every valid cell.
    pub fn all_heights(&self, of_sites: KeyRange) -> Result<KeyRange> {
        let mut rows = Rows::new(self.grid, self.options.execution.instructions)?;
        let task = Task::unnamed();
        let mut pace = task.pace();
        let mut all = of_sites;
        for row in 0..self.grid.rows() {
            all = rows.widen(row, all);
            pace.advance(self.grid.cols())?;
        }
        Ok(all)
    }

    pub fn connects(&mut self, band: KeyRange) -> Result<bool> {
        self.tries += 1;
        self.joined_under(Rule::Valid(&self.grid.clone().within(band)))
    }

    /// How far down to `limit` the top of `band`, which connects the sites, can move.
    pub fn least_high(&mut self, band: KeyRange, limit: u64) -> Result<u64> {
        let mut test = |high| self.connects(KeyRange { high, ..band });
        // On real terrain the limit itself is often the answer.
        if limit == band.high || test(limit)? { Ok(limit) } else { least_passing(limit + 1, band.high, test) }
    }

    /// How far up to `limit` the bottom of `band`, which connects the sites, can move.
    pub fn greatest_low(&mut self, band: KeyRange, limit: u64) -> Result<u64> {
        let mut fails = |low| self.connects(KeyRange { low, ..band }).map(|connects| !connects);
        if limit == band.low || !fails(limit)? { Ok(limit) } else { Ok(least_passing(band.low + 1, limit, fails)? - 1) }
    }

    /// The sites that `band` does not connect to the first.
    pub fn cut_off(&mut self, band: KeyRange) -> Result<Vec<usize>> {
        let regions = self.site_regions(Rule::Valid(&self.grid.clone().within(band)), false)?;
        try_collect((0..regions.len()).filter(|&site| regions[site] != regions[0]))
    }

    /// The cell that connects the sites when those of height `level` are added to the rest of `band` in scan order.
    pub fn pass(&mut self, band: KeyRange, level: u64) -> Result<Cell> {
        let valid_within = |keys| BitGrid::valid(&self.grid.clone().within(keys), self.options.execution.instructions);
        let mut open = valid_within(band)?;
        let at_level = valid_within(KeyRange { low: level, high: level })?;
        let shape = self.grid.shape();
        let mut candidates = Vec::new();
        let task = Task::unnamed();
        let mut pace = task.pace();
        for row in 0..shape.rows {
            pace.advance(shape.cols)?;
            try_reserve(&mut candidates, bits::count(at_level.row(row)))?;
            bits::for_each_set(at_level.row(row), |col| candidates.push(shape.index(Cell::new(row, col)) as u32));
        }
        let mut added = candidates.len();
        let last = least_passing(0, added as u64 - 1, |last| {
            let wanted = last as usize + 1;
            for &index in &candidates[wanted.min(added)..wanted.max(added)] {
                open.set(shape.cell(index as usize), wanted > added);
                pace.advance(1)?;
            }
            added = wanted;
            self.joined_under(Rule::Set(&open))
        })?;
        Ok(shape.cell(candidates[last as usize] as usize))
    }

    fn joined_under(&mut self, rule: Rule) -> Result<bool> {
        let regions = self.site_regions(rule, true)?;
        Ok(regions.iter().all(|&region| region != 0 && region == regions[0]))
    }

    /// A label for each site's region, or 0 for a site in none.
    /// With `stop_early`, the labels tell only whether the sites are all in one.
    fn site_regions(&mut self, rule: Rule, stop_early: bool) -> Result<Vec<u32>> {
        let space = std::mem::take(&mut self.label_space);
        let (connectivity, instructions) = (self.options.connectivity, self.options.execution.instructions);
        if connectivity == Connectivity::Eight && !self.grid.shape().wraps {
            self.scan_for_sites(PairScan::new(rule, instructions, space)?, stop_early)
        } else {
            self.scan_for_sites(Scan::new(rule, connectivity, instructions, space)?, stop_early)
        }
    }

    fn scan_for_sites<S: RowScan>(&mut self, mut scan: S, stop_early: bool) -> Result<Vec<u32>> {
        let task = Task::unnamed();
        let mut pace = task.pace();

        let mut labels = zeroed(self.sites.len())?;
        let mut waiting = self.downward.iter().peekable();
        // From the top down, how many sites the scan has met, and how many of those are in the top one's region.
        let mut met = 0;
        let mut joined = 0;
        for row in (0..self.grid.rows()).step_by(S::ROWS) {
            scan.advance(row);
            pace.advance(S::ROWS * self.grid.cols())?;
            while let Some(&site) = waiting.next_if(|&&site| self.sites[site].row < row + S::ROWS) {
                labels[site] = scan.label_at(self.sites[site]);
                met += 1;
            }
            if stop_early && met > 0 && row % ROWS_BETWEEN_CHECKS == 0 {
                let top_region = scan.region_of(labels[self.downward[0]]);
                while joined < met && scan.region_of(labels[self.downward[joined]]) == top_region {
                    joined += 1;
                }
                // A region that does not reach this row is complete, and so is apart from any site not yet in it.
                let stray = self.downward[..met].get(joined).map(|&site| labels[site]);
                let all_joined = joined == labels.len();
                if all_joined || !scan.reaches(top_region) || stray.is_some_and(|label| !scan.reaches(label)) {
                    break;
                }
            }
        }
        for label in &mut labels {
            *label = scan.region_of(*label);
        }
        self.label_space = scan.into_sets().0;
        Ok(labels)
    }
}
