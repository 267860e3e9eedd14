//! What pictures and pages agree on about a map of heights.

use std::collections::HashSet;

use landbridge::Number;
use ndarray::Array2;

use crate::Scene;

/// The least share of a map that must lie at height 0 to be taken for the sea.
const LEAST_SEA: f64 = 0.02;
/// A grid with no more values than this is taken for classes, which have no relief.
const MOST_CLASSES: usize = 64;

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
