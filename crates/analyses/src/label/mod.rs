//! The regions of a map, and their sizes.

mod budget;
mod classes;
mod files;
mod options;
mod outputs;
mod page;
mod picture;
mod run;
mod steps;
mod strips;
mod summary;

use crate::shared::{About, Analysis, Answer, Entry, Job};
use landbridge_map::{AnalysisResult, PlainParts, Result};
use options::Options;
pub use run::LabelResult;

pub const ENTRY: Entry = Entry::of::<Options, LabelResult>(About {
    name: "label",
    summary: "Find the regions of equal, similar or selected values",
    description: "Use it for the patches of a land cover class, or the terraces of an elevation model. By default, \
        equal values join. Regions are numbered from 1, in the order in which a row-by-row scan meets \
        them.",
    answer: "the number of regions",
    examples: &[
        "cover.tif --out regions.tif --table regions.csv",
        "cover.tif --select 41..43 --connectivity 8 --min-area 5ha --polygons forest.gpkg",
        "cover.tif --mask park.gpkg --connectivity 8 --class-table classes.csv --edge-depth 100m",
        "N42E001.hgt --max-diff 10",
        "national.vrt --select 41..43 --out patches.tif --memory 1000",
    ],
    problem: None,
    result_class: "MapLabels",
    not_for_arrays: &["edge_depth"],
    runs_in_strips: true,
});

impl Analysis for Options {
    fn run(&self, job: &Job) -> Result<Box<dyn AnalysisResult>> {
        Ok(Box::new(run::run(self, job)?))
    }

    fn check(&self) -> Result<()> {
        self.expect_one_rule()
    }

    fn answer(&self, job: &Job) -> Result<Answer> {
        files::answer(self, job)
    }

    /// An array, or a chunk of one, may well have no selected cell.
    fn run_on_arrays(&self, _step: Option<&str>, job: &Job) -> Result<Box<dyn PlainParts>> {
        Ok(Box::new(run::regions_of(job.map(run::NEED)?, self, job.context)?))
    }
}
