//! From options in real units to the engine's drainage.

use landbridge::{Cell, Compass, DrainOptions, Drainage, Sea, Spacing, try_collect};
use landbridge_map::{Context, LEAST_SEA, Lazy, Map, Measure, Need, Result, Stage, ZonalColumns, ZonalLayers};
use ndarray::Array2;

use super::options::Options;
use super::outlets::OutletFinder;
use super::result::DrainResult;
use crate::shared::Job;

/// The directions, the areas, and each cell's catchment.
pub const NEED: Need = Need { copies: 0, bytes: 13 };
const CELLS_OF_A_STREAM: f64 = 1000.0;

pub fn run(given: &Options, job: &Job) -> Result<DrainResult> {
    let context = job.context;
    given.expect_a_use_for_the_weight(job)?;
    let listed = given.sites.listed(job)?;
    let map = job.map(NEED)?.rising()?;
    let (options, least_area) = in_stored_units(given, &map, context)?;
    let layers = given.zonal.open(&map, job)?;
    let weight = ZonalLayers::open(given.weight.iter().map(|file| (file, Measure::Sum)), &map, job.inputs, context)?;

    context.stage(Stage::Analysing);
    let drainage = map.with_file_name(landbridge::drain(&map.grid(), &options))?;
    let weighted = (!weight.is_empty()).then(|| weigh(&weight, &drainage, &map, context)).transpose()?;
    let areas = map.with_file_name(drainage.areas())?;
    let area = |Cell { row, col }| areas.get((row, col)).copied().filter(|area| !area.is_nan());
    let finder = OutletFinder { map: &map, area: &area, least_area, has_sea: drainage.sea_cells > 0, context };
    let (sites, outlets_with_areas) = finder.find(listed, || drainage.ends())?;
    let outlets = try_collect(outlets_with_areas.iter().map(|&(cell, _)| cell))?;
    let (zonal, catchments, streams) = (ZonalColumns::default(), Lazy::default(), Lazy::default());
    let mut result = DrainResult {
        map,
        drainage,
        areas,
        weighted,
        least_area,
        sites,
        outlets,
        outlets_with_areas,
        zonal,
        catchments,
        streams,
    };
    result.zonal = layers.measure(&result.map, || Ok((&result.catchments()?.labels, result.outlets.len())), context)?;
    Ok(result)
}

/// The engine's options, and the area at which a stream starts.
pub fn in_stored_units(given: &Options, map: &Map, context: Context) -> Result<(DrainOptions, f64)> {
    let spacing = map.spacing()?;
    let least_area = given.min_area.map_or_else(|| Ok(usual_least_area(map, &spacing)), |area| area.on(map))?;
    let options = DrainOptions {
        spacing,
        keep_depth: given.keep_depth.map(|depth| map.units().stored_difference(depth.into()).to_f64()),
        sea: LEAST_SEA.on(map).ok().map(|least_area| Sea { height: map.units().stored(0.into()), least_area }),
        execution: context.execution(),
    };
    Ok((options, least_area))
}

/// Which way the rows and columns of a map run. One that has no place has north at its top.
pub fn compass(map: &Map) -> Compass {
    let Some([_, x_across, x_down, _, y_across, y_down]) = map.georeference().transform().filter(|_| map.is_placed())
    else {
        return Compass::default();
    };
    let is_transposed = x_across == 0.0 && y_down == 0.0;
    let (east, north) = if is_transposed { (x_down, y_across) } else { (x_across, y_down) };
    Compass { is_south_up: north > 0.0, is_east_left: east < 0.0, is_transposed }
}

fn usual_least_area(map: &Map, spacing: &Spacing) -> f64 {
    let (rows, cols) = map.georeference().dim();
    CELLS_OF_A_STREAM * spacing.cell_area(Cell::new(rows / 2, cols / 2))
}

/// Each cell is a zone of its own, so that a raster on another grid keeps its sum.
fn weigh(weight: &ZonalLayers, drainage: &Drainage, map: &Map, context: Context) -> Result<Array2<f64>> {
    let dim = map.georeference().dim();
    let count = dim.0 * dim.1;
    let zones = || Ok((Array2::from_shape_vec(dim, try_collect(1..=count as u32)?).expect("one for each cell"), count));
    let weights = Array2::from_shape_vec(dim, weight.measure(map, zones, context)?.into_first());
    map.with_file_name(drainage.accumulate(weights.expect("one for each cell")))
}
