//! Flooding a map that does not fit in memory.

use landbridge::{Number, RaisedTotals, Reach, SpilledFlood, SpilledStarts, flood_spilled, try_collect};
use landbridge_map::sites::Sites;
use landbridge_map::{Lazy, Map, OutputGrid, Result, Writer};

use super::options::Options;
use super::outputs::depth_grid;
use super::run::{NEED, NO_START, run};
use super::summary::{Overview, Raised};
use crate::shared::large::{Spilling, SpillingDemands, file_that_needs_the_map, first_given};
use crate::shared::{Answer, Job};

fn obstacle(given: &Options, job: &Job) -> Option<String> {
    let of_options = || first_given([("min_depth", given.min_depth.is_some())]);
    file_that_needs_the_map(job, &["out", "reached", "depth"])
        .or_else(of_options)
        .or_else(|| given.starts.obstacle_to_strips())
}

pub fn answer(given: &Options, job: &Job) -> Result<Answer> {
    let has_starts = given.starts.are_given();
    let levels = given.levels(has_starts)?;
    let demands = SpillingDemands {
        need: NEED,
        most_bytes_a_cell: 40,
        has_tiles: true,
        zonal: &given.zonal,
        obstacle: &|_| obstacle(given, job),
    };
    let Some((strips, Spilling { workspace, tile_rows })) = given.memory.strips(job, &demands)? else {
        return job.deliver(&run(given, job)?);
    };
    let context = strips.context;
    given.starts.expect_no_option_without_sources()?;
    let listed = given.starts.listed_sites(job)?.map(Sites::Listed);
    given.zonal.open(&strips.map, job)?;
    (!levels.is_empty()).then(|| strips.map.spacing()).transpose()?;
    let (map, heights) = strips.spill(&workspace)?;
    let options = given.on(&map, context);

    let is_valid = |cell| heights.get(cell).is_ok_and(|height| height.is_some());
    let placed = listed.map(|sites| sites.place(&map, is_valid, options.connectivity.into(), context)).transpose()?;
    let select = given.starts.selection().map(|select| map.units().stored_selection(select));
    let starts = match (&placed, &select) {
        (Some(placed), _) => SpilledStarts::Sites(&placed.cells),
        (None, Some(select)) => SpilledStarts::Selected(select),
        (None, None) => SpilledStarts::Rim,
    };
    let flood = match flood_spilled(heights, starts, &options, &workspace) {
        Err(landbridge::Error::NoValidStart) if select.is_some() => Err(map.fault(NO_START)),
        outcome => map.with_file_name(outcome),
    }?;
    let reaches = reach(&flood, &map, &try_collect(levels.iter().map(|&level| map.units().stored(level)))?)?;
    let overview = Overview {
        map: &map,
        options: &options,
        levels: &levels,
        reaches: &reaches,
        has_starts,
        sites: placed.map_or(0, |placed| placed.cells.len()),
        min_depth: None,
        unreached: flood.unreached,
    };
    overview.warn_of_the_levels(context);
    let answer = tell(&flood, &overview, job)?;

    let mut writer = Writer::new(&map, context);
    for (option, path) in job.files.wanted() {
        match option {
            "out" => writer.spilled_map_values(path, tile_rows, &flood.levels, None),
            _ => writer.grid_in_strips(path, tile_rows, |add| {
                flood.for_each_strip(|heights, strip| match option {
                    "reached" => add(OutputGrid::Flags(strip.reached()?)),
                    _ => add(depth_grid(&overview, heights, strip)?),
                })
            }),
        }?;
    }
    writer.commit()?;
    Ok(answer)
}

fn tell(flood: &SpilledFlood, overview: &Overview, job: &Job) -> Result<Answer> {
    let (map, known_count, known_raised) = (overview.map, Lazy::default(), Lazy::default());
    let count = || known_count.get_or_find(|| map.with_file_name(flood.count_depressions())).copied();
    let add_up = || {
        let (spacing, mut totals) = (map.spacing().unwrap_or_default(), RaisedTotals::default());
        map.with_file_name(flood.for_each_strip(|heights, strip| strip.add_raised(heights, &spacing, &mut totals)))?;
        Ok(Raised::of(count()?, totals, map))
    };
    let raised = || known_raised.get_or_find(add_up).copied();
    // No cell has a level before that of the first start.
    let first_start = || {
        let mut first = None;
        flood.for_each_strip(|_, strip| {
            first = overview.first_of(strip.starts().filter_map(|cell| strip.level(cell)).chain(first));
            Ok::<_, landbridge::Error>(())
        })?;
        Ok(first)
    };
    let standing = || Ok(reach(flood, map, overview.standing_level(first_start)?.as_slice())?.pop());
    let json = || Ok(overview.json(&raised()?));
    Answer::in_strips(job.printing, overview.answer(count)?, json, || overview.in_words(raised, standing))
}

fn reach(flood: &SpilledFlood, map: &Map, levels: &[Number]) -> Result<Vec<Reach>> {
    if levels.is_empty() { Ok(Vec::new()) } else { map.with_file_name(flood.reach(&map.spacing()?, levels)) }
}
