//! Labelling a map that is in memory.

use landbridge::{LabelOptions, Labels};
use landbridge_map::{Context, Lazy, Map, Need, Result, Stage, ZonalColumns};
use ndarray::Array2;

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
    pub zonal: ZonalColumns,
    pub edge_depth: f64,
    /// Whether the table has these figures.
    pub shows_patches: bool,
    pub(super) patch_figures: Lazy<PatchFigures>,
}

/// For each region.
pub struct PatchFigures {
    pub core_areas: Vec<f64>,
    /// NaN for the only patch of its class.
    pub nearest: Vec<f64>,
}

impl LabelResult {
    pub fn find(map: Map, options: LabelOptions) -> Result<Self> {
        let labels = map.with_file_name(landbridge::label(&map.grid(), &options))?;
        let (zonal, patch_figures) = Default::default();
        Ok(Self { map, options, labels, zonal, edge_depth: 0.0, shows_patches: false, patch_figures })
    }

    /// The regions' numbers, and how many there are.
    pub fn zones(&self) -> (&Array2<u32>, usize) {
        (&self.labels.labels, self.labels.count)
    }
}

pub fn run(given: &Options, job: &Job) -> Result<LabelResult> {
    run_on(job.map(NEED)?, given, job)
}

pub fn run_on(map: Map, given: &Options, job: &Job) -> Result<LabelResult> {
    let (layers, shows_patches) = (given.zonal.open(&map, job)?, given.measures_patches(job.files)?);
    let edge_depth = given.edge_depth.map_or(Ok(0.0), |depth| depth.on(&map))?;
    let result = regions_of(map, given, job.context)?;
    expect_a_selected_cell(&result.map, &result.options, result.labels.count)?;
    let zonal = layers.measure(&result.map, || Ok(result.zones()), job.context)?;
    Ok(LabelResult { zonal, edge_depth, shows_patches, ..result })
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
