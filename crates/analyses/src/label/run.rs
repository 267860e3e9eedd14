//! Labelling a map that is in memory.

use landbridge::{LabelOptions, Labels};
use landbridge_map::{Context, Map, Need, Result, Stage};

use super::options::Options;
use crate::shared::Job;

pub const NOTHING_SELECTED: &str = "`select` matches no valid cell";
/// The labels.
pub const NEED: Need = Need { copies: 0, bytes: 4 };

pub struct LabelResult {
    pub map: Map,
    /// In stored values.
    pub options: LabelOptions,
    pub labels: Labels,
}

impl LabelResult {
    pub fn find(map: Map, options: LabelOptions) -> Result<Self> {
        let labels = map.with_file_name(landbridge::label(&map.grid(), &options))?;
        Ok(Self { map, options, labels })
    }
}

pub fn run(given: &Options, job: &Job) -> Result<LabelResult> {
    run_on(job.map(NEED)?, given, job.context)
}

pub fn run_on(map: Map, given: &Options, context: Context) -> Result<LabelResult> {
    let result = regions_of(map, given, context)?;
    expect_a_selected_cell(&result.map, &result.options, result.labels.count)?;
    Ok(result)
}

pub fn regions_of(map: Map, given: &Options, context: Context) -> Result<LabelResult> {
    context.stage(Stage::Analysing);
    let options = given.on(&map, context)?;
    LabelResult::find(map, options)
}

/// Tells a selection that matches nothing, which is a mistake, from one whose regions were all too small.
pub fn expect_a_selected_cell(map: &Map, options: &LabelOptions, regions: usize) -> Result<()> {
    match &options.select {
        Some(select) if regions == 0 && map.grid().only(select).count_valid()? == 0 => Err(map.fault(NOTHING_SELECTED)),
        _ => Ok(()),
    }
}
