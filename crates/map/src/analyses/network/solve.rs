//! From a request in real units to the engine's network and its indices.

use landbridge::{Dispersal, Graph, Metric, Network, NetworkOptions, Sources, try_collect, valid_area};
use landbridge_geo::{Error, Result};
use landbridge_render::{counted, rounded};

use super::found::{Found, Indices};
use super::request::Request;
use crate::area::Area;
use crate::cells::count_valid;
use crate::context::{Context, Stage};
use crate::ground::FittedGround;
use crate::map::Map;
use crate::memory::Need;
use crate::sources::{Diagnosis, PlacedSources, Roster, squeezes_in_words};

/// Links the sources, and measures how well they are connected.
///
/// # Errors
/// If the options contradict each other or are out of range, a weight is missing or negative, there is no source, a
/// source has no valid cell, the costs do not fit the map, or there would be too many links.
pub fn run(map: &Map, request: &Request, context: Context) -> Result<Found> {
    let metric = request.ground.metric(request.metric, Metric::Straight)?;
    let dispersal = request.checked_dispersal()?;
    map.expect_room_for(Need::network(request.sources.are_patches(), metric == Metric::Cost))?;
    context.stage(Stage::Analysing);
    let ground = request.ground.fitted_to(map, context)?;
    let landscape_area = landscape_area(&ground, request)?;
    let placed = PlacedSources::new(&request.sources, request.least_size, &ground, context)?;
    let given_weights = request.weights.as_deref().map(|layer| placed.weights(layer)).transpose()?;

    let within = request.within.or(dispersal.map(Dispersal::longest_link)).filter(|&within| within != f64::INFINITY);
    let network = placed.lend(|sources| link(&ground, sources, metric, within, request, context))?;
    let roster = placed.into_roster(&network.site_sources, &network.source_values)?;
    context.warn_if(squeeze_warning(map, &roster, &network));
    let stats = map.blame(network.measure_sources())?;
    let weights = match given_weights {
        Some(given) => try_collect(network.source_values.iter().map(|place| given[place.to_f64() as usize - 1]))?,
        None => try_collect(stats.iter().map(|source| source.area))?,
    };
    let graph = map.blame(network.graph(weights))?;
    context.warn_if(area_warning(&graph, landscape_area, request));
    warn_of_the_pairs(&ground, metric, within, request, context);
    let indices = map.blame(Indices::of(&graph, dispersal, request.importance))?;
    Ok(Found {
        unit: ground.unit(metric),
        ground,
        network,
        roster,
        stats,
        graph,
        indices,
        dispersal,
        within,
        landscape_area,
        has_weights: request.weights.is_some(),
        corridor_width: request.corridor_width,
    })
}

fn landscape_area(ground: &FittedGround, request: &Request) -> Result<f64> {
    let map = &ground.map;
    let spacing = map.spacing()?;
    match request.landscape_area.map(|area| area.on(map)).transpose()? {
        Some(area) if area > 0.0 && area.is_finite() => Ok(area),
        Some(area) => Err(Error::invalid(format!("`landscape_area` must be finite and above 0, not {area}"))),
        None => map.blame(valid_area(&ground.unburned(), &spacing)),
    }
}

fn link(
    ground: &FittedGround,
    sources: Sources,
    metric: Metric,
    within: Option<f64>,
    request: &Request,
    context: Context,
) -> Result<Network> {
    let mut options = NetworkOptions::default();
    options.ground = ground.options(metric, request.connectivity, request.least_size, context)?;
    options.within = within.unwrap_or(f64::INFINITY);
    options.neighbours = request.neighbours;
    let diagnosis = Diagnosis::new(ground, sources);
    let network = landbridge::network(&ground.grid(), sources, &options).map_err(|error| match error {
        landbridge::Error::TooManyLinks { limit } => {
            let shorter = if within.is_some() { "a shorter " } else { "" };
            let limit = counted(limit, "link");
            Error::too_large(format!(
                "the network would pass the limit of {limit}; give {shorter}`within` or `neighbours`"
            ))
            .in_file(ground.map.name())
        }
        other => diagnosis.explain(other, request.least_size),
    })?;
    diagnosis.warn(metric, context);
    Ok(network)
}

fn squeeze_warning(map: &Map, roster: &Roster, network: &Network) -> Option<String> {
    let mut squeezing = network.links().iter().filter(|link| link.squeezes);
    let first = squeezing.next()?;
    Some(squeezes_in_words(map, roster, 1 + squeezing.count(), [first.from, first.to], None))
}

/// Warns where the pairs that are linked will not be those that were meant.
fn warn_of_the_pairs(ground: &FittedGround, metric: Metric, within: Option<f64>, request: &Request, context: Context) {
    if request.importance && within.is_none() && !request.neighbours {
        context
            .warn("every pair has a link of its own, so no source is a stepping stone; give `within` or `dispersal`");
    }
    if request.within.is_none() && request.probability.is_some_and(|probability| probability < 0.01) {
        context.warn("links stop where the probability is 1%, which is short of `dispersal`; give `within`");
    }
    let grid = ground.grid();
    if request.neighbours && metric == Metric::Straight && count_valid(&grid) < grid.rows() * grid.cols() {
        context.warn(
            "territories do not meet across nodata or barriers, so `neighbours` links no pair that only those part, \
             such as two islands; to link them, give `within` instead",
        );
    }
}

/// PC and IIC are shares of the landscape only if the weights are parts of its area.
fn area_warning(graph: &Graph, landscape_area: f64, request: &Request) -> Option<String> {
    let all: f64 = graph.weights().iter().sum();
    let landscape = rounded(landscape_area);
    match request.landscape_area {
        None if request.weights.is_some() => Some(format!(
            "PC and IIC divide the weights by the map's area, {landscape}; \
             unless the weights are areas in that unit, give `landscape_area` in theirs"
        )),
        Some(Area::SquareMetres(_)) if request.weights.is_some() => Some(format!(
            "`landscape_area` has a unit, so it counts as {landscape} of the map's units squared; \
             unless the weights are in those too, give it as a plain number in theirs"
        )),
        Some(_) if all > landscape_area => Some(format!(
            "the sources add up to {}, more than the {landscape} of `landscape_area`, so PC and IIC may pass 1",
            rounded(all)
        )),
        _ => None,
    }
}
