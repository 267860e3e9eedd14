//! The summits of a map, by their prominence.

mod options;
mod outputs;
mod page;
mod picture;
mod run;
mod steps;

use crate::shared::{About, Analysis, Entry, Job};
use landbridge_map::{AnalysisResult, Result};
use options::Options;
use run::PeaksResult;

pub const ENTRY: Entry = Entry::of::<Options, PeaksResult>(About {
    name: "peaks",
    summary: "Find every summit with its prominence, key saddle and parent",
    description: "A summit's prominence is how far one must go down from it to reach higher ground. Of equal \
        heights, the first in row order counts as the highest.",
    answer: "the number of peaks",
    examples: &[
        "N42E001.hgt --min-prominence 100 --table peaks.gpkg",
        "lidar.tif --pits --min-prominence 0.5 --table sinkholes.csv",
    ],
    problem: None,
    result_class: "MapPeaks",
    not_for_arrays: &[],
    runs_in_strips: false,
});

impl Analysis for Options {
    fn run(&self, job: &Job) -> Result<Box<dyn AnalysisResult>> {
        Ok(Box::new(run::run(self, job)?))
    }
}
