//! The steps of an accumulation that Dask takes chunk by chunk.

use landbridge::{Cell, DrainedTile, join_drained_tiles};
use landbridge_map::{Need, Plain, Result, no_such_part, zeros};

use super::run::compass;
use crate::shared::Job;

/// `survey` tells what leaves a tile, `join` what enters each, and `finish` gives a tile's accumulation.
pub fn take_step(step: &str, job: &Job) -> Result<Plain> {
    let inputs = job.inputs;
    if step == "join" {
        let inflows = job.join_tiles(join_drained_tiles)?;
        return inflows.into_iter().map(Plain::list).collect::<Result<_>>().map(Plain::Several);
    }
    // The whole map is there for the size of its cells, and is never read.
    let (Some(whole), &[top, left]) = (inputs.given_raster("whole"), inputs.given_integers("origin").as_slice()) else {
        return Err(no_such_part(step));
    };
    let map = job.map(Need::default())?;
    let tile = DrainedTile::new(&map.grid(), compass(&whole), job.context.execution())?;
    let dim = map.georeference().dim();
    let (weights, unit) = match inputs.given_raster("weights") {
        Some(given) => {
            let mut weights = zeros(dim)?;
            given.grid().for_each_row(|row, values| {
                weights.row_mut(row).assign(&ndarray::aview1(values));
                Ok::<_, landbridge::Error>(())
            })?;
            (weights, 1.0)
        }
        None => whole.spacing()?.areas_of_a_tile(Cell::new(top as usize, left as usize), dim)?,
    };
    match (step, inputs.given_floats("border")) {
        ("survey", _) => Plain::list(tile.survey(weights)?),
        ("finish", Some(inflows)) => Ok(Plain::grid(tile.accumulate(weights, &inflows)? * unit)),
        _ => Err(no_such_part(step)),
    }
}
