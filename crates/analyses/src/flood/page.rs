//! Each cell's level, the curve of the flood, and the depressions.

use landbridge::{Cell, Depression, Number, try_filled};
use serde_json::{Value, json};

use super::change::ChangedLand;
use super::run::FloodResult;
use super::view::FloodView;
use super::view::{held, stages};
use landbridge_map::Result;
use landbridge_render::Measures;
use landbridge_render::Scene;
use landbridge_render::colours::OUTLET;
use landbridge_render::page::Describe;
use landbridge_render::page::map::area_unit;
use landbridge_render::page::pack::{pack, single};
use landbridge_render::page::relief;
use landbridge_render::reduction::Reduction;

/// Enough for every whole metre of most terrain.
const MOST_STAGES: usize = 4000;
const MOST_PIECES: usize = 2000;
const MOST_DEPRESSIONS: usize = 20_000;

impl Describe for FloodResult {
    fn script(&self) -> &'static str {
        include_str!("page.js")
    }

    fn describe(&self, scene: &Scene, reduction: &Reduction) -> Result<Value> {
        let found = self.view()?;
        reduction.expect_room(size_of::<f64>() + 1)?;
        // Most cells are at their own level, and a gap packs into less than a number.
        let raised = reduction.sample_with(|cell| {
            found
                .flood
                .level(cell)
                .filter(|&level| Some(level) != scene.grid.get(cell))
                .map_or(f64::NAN, Number::to_f64)
        });
        let unreached = reduction.sample_with(|cell| found.flood.level(cell).is_none());
        let relief = relief::describe(scene, reduction)?;
        let stages = stages(scene, found, MOST_STAGES)?;
        let stage_of = |asked: &landbridge::Reach| {
            stages
                .iter()
                .position(|stage| held(scene, stage.level) == held(scene, asked.level) && stage.cells == asked.cells)
        };
        Ok(json!({
            "relief": relief,
            "outletColour": OUTLET,
            "isFalling": found.is_falling(),
            "storedDirection": found.stored_direction(),
            "drainsVoids": found.flood.options().drain_voids,
            "hasStarts": found.has_starts,
            "raised": pack(raised)?,
            "unreached": pack(unreached)?,
            "standing": found.standing.as_ref().map(stage_of),
            "changed": self.changed_land(MOST_PIECES)?.map(|land| describe_land(scene, &land, reduction)).transpose()?,
            "asked": found.reaches.iter().map(stage_of).collect::<Vec<_>>(),
            "stages": {
                "levels": pack(stages.iter().map(|stage| held(scene, stage.level)))?,
                "cells": pack(stages.iter().map(|stage| stage.cells as f64))?,
                "areas": pack(stages.iter().map(|stage| stage.area))?,
                "areaUnit": area_unit(scene, stages.last().map_or(0.0, |stage| stage.area)),
            },
            "depressions": describe_depressions(scene, found, &self.outlets()?, reduction)?,
        }))
    }
}

fn describe_land(scene: &Scene, land: &ChangedLand, reduction: &Reduction) -> Result<Value> {
    Ok(json!({
        "count": land.count,
        "cells": pack(reduction.sample_or_any(&land.cells)?)?,
        "areaUnit": area_unit(scene, land.pieces.first().map_or(0.0, |piece| piece.area / 100.0)),
        "areas": pack(land.pieces.iter().map(|piece| single(piece.area)))?,
        "rows": pack(land.pieces.iter().map(|piece| piece.middle.row as f64))?,
        "cols": pack(land.pieces.iter().map(|piece| piece.middle.col as f64))?,
    }))
}

/// The largest depressions by volume, or islands by area. The map's cells point into this list, from 1.
fn describe_depressions(scene: &Scene, found: FloodView, outlets: &[Cell], reduction: &Reduction) -> Result<Value> {
    let all = found.depressions;
    let listed = found.largest_depressions(MOST_DEPRESSIONS)?;
    let mut places = try_filled(0_u32, all.count + 1)?;
    for (place, &(index, _)) in (1..).zip(&listed) {
        places[index + 1] = place;
    }
    let step = scene.units.step() * found.length_of_a_height.unwrap_or(1.0);
    reduction.expect_room(size_of::<u32>())?;
    let column = |value: &dyn Fn(usize, &Depression) -> f64| pack(listed.iter().map(|(index, one)| value(*index, one)));
    Ok(json!({
        "count": all.count,
        "cells": pack(reduction.sample(&all.labels).mapv(|label| places[label as usize]))?,
        "areaUnit": area_unit(scene, listed.iter().map(|(_, one)| one.area).fold(0.0, f64::max) / 100.0),
        "numbers": column(&|index, _| index as f64 + 1.0)?,
        "areas": column(&|_, one| single(one.area))?,
        "volumes": column(&|_, one| one.volume * step)?,
        "volumeUnit": Measures::of(scene.georeference).volume_unit(found.length_of_a_height.is_some()),
        "levels": column(&|_, one| one.level.to_f64())?,
        "depths": column(&|_, one| scene.units.real_difference(one.depth).to_f64())?,
        "rows": column(&|_, one| one.deepest.row as f64)?,
        "cols": column(&|_, one| one.deepest.col as f64)?,
        "outletRows": column(&|index, _| outlets[index].row as f64)?,
        "outletCols": column(&|index, _| outlets[index].col as f64)?,
    }))
}
