//! The steps of a flood that Dask takes chunk by chunk.

use landbridge::{Starts, flood_tile, join_tiles, survey_tile, try_collect};
use landbridge_map::{Map, Need, Plain, Result, no_such_part};

use super::options::Options;
use crate::shared::Job;

/// `survey` tells how a tile's border is joined, `join` levels all borders, and `finish` floods a tile.
pub fn take_step(step: &str, given: &Options, job: &Job) -> Result<Plain> {
    let options = given.for_engine(job.context);
    let list = |name| job.inputs.given_integers(name);
    if let ("join", &[across, wraps]) = (step, list("layout").as_slice()) {
        // The surveys come end to end.
        let (words, edges) = (list("surveys"), list("edges"));
        let surveys = try_collect(edges.windows(2).map(|edge| &words[edge[0] as usize..edge[1] as usize]))?;
        let borders = join_tiles(&surveys, across as usize, options.connectivity, wraps != 0)?;
        return borders.into_iter().map(Plain::list).collect::<Result<_>>().map(Plain::Several);
    }
    let (map, starts) = (job.map(Need::default())?, job.inputs.given_raster("starts"));
    let starts = starts.as_ref().map(Map::grid);
    let starts = starts.as_ref().map_or(Starts::Rim, Starts::Cells);
    match step {
        "survey" => Plain::list(survey_tile(&map.grid(), starts, &options)?),
        "finish" => {
            let flood = flood_tile(&map.grid(), starts, &list("border"), &options)?;
            let reached = Plain::grid(flood.reached()?);
            Ok(Plain::Several(vec![Plain::Grid(flood.levels), reached]))
        }
        _ => Err(no_such_part(step)),
    }
}
