//! Flow directions, accumulation, catchments and streams, from heights that need no preparing.

mod options;
mod outlets;
mod outputs;
mod page;
mod parts;
mod picture;
mod result;
mod run;
mod spilled;
mod steps;
mod summary;
mod tiles;
mod view;

use crate::shared::{About, Analysis, Answer, Entry, Job};
use landbridge_map::{AnalysisResult, PlainParts, Result};
use options::Options;
use result::DrainResult;

pub const ENTRY: Entry = Entry::of::<Options, DrainResult>(About {
    name: "drain",
    summary: "Find flow directions, catchments and streams",
    description: "The heights need no filling first: water crosses depressions, flats and voids, and ends at the map's edge or \
        the sea. With sites it finds their catchments, and else those of all large outlets.",
    answer: "the number of catchments",
    examples: &[
        "N42E001.hgt --polygons catchments.gpkg --streams streams.gpkg --min-area 5km2",
        "N42E001.hgt --site 1.4913,42.4637 --snap 5 --table gauges.csv --mean rain.tif",
        "lidar.tif --keep-depth 2 --directions d8.tif --accumulation area.tif",
    ],
    problem: None,
    result_class: "MapDrain",
    not_for_arrays: &["weight"],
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
            Some(step) => Ok(Box::new(tiles::take_step(step, job)?)),
            None => Ok(Box::new(parts::DrainParts::of(run::run(self, job)?)?)),
        }
    }
}
