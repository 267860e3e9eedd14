//! From a request in real units to the engine's flood.

use landbridge::{Flood, FloodOptions, Grid, LabelOptions, Selection, Sources, Starts, try_collect};
use landbridge_geo::Result;
use landbridge_render::figure;

use super::found::Found;
use super::request::Request;
use crate::cells::count_valid;
use crate::context::{Context, Stage};
use crate::ground::Ground;
use crate::map::Map;
use crate::memory::Need;
use crate::sources::PlacedSources;

/// Finds the level at which water reaches each cell, the depressions, and what is reached at the levels asked for.
///
/// # Errors
/// If the map has no valid cell or has levels but no areas, a start has no valid cell, a level is not finite, or
/// there are levels but neither starts nor `from_rim`.
pub fn run(map: &Map, request: &Request, context: Context) -> Result<Found> {
    let request = &request.checked()?;
    map.expect_room_for(Need::FLOOD)?;
    context.stage(Stage::Analysing);
    // Depressions can be filled and counted on a map whose cells cannot be measured.
    let spacing = if request.levels.is_empty() { map.spacing().unwrap_or_default() } else { map.spacing()? };
    let grid = map.grid();
    let mut options = FloodOptions::default();
    options.falling = request.falling;
    options.upside_down = map.units().is_reversed();
    options.drain_voids = request.drain_voids;
    options.connectivity = request.connectivity.unwrap_or(options.connectivity);
    options.execution = context.execution();

    let (flood, sites) = match &request.starts {
        Some(starts) => {
            let ground = Ground::default().fitted_to(map, context)?;
            let placed = PlacedSources::new(starts, request.least_size, &ground, options.connectivity.into(), context)?;
            (placed.lend(|starts| from_starts(map, starts, request, &options))?, placed.named_sites())
        }
        None => {
            request.least_size.expect_no_limit()?;
            (map.blame(landbridge::flood(&grid, Starts::Rim, &options))?, Vec::new())
        }
    };
    let stored_levels = try_collect(request.levels.iter().map(|&level| map.units().stored(level)))?;
    let found = Found {
        depressions: map.blame(flood.depressions(&grid, &spacing))?,
        reaches: map.blame(flood.reach(&grid, &spacing, &stored_levels))?,
        map: map.clone(),
        request: request.clone(),
        flood,
        sites,
    };
    if request.drain_voids && request.starts.is_some() {
        context.warn("`drain_voids` changes nothing here, since voids are walls to a flood from starts".to_owned());
    }
    warn_of_the_levels(&found, context);
    if request.falling {
        warn_of_the_land(&found, context);
    }
    Ok(found)
}

fn from_starts(map: &Map, starts: Sources, request: &Request, options: &FloodOptions) -> Result<Flood> {
    let flood = |starts: Starts| map.blame(landbridge::flood(&map.grid(), starts, options));
    let select = match starts {
        Sources::Sites(cells) => return flood(Starts::Sites(cells)),
        Sources::Listed { cells, .. } => return flood(Starts::Cells(&landbridge::Grid::new(cells).with_nodata(0))),
        Sources::Patches(select) => select,
        _ => unreachable!("sources are placed in one of three forms"),
    };
    let selected = map.grid().only(select);
    if count_valid(&selected) == 0 {
        return Err(map.fault("`select` matches no valid cell; if the sea is nodata, give `nodata=None`"));
    }
    if !request.least_size.drops_any() {
        return flood(Starts::Cells(&selected));
    }
    let patches = large_patches(map, select, request, options)?;
    flood(Starts::Cells(&Grid::new(patches.view()).with_nodata(0)))
}

fn large_patches(
    map: &Map,
    select: &Selection,
    request: &Request,
    flood: &FloodOptions,
) -> Result<ndarray::Array2<u32>> {
    let mut options = LabelOptions::default();
    options.select = Some(select.clone());
    options.min_cells = request.least_size.cells;
    (options.min_area, options.spacing) = request.least_size.area_on(map)?;
    options.connectivity = flood.connectivity;
    options.execution = flood.execution;
    let patches = map.blame(landbridge::label(&map.grid(), &options))?;
    if patches.count == 0 {
        return Err(map.fault("every patch of `select` is smaller than `min_cells` or `min_area`"));
    }
    Ok(patches.labels)
}

fn warn_of_the_levels(found: &Found, context: Context) {
    let Request { falling, levels, .. } = &found.request;
    if let Some((&level, reach)) = levels.last().zip(found.reaches.last())
        && reach.cells == 0
    {
        let side = if *falling { "at or below" } else { "above" };
        context.warn(format!("nothing is reached at {}, since every start lies {side} that level", figure(level)));
    }
}

/// Warns where a falling flood takes the mainland for an island.
fn warn_of_the_land(found: &Found, context: Context) {
    let (map, grid) = (&found.map, found.map.grid());
    let is_at_a_start = |level| found.sites.iter().any(|&(site, _)| grid.get(site) == Some(level));
    if found.reaches.is_empty()
        && let Some(capped) = found.depressions.iter().find(|island| is_at_a_start(island.level))
    {
        let height = figure(map.units().real(capped.level));
        context.warn(format!(
            "levels stop at the start's own height, {height}, so the higher ground around it counts as an island; \
             to start from all high ground, give `select`"
        ));
    }
}
