//! What pictures and pages agree on about a map of heights.

use std::collections::HashSet;

use landbridge::{Number, Reach, ValueType, try_collect};
use ndarray::Array2;

use crate::{FloodScene, Result, Scene};

/// The least share of a map that must lie at height 0 to be taken for the sea.
const LEAST_SEA: f64 = 0.02;
/// A grid with no more values than this is taken for classes, which have no relief.
const MOST_CLASSES: usize = 64;
/// How many levels of a flood are shown beyond those that were asked for, at least.
const LEVELS_BEYOND: usize = 10;

/// The stored value of height 0, if much of a real map has it, as the sea does in most elevation models.
pub fn flat_sea(scene: &Scene, values: &Array2<f64>) -> Option<f64> {
    scene.georeference.system()?;
    let zero = scene.units.stored(0.into()).to_f64();
    let at_zero = values.iter().filter(|&&value| value == zero).count();
    (at_zero as f64 >= LEAST_SEA * values.len() as f64).then_some(zero)
}

/// Whether the values may be heights.
pub fn has_relief(values: &Array2<f64>) -> bool {
    let mut seen = HashSet::new();
    values.iter().filter(|value| seen.insert(value.to_bits())).nth(MOST_CLASSES).is_some()
}

/// A stored value that was read as a float, as the number that it was.
pub fn stored_number(stored: f64) -> Number {
    if stored.fract() == 0.0 && stored.abs() < 1e15 { Number::Int(stored as i128) } else { stored.into() }
}

/// A level as the engine compares it with the map's cells.
pub fn held(scene: &Scene, level: Number) -> f64 {
    if scene.grid.value_type() == ValueType::F32 { f64::from(level.to_f64() as f32) } else { level.to_f64() }
}

/// The levels at which a view stops, in the order of the flood: those that were asked for, and up to `most` others.
/// If any were asked for, the others lie between them and about as far again to each side.
pub fn stages(scene: &Scene, found: FloodScene, most: usize) -> Result<Vec<Reach>> {
    let curve = try_collect(found.flood.curve(&scene.grid, &scene.georeference.spacing().unwrap_or_default())?)?;
    let place_of = |asked: &Reach| curve.partition_point(|reach| reach.cells < asked.cells);
    let places = || found.reaches.iter().map(place_of);
    let near = match places().min().zip(places().max()) {
        Some((first, last)) => {
            let beyond = (last - first).max(LEVELS_BEYOND).max(curve.len().saturating_sub(most) / 4);
            &curve[first.saturating_sub(beyond)..curve.len().min(last + beyond + 1)]
        }
        None => &curve[..],
    };
    let mut stages = found.reaches.to_vec();
    stages.extend(thinned(near, most));
    let position = |reach: &Reach| held(scene, reach.level) * found.stored_direction();
    stages.sort_by(|one, other| position(one).total_cmp(&position(other)));
    stages.dedup_by(|one, other| position(one) == position(other) && one.cells == other.cells);
    Ok(stages)
}

/// The ends of a curve, and points that are evenly apart in order or in area, so that no plain or slope is passed over.
fn thinned(curve: &[Reach], most: usize) -> Vec<Reach> {
    if curve.len() <= most {
        return curve.to_vec();
    }
    let (first, last) = (curve[0].cells, curve[curve.len() - 1].cells);
    let halves = most / 2 - 1;
    let mut kept: Vec<usize> = (0..=halves).map(|step| step * (curve.len() - 1) / halves).collect();
    for step in 1..halves {
        kept.push(curve.partition_point(|reach| reach.cells < first + step * (last - first) / halves));
    }
    kept.sort_unstable();
    kept.dedup();
    kept.into_iter().map(|place| curve[place]).collect()
}
