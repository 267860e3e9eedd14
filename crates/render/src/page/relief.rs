//! The light on a map of heights.

use serde_json::{Value, json};

use super::pack::pack;
use crate::colours::{HILLSHADE_BYTES, hillshade};
use crate::reduction::Reduction;
use crate::terrain::{flat_sea, has_relief};
use crate::{Result, Scene};

/// Few enough levels of light to pack well, and enough to look smooth.
const SHADES: f64 = 32.0;

pub fn describe(scene: &Scene, reduction: &Reduction) -> Result<Value> {
    reduction.expect_room(size_of::<f64>() + HILLSHADE_BYTES)?;
    let mut heights = reduction.sample_grid(&scene.grid);
    let sea = flat_sea(scene, &heights);
    if scene.units.is_reversed() {
        heights *= -1.0;
    }
    let shade = pack(hillshade(&heights).iter().map(|light| (light * SHADES).round()))?;
    Ok(json!({ "shades": SHADES, "shade": shade, "sea": sea }))
}

/// The relief under sources and links, unless the map has costs to show or holds classes.
pub fn describe_as_ground(scene: &Scene, reduction: &Reduction) -> Result<Value> {
    reduction.expect_room(size_of::<f64>())?;
    let has_costs = scene.ground.as_ref().is_some_and(|ground| ground.costs.is_some());
    if has_costs || !has_relief(&reduction.sample_grid(&scene.grid)) {
        return Ok(Value::Null);
    }
    describe(scene, reduction)
}
