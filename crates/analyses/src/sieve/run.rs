//! From options in real units to the engine's sieve, and the regions that it leaves.

use landbridge::{LabelOptions, SieveOptions, Sieved, count_specks};
use landbridge_map::{Lazy, LeastSize, Map, Need, Result, Stage};

use super::options::Options;
use crate::label::LabelResult;
use crate::shared::Job;

/// The result.
const NEED: Need = Need { copies: 1, bytes: 0 };

pub struct SieveResult {
    pub before: Map,
    pub after: Map,
    pub changed_cells: usize,
    pub options: SieveOptions,
    may_have_specks: bool,
    regions: Lazy<LabelResult>,
    specks_left: Lazy<usize>,
}

pub fn run(given: &Options, job: &Job) -> Result<SieveResult> {
    let (before, options, Sieved { values, changed_cells, may_have_specks, .. }) = sieved(given, job)?;
    let after = before.with_values(values)?;
    let (regions, specks_left) = Default::default();
    Ok(SieveResult { before, after, changed_cells, options, may_have_specks, regions, specks_left })
}

pub fn sieved(given: &Options, job: &Job) -> Result<(Map, SieveOptions, Sieved)> {
    let map = job.map(NEED)?;
    job.context.stage(Stage::Analysing);
    let least = LeastSize { cells: given.min_cells.unwrap_or(0), area: given.min_area };
    let (min_area, spacing) = least.area_on(&map)?;
    let options = SieveOptions {
        min_cells: least.cells,
        min_area,
        spacing,
        once: given.once,
        connectivity: given.neighbours.connectivity,
        execution: job.context.execution(),
    };
    let sieved = map.with_file_name(landbridge::sieve(&map.grid(), &options))?;
    Ok((map, options, sieved))
}

impl SieveResult {
    pub fn regions(&self) -> Result<&LabelResult> {
        self.regions.get_or_find(|| {
            let of_equal_values = LabelOptions {
                connectivity: self.options.connectivity,
                execution: self.options.execution,
                ..LabelOptions::default()
            };
            LabelResult::find(self.after.clone(), of_equal_values)
        })
    }

    /// How many of the regions are still too small.
    pub fn specks_left(&self) -> Result<usize> {
        if !self.may_have_specks {
            return Ok(0);
        }
        self.specks_left
            .get_or_find(|| self.after.with_file_name(count_specks(&self.after.grid(), &self.options)))
            .copied()
    }
}
