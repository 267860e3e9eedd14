//! Depressions, and what water reaches as it rises or land as the sea falls.

mod change;
mod options;
mod outputs;
mod page;
mod picture;
mod run;
mod spilled;
mod steps;
mod summary;
mod tiles;
mod view;

use crate::shared::{About, Analysis, Answer, Entry, Job};
use landbridge_map::{AnalysisResult, PlainParts, Result};
use options::Options;
use run::FloodResult;

pub const ENTRY: Entry = Entry::of::<Options, FloodResult>(About {
    name: "flood",
    summary: "Fill depressions, or find the level at which water reaches each cell",
    description: "Water starts at the sources or sites, for which voids are walls. Without any it starts at the \
        map's edge and beside the nodata that reaches it, so the levels are the heights with every \
        depression filled.",
    answer: "the area reached at the furthest `level` or, without one, the number of depressions",
    examples: &[
        "dem.tif --out filled.tif --table depressions.csv",
        "N43E007.hgt --site 7.5,43.2 --level 0,1,2,5 --polygons flooded.gpkg",
        "N43E007.hgt --select 400.. --falling --out bridges.tif",
    ],
    problem: None,
    result_class: "MapFlood",
    not_for_arrays: &[],
    runs_in_strips: true,
});

impl Analysis for Options {
    fn run(&self, job: &Job) -> Result<Box<dyn AnalysisResult>> {
        Ok(Box::new(run::run(self, job)?))
    }

    fn answer(&self, job: &Job) -> Result<Answer> {
        spilled::answer(self, job)
    }

    fn run_on_arrays(&self, step: Option<&str>, job: &Job) -> Result<Box<dyn PlainParts>> {
        match step {
            Some(step) => Ok(Box::new(tiles::take_step(step, self, job)?)),
            None => Ok(self.run(job)?),
        }
    }
}
