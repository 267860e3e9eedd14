//! From options in real units to the engine's spread.

use std::sync::Arc;

use landbridge::{Connectivity, Metric, Nearest, Sources, Spread, Territories};
use landbridge_map::{
    Context, Diagnosis, FittedSurface, Lazy, LeastSize, Map, Need, PlacedSources, Result, SourceNaming, Stage,
    ZonalColumns,
};

use landbridge_render::colours::distances;
use landbridge_render::scale::Scale;

use super::options::Options;
use crate::shared::{Job, expect_paths_to_stay};

pub struct SpreadResult {
    pub surface: FittedSurface,
    pub territories: Arc<Territories>,
    spread: Lazy<Spread>,
    pub naming: SourceNaming,
    pub zonal: ZonalColumns,
    pub within: Option<f64>,
    pub shows_owners: bool,
    /// Whether the views colour the ground by its length from a source, since that is what the run is about.
    pub shows_distances: bool,
    /// That of lengths, such as `steps` or `m`.
    pub unit: String,
    pub nearest: Lazy<Nearest>,
}

impl SpreadResult {
    /// The links are found only when they are asked for.
    pub fn spread(&self) -> Result<&Spread> {
        self.spread.get_or_find(|| self.surface.map.with_file_name(self.territories.link()))
    }

    /// Of the cells that are reached.
    pub(super) fn greatest_distance(&self) -> Result<f64> {
        Ok(self.nearest()?.distance.iter().copied().filter(|distance| distance.is_finite()).fold(0.0, f64::max))
    }

    pub(super) fn distance_scale(&self) -> Result<Scale> {
        Ok(Scale::up_to(distances(), self.greatest_distance()?))
    }
}

/// The patches' numbers and, by cost, each cell's cost, total and way back.
fn need(has_patches: bool, is_by_cost: bool) -> Need {
    Need { copies: 0, bytes: 4 * usize::from(has_patches) + 17 * usize::from(is_by_cost) }
}

/// Sources that can never meet are no error: the result has no answer.
pub fn run(given: &Options, job: &Job) -> Result<SpreadResult> {
    let need = need(given.sources.are_patches(), given.surface.is_by_cost());
    // How many cells a burn opens is told of the whole map.
    let keeps_near = job.wants_only(&["links", "table", "polygons"]) && !given.surface.costs.burns.have_costs();
    given.sources.read_near(job, need, keeps_near, |map, sources, job| run_on(given, map, sources, job))
}

fn run_on(given: &Options, map: Map, sources: landbridge_map::Sources, job: &Job) -> Result<SpreadResult> {
    let (has_patches, least, context) = (given.sources.are_patches(), given.sources.size.least(), job.context);
    let surface = given.surface.read(&map, job)?;
    let metric = surface.metric(!map.is_placed())?;
    map.expect_room_for(need(has_patches, metric == Metric::Cost))?;
    let within = given.within.map(|within| within.of_links(metric, &map)).transpose()?;
    let layers = given.zonal.open(&map, job)?;

    context.stage(Stage::Analysing);
    let fitted = surface.fitted_to(&map, context)?.under(sources.patches());
    let placed = PlacedSources::new(&sources, least, &fitted, surface.joins(metric), context)?;
    let spread = Lazy::default();
    let territories = placed.with_engine_sources(|sources| match sources {
        Sources::Sites(cells) if metric == Metric::Steps && !map.has_cells() => {
            let (dim, connectivity) = (map.georeference().dim(), surface.connectivity.unwrap_or(Connectivity::Four));
            let find =
                || map.with_file_name(landbridge::spread_in_the_open(dim, cells, connectivity, context.execution()));
            Ok(spread.get_or_find(find)?.territories.clone())
        }
        _ => spread_over(&fitted, sources, metric, least, context),
    })?;
    if map.is_a_part() {
        let spread = spread.get_or_find(|| map.with_file_name(territories.link()))?;
        let longest = if spread.groups() > 1 { f64::INFINITY } else { spread.longest_link() };
        expect_paths_to_stay(longest, metric, &map, || spread.nearest())?;
    }
    let naming = placed.into_naming(&territories.site_sources, &territories.source_values)?;
    Ok(SpreadResult {
        zonal: naming.zonal(&layers, &map, || territories.source_cells(), territories.sources, context)?,
        naming,
        unit: fitted.unit(metric),
        surface: fitted,
        shows_distances: !map.is_contest() && (territories.sources == 1 || job.files.wants("distance")),
        territories,
        spread,
        within,
        shows_owners: given.show_owners,
        nearest: Lazy::default(),
    })
}

fn spread_over(
    surface: &FittedSurface,
    sources: Sources,
    metric: Metric,
    least: LeastSize,
    context: Context,
) -> Result<Arc<Territories>> {
    let diagnosis = Diagnosis::new(surface, sources);
    let found = landbridge::territories(&surface.map.grid(), sources, &surface.options(metric, least, context)?);
    let found = found.map_err(|error| diagnosis.explain(error, least))?;
    diagnosis.warn(context);
    Ok(found)
}
