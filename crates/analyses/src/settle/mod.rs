//! A map after its neighbours have pooled their values.

mod options;
mod outputs;
mod page;
mod page_pools;
mod picture;
mod pools;
mod run;
mod steps;

use crate::shared::{About, Analysis, ContestText, Entry, Job, Problem};
use landbridge_formats::contest;
use landbridge_map::{AnalysisResult, PlainParts, Result};
use options::Options;
use run::SettleResult;

pub const ENTRY: Entry = Entry::of::<Options, SettleResult>(About {
    name: "settle",
    summary: "Let neighbours pool their values until nothing moves",
    description: "In each round, neighbours whose difference is within the limits join, and every region takes its \
        mean.",
    answer: "the number of rounds that changed a cell",
    examples: &["< in.txt", "N42E001.hgt --min-diff 5 --max-diff 20 --out settled.tif"],
    problem: Some(Problem {
        number: "16234",
        form: "Contest text is `N L R`, then N rows of N values.",
        refuses: &[],
        parse: |wording, text, strict| {
            let contest::Settle { values, min_diff, max_diff, .. } = contest::settle(wording, text, strict)?;
            let differences = Some([min_diff.into(), max_diff.into()]);
            Ok(ContestText { side: values.view().dim().0, values: Some(values), differences, sites: None })
        },
    }),
    result_class: "MapSettled",
    not_for_arrays: &["min_diff", "max_diff"],
    runs_in_strips: false,
});

impl Analysis for Options {
    fn run(&self, job: &Job) -> Result<Box<dyn AnalysisResult>> {
        Ok(Box::new(run::run(self, job)?))
    }

    fn run_on_arrays(&self, _step: Option<&str>, job: &Job) -> Result<Box<dyn PlainParts>> {
        Ok(Box::new(run::run_quietly(self, job)?))
    }
}
