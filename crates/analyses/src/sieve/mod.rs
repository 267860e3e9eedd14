//! A map of classes without its specks.

mod options;
mod outputs;
mod page;
mod picture;
mod run;
mod spilled;
mod summary;

use crate::shared::{About, Analysis, Answer, Entry, Job};
use landbridge_map::{AnalysisResult, Plain, PlainParts, Result};
use options::Options;
use run::SieveResult;

pub const ENTRY: Entry = Entry::of::<Options, SieveResult>(About {
    name: "sieve",
    summary: "Remove the specks from a map of classes",
    description: "Each region that is too small takes the class of its largest neighbour, until nothing changes. \
        Use it to give a land cover map a minimum mapping unit.",
    answer: "the number of cells that changed",
    examples: &[
        "cover.tif --min-area 1ha --out clean.tif --polygons clean.gpkg",
        "cover.tif --min-cells 11 --connectivity 8 --out clean.tif",
    ],
    problem: None,
    result_class: "MapSieved",
    not_for_arrays: &["min_cells"],
    runs_in_strips: true,
});

impl Analysis for Options {
    fn run(&self, job: &Job) -> Result<Box<dyn AnalysisResult>> {
        Ok(Box::new(run::run(self, job)?))
    }

    fn answer(&self, job: &Job) -> Result<Answer> {
        spilled::answer(self, job)
    }

    fn run_on_arrays(&self, _step: Option<&str>, job: &Job) -> Result<Box<dyn PlainParts>> {
        let (.., sieved) = run::sieved(&job.map(run::NEED)?, self, job)?;
        Ok(Box::new(Plain::Grid(sieved.values)))
    }
}
