//! From a request in real units to the engine's network and its indices.

use landbridge::{Dispersal, Graph, Metric, Network, NetworkOptions, Sources, try_collect};
use landbridge_geo::{Error, Result};
use landbridge_render::{counted, rounded};

use super::found::{Found, Indices};
use super::request::Request;
use crate::area::Area;
use crate::context::{Context, Stage};
use crate::ground::FittedGround;
use crate::map::Map;
use crate::memory::Need;
use crate::sources::{Diagnosis, PlacedSources};

/// Links the sources, and measures how well they are connected.
///
/// # Errors
/// If the options contradict each other or are out of range, a weight is missing or negative, there is no source, a
/// source has no valid cell, the costs do not fit the map, or there would be too many links.
pub fn run(map: &Map, request: &Request, context: Context) -> Result<Found> {
    let metric = request.ground.metric(request.metric, false)?;
    let dispersal = request.checked_dispersal()?;
    map.expect_room_for(Need::network(request.sources.are_patches(), metric == Metric::Cost))?;
    context.stage(Stage::Analysing);
    let ground = request.ground.fitted_to(map, context)?.under(&request.sources);
    let given_area = given_landscape_area(map, request)?;
    let placed = PlacedSources::new(&request.sources, request.least_size, &ground, context)?;
    let given_weights = request.weights.as_deref().map(|layer| placed.weights(layer)).transpose()?;

    let within = request.within.or(dispersal.map(Dispersal::longest_link)).filter(|&within| within != f64::INFINITY);
    let network = placed.lend(|sources| link(&ground, sources, metric, within, request, context))?;
    let roster = placed.into_roster(&network.site_sources, &network.source_values)?;
    let stats = map.blame(network.measure_sources())?;
    let weights = match given_weights {
        Some(given) => try_collect(network.source_values.iter().map(|place| given[place.to_f64() as usize - 1]))?,
        None => try_collect(stats.iter().map(|source| source.area))?,
    };
    let graph = map.blame(network.graph(weights))?;
    context.warn_if(given_area.and_then(|area| area_warning(&graph, area)));
    if request.importance && within.is_none() && !request.neighbours {
        context
            .warn("every pair has a link of its own, so no source is a stepping stone; give `within` or `dispersal`");
    }
    let indices = map.blame(Indices::of(&graph, dispersal, request.importance))?;
    Ok(Found {
        unit: ground.unit(metric),
        landscape_area: given_area.unwrap_or(network.landscape_area),
        has_shares: given_area.is_some() || request.weights.is_none(),
        ground,
        network,
        roster,
        stats,
        graph,
        indices,
        dispersal,
        within,
        has_weights: request.weights.is_some(),
        corridor_width: request.corridor_width,
    })
}

fn given_landscape_area(map: &Map, request: &Request) -> Result<Option<f64>> {
    // Areas are a part of every summary.
    map.spacing()?;
    if request.weights.is_some() && matches!(request.landscape_area, Some(Area::SquareMetres(_))) {
        return Err(Error::invalid(
            "the unit of `weight` is not known, so give `landscape_area` as a plain number in that unit",
        ));
    }
    match request.landscape_area.map(|area| area.on(map)).transpose()? {
        Some(area) if !(area > 0.0 && area.is_finite()) => {
            Err(Error::invalid(format!("`landscape_area` must be finite and above 0, not {area}")))
        }
        area => Ok(area),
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
    let network = landbridge::network(&ground.map.grid(), sources, &options).map_err(|error| match error {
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
    diagnosis.warn(context);
    Ok(network)
}

/// PC and IIC are shares of the landscape only if the weights are parts of its area.
fn area_warning(graph: &Graph, landscape_area: f64) -> Option<String> {
    let all: f64 = graph.weights().iter().sum();
    (all > landscape_area * (1.0 + 1e-9)).then(|| {
        let [all, landscape] = [all, landscape_area].map(rounded);
        format!("the sources add up to {all}, more than the {landscape} of `landscape_area`, so PC and IIC may pass 1")
    })
}
