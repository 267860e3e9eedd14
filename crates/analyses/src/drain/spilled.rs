//! Draining a map that does not fit in memory.

use std::cell::RefCell;
use std::ops::Range;

use landbridge::{NO_CODE, SpilledDrainage, drain_spilled, try_collect};
use landbridge_map::{GridCells, Map, OutputGrid, Result, Writer};

use super::options::Options;
use super::outlets::OutletFinder;
use super::result::number_of;
use super::run::{NEED, compass, in_stored_units, run};
use super::summary::Overview;
use crate::shared::large::{Spilling, SpillingDemands, file_that_needs_the_map, first_given};
use crate::shared::{Answer, Job};

fn obstacle(given: &Options, job: &Job, map: &Map) -> Option<String> {
    let Options { keep_depth, weight, zonal, .. } = given;
    let of_options = || first_given([("keep_depth", keep_depth.is_some()), ("weight", weight.is_some())]);
    file_that_needs_the_map(job, &["directions", "accumulation", "out", "table"])
        .or_else(of_options)
        .or_else(|| zonal.files().next().map(|(file, _)| format!("`{}`", file.option)))
        .or_else(|| map.units().is_reversed().then(|| "a negative scale".into()))
}

pub fn answer(given: &Options, job: &Job) -> Result<Answer> {
    let demands = SpillingDemands {
        need: NEED,
        most_bytes_a_cell: 40,
        has_tiles: true,
        zonal: &given.zonal,
        obstacle: &|map| obstacle(given, job, map),
    };
    let Some((strips, Spilling { workspace, tile_rows })) = given.memory.strips(job, &demands)? else {
        return job.deliver(&run(given, job)?);
    };
    let (listed, context) = (given.sites.listed(job)?, strips.context);
    let (options, least_area) = in_stored_units(given, &strips.map, context)?;
    let (map, heights) = strips.spill(&workspace)?;
    let drainage = map.with_file_name(drain_spilled(heights, &options, least_area, &workspace))?;

    let (ends, sea_cells) = (try_collect(drainage.large_ends.iter().map(|&(end, _)| end))?, drainage.sea_cells);
    let shared = RefCell::new(drainage);
    let area = |cell| shared.borrow_mut().area_at(cell);
    let finder = OutletFinder { map: &map, area: &area, least_area, has_sea: sea_cells > 0, context };
    let (sites, outlets) = finder.find(listed, || ends.into_iter())?;
    let mut drainage = shared.into_inner();
    let printing = job.printing;
    let catchments = match printing.json || printing.summary || job.files.wants("out") || job.files.wants("table") {
        true => map.with_file_name(drainage.catchments(&try_collect(outlets.iter().map(|&(cell, _)| cell))?))?,
        false => Vec::new(),
    };
    let sites = sites.as_ref();
    let overview =
        Overview { map: &map, least_area, sites, outlets: &outlets, catchments: &catchments, sinks: 0, sea_cells };
    let ends = (drainage.land, drainage.greatest_area);
    let json = || Ok(overview.json(map.with_file_name(drainage.count_streams())?));
    let answer = Answer::in_strips(printing, outlets.len() as u64, json, || Ok(overview.in_words(|| ends)))?;

    let mut writer = Writer::new(&map, context);
    for (option, path) in job.files.wanted() {
        if option == "table" {
            writer.table(path, overview.columns().finish())?;
            writer.companions(path)?;
        } else {
            writer.grid_in_strips(path, tile_rows, |add| {
                drainage.strips().try_for_each(|rows| add(strip_of(option, rows, &mut drainage, &overview)?))
            })?;
        }
    }
    writer.commit()?;
    Ok(answer)
}

fn strip_of(
    option: &str,
    rows: Range<usize>,
    drainage: &mut SpilledDrainage,
    overview: &Overview,
) -> Result<OutputGrid<'static>> {
    Ok(match option {
        "directions" => {
            OutputGrid::Ids(GridCells::Owned(drainage.codes(rows, compass(overview.map))?.into()), NO_CODE.into())
        }
        "accumulation" => OutputGrid::Measures(GridCells::Owned(drainage.areas(rows)?.into())),
        _ => {
            let numbers = drainage.labels(rows)?.mapv_into(|label| number_of(label, overview.sites));
            OutputGrid::Numbers(GridCells::Owned(numbers.into()))
        }
    })
}
