//! From options in real units to the engine's sieve, and the regions that it leaves.

use landbridge::{LabelOptions, SieveOptions, Sieved, count_specks};
use landbridge_map::{Lazy, Map, Need, Result, Stage, ZonalColumns};

use super::options::Options;
use crate::label::LabelResult;
use crate::shared::Job;

/// The result.
pub const NEED: Need = Need { copies: 1, bytes: 0 };

pub struct SieveResult {
    pub before: Map,
    pub after: Map,
    pub changed_cells: usize,
    pub options: SieveOptions,
    pub zonal: ZonalColumns,
    may_have_specks: bool,
    regions: Lazy<LabelResult>,
    specks_left: Lazy<usize>,
}

pub fn run(given: &Options, job: &Job) -> Result<SieveResult> {
    let map = job.map(NEED)?;
    let layers = given.zonal.open(&map, job)?;
    let (options, Sieved { values, changed_cells, may_have_specks, .. }) = sieved(&map, given, job)?;
    let (after, (regions, specks_left, zonal)) = (map.with_values(values)?, Default::default());
    let mut result =
        SieveResult { before: map, after, changed_cells, options, zonal, may_have_specks, regions, specks_left };
    result.zonal = layers.measure(&result.after, || result.regions().map(LabelResult::zones), job.context)?;
    Ok(result)
}

pub fn sieved(map: &Map, given: &Options, job: &Job) -> Result<(SieveOptions, Sieved)> {
    job.context.stage(Stage::Analysing);
    let options = given.on(map, job.context)?;
    let sieved = map.with_file_name(landbridge::sieve(&map.grid(), &options))?;
    Ok((options, sieved))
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
