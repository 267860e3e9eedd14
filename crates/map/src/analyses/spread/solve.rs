//! From a request in real units to the engine's spread.

use landbridge::{Connectivity, Metric, Sources, Spread};
use landbridge_geo::Result;

use super::found::Found;
use super::request::Request;
use crate::context::{Context, Stage};
use crate::ground::FittedGround;
use crate::map::Map;
use crate::memory::Need;
use crate::sources::{Diagnosis, PlacedSources};

/// Finds the order in which the sources merge.
///
/// # Errors
/// If the options contradict each other, there is no source, a source has no valid cell, or the costs do not fit the
/// map. Sources that can never meet are no error: the result has no answer.
pub fn run(map: &Map, request: &Request, context: Context) -> Result<Found> {
    let metric = request.ground.metric(request.metric, map.georeference().transform().is_none())?;
    map.expect_room_for(Need::spread(request.sources.are_patches(), metric == Metric::Cost))?;
    context.stage(Stage::Analysing);
    let ground = request.ground.fitted_to(map, context)?.under(&request.sources);
    let placed = PlacedSources::new(&request.sources, request.least_size, &ground, context)?;
    let spread = placed.lend(|sources| solve(&ground, sources, metric, request, context))?;
    let roster = placed.into_roster(&spread.site_sources, &spread.source_values)?;
    Ok(Found::new(ground, spread, roster, request))
}

fn solve(
    ground: &FittedGround,
    sources: Sources,
    metric: Metric,
    request: &Request,
    context: Context,
) -> Result<Spread> {
    let map = &ground.map;
    if let Sources::Sites(cells) = sources
        && metric == Metric::Steps
        && map.raster().is_none()
    {
        let connectivity = request.connectivity.unwrap_or(Connectivity::Four);
        let dim = map.georeference().dim();
        return map.blame(landbridge::spread_in_the_open(dim, cells, connectivity, context.execution()));
    }
    let options = ground.options(metric, request.connectivity, request.least_size, context)?;
    let diagnosis = Diagnosis::new(ground, sources);
    let spread = landbridge::spread(&map.grid(), sources, &options);
    let spread = spread.map_err(|error| diagnosis.explain(error, request.least_size))?;
    diagnosis.warn(context);
    Ok(spread)
}
