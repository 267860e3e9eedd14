//! From options in real units to the engine's peaks.

use landbridge::{Number, Peaks, PeaksOptions};
use landbridge_map::{Map, Need, Result, Stage};

use super::options::Options;
use crate::shared::Job;

pub struct PeaksResult {
    pub map: Map,
    pub peaks: Peaks,
    /// In stored values.
    pub options: PeaksOptions,
    /// Whether they are pits in the real heights, whichever way the stored ones go.
    pub are_pits: bool,
    pub min_prominence: Number,
}

pub fn run(given: &Options, job: &Job) -> Result<PeaksResult> {
    let map = job.map(Need::default())?;
    job.context.stage(Stage::Analysing);
    let options = PeaksOptions {
        min_prominence: map.units().stored_difference(given.min_prominence),
        pits: given.pits != map.units().is_reversed(),
        connectivity: given.neighbours.connectivity,
        execution: job.context.execution(),
    };
    let peaks = map.with_file_name(landbridge::peaks(&map.grid(), &options))?;
    Ok(PeaksResult { map, peaks, options, are_pits: given.pits, min_prominence: given.min_prominence })
}
