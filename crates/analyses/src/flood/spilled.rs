//! Flooding a map that does not fit in memory.

use landbridge::{Number, RaisedTotals, Reach, SpilledFlood, SpilledGrid, SpilledStarts, flood_spilled, try_collect};
use landbridge_map::sites::Sites;
use landbridge_map::{Lazy, Map, Need, OutputGrid, Result, Writer};

use super::options::Options;
use super::outputs::depth_grid;
use super::run::{NEED, NO_START, run};
use super::summary::{Overview, Raised};
use crate::shared::large::{Demands, Source, Spilling, file_that_needs_the_map, first_given};
use crate::shared::{Answer, Job, ZonalOptions};

/// What a run in memory takes beside two copies of the map, when it has as many pits as it can.
const MOST_BYTES_A_CELL: usize = 40;

struct Flooding<'a> {
    given: &'a Options,
    job: &'a Job<'a>,
}

impl Demands for Flooding<'_> {
    type Portions = Spilling;

    fn need(&self) -> Need {
        NEED
    }

    fn in_memory(&self, source: &Source) -> usize {
        source.cells().saturating_mul(source.read_bytes_a_cell + MOST_BYTES_A_CELL)
    }

    fn obstacle(&self, _: &Map) -> Option<String> {
        let of_options = || first_given([("min_depth", self.given.min_depth.is_some())]);
        file_that_needs_the_map(self.job, &["out", "reached", "depth"])
            .or_else(of_options)
            .or_else(|| self.given.starts.obstacle_to_strips())
    }

    fn within(&self, source: &Source, limit: usize) -> Option<(usize, Spilling)> {
        source.spilling(limit).filter(|(_, spilling)| spilling.workspace.suits_tiles_of(source.dim))
    }

    fn zonal(&self) -> &ZonalOptions {
        &self.given.zonal
    }
}

pub fn answer(given: &Options, job: &Job) -> Result<Answer> {
    let has_starts = given.starts.are_given();
    let levels = given.levels(has_starts)?;
    let Some((strips, Spilling { workspace, tile_rows })) = given.memory.strips(job, &Flooding { given, job })? else {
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
    let flood = map.with_file_name(flood_spilled(heights, starts, &options, &workspace))?;
    if select.is_some() && !has_a_valid_cell(&flood.levels)? {
        return Err(map.fault(NO_START));
    }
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
    let (map, known_count) = (overview.map, Lazy::default());
    let count = || known_count.get_or_find(|| map.with_file_name(flood.count_depressions())).copied();
    let raised = || {
        let (spacing, mut totals) = (map.spacing().unwrap_or_default(), RaisedTotals::default());
        map.with_file_name(flood.for_each_strip(|heights, strip| strip.add_raised(heights, &spacing, &mut totals)))?;
        Ok(Raised::of(count()?, totals, map))
    };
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

fn has_a_valid_cell(grid: &SpilledGrid) -> Result<bool> {
    let mut count = 0;
    grid.for_each_strip(|_, strip| strip.grid().count_valid().map(|valid| count += valid))?;
    Ok(count > 0)
}

fn reach(flood: &SpilledFlood, map: &Map, levels: &[Number]) -> Result<Vec<Reach>> {
    if levels.is_empty() { Ok(Vec::new()) } else { map.with_file_name(flood.reach(&map.spacing()?, levels)) }
}
