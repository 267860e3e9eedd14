//! What the steps, the picture and the page show of a flood, and the levels at which they stop.

use landbridge::{Depression, Depressions, Flood, Number, Reach, ValueType, try_collect, try_push};
use landbridge_map::Result;
use landbridge_render::Scene;

use super::run::FloodResult;

/// How many levels are shown beyond those that were asked for, at least.
const LEVELS_BEYOND: usize = 10;

#[derive(Clone, Copy)]
pub struct FloodView<'a> {
    pub flood: &'a Flood,
    pub depressions: &'a Depressions,
    /// What is reached at each level that was asked for.
    pub reaches: &'a [Reach],
    /// What is reached before the water moves, if that is not the first of them.
    pub standing: Option<Reach>,
    /// False if the water starts on the rim.
    pub has_starts: bool,
    /// How long a height of 1 is in the map's unit, if that is known.
    pub length_of_a_height: Option<f64>,
}

impl FloodResult {
    pub(super) fn view(&self) -> Result<FloodView<'_>> {
        Ok(FloodView {
            flood: &self.flood,
            depressions: self.depressions()?,
            reaches: &self.reaches,
            standing: self.standing()?,
            has_starts: self.has_starts,
            length_of_a_height: self.map.length_of_a_height(),
        })
    }
}

impl FloodView<'_> {
    /// Where the water stands, and then each level that was asked for.
    pub fn moves(self) -> Vec<Reach> {
        self.standing.iter().chain(self.reaches).copied().collect()
    }

    /// The depressions with the most volume, or the islands with the most area, each after its place among all.
    pub fn largest_depressions(self, most: usize) -> Result<Vec<(usize, Depression)>> {
        let size = |one: &Depression| if self.is_falling() { one.area } else { one.volume };
        let order = |one: &(usize, Depression), other: &(usize, Depression)| {
            size(&other.1).total_cmp(&size(&one.1)).then(one.0.cmp(&other.0))
        };
        // Noise has millions, so the small ones are dropped along the way.
        let mut largest = Vec::new();
        for one in self.depressions.iter().enumerate() {
            try_push(&mut largest, one)?;
            if largest.len() > 4 * most {
                largest.select_nth_unstable_by(most, order);
                largest.truncate(most);
            }
        }
        largest.sort_unstable_by(order);
        largest.truncate(most);
        Ok(largest)
    }

    /// Whether the real heights fall, whichever way the stored ones go.
    pub fn is_falling(self) -> bool {
        self.flood.options().falling
    }

    /// 1 if the flood takes the stored heights from the least up, and else -1.
    pub fn stored_direction(self) -> f64 {
        if self.flood.options().is_descending() { -1.0 } else { 1.0 }
    }
}

/// A level as the engine compares it with the map's cells.
pub fn held(scene: &Scene, level: Number) -> f64 {
    if scene.grid.value_type() == ValueType::F32 { f64::from(level.to_f64() as f32) } else { level.to_f64() }
}

/// The levels at which a view stops, in the order of the flood: those that were asked for, and up to `most` others.
/// If any were asked for, the others lie between them and about as far again to each side.
pub fn stages(scene: &Scene, found: FloodView, most: usize) -> Result<Vec<Reach>> {
    /// Every level of whole heights, and more than anyone can tell apart of others.
    const MOST_LEVELS: usize = 1 << 16;
    let spacing = scene.georeference.spacing().unwrap_or_default();
    let curve = try_collect(found.flood.curve_of_at_most(MOST_LEVELS, &scene.grid, &spacing)?)?;
    let place_of = |asked: &Reach| curve.partition_point(|reach| reach.cells < asked.cells);
    let mut stages = found.moves();
    let places = || stages.iter().map(place_of);
    let near = match places().min().zip(places().max()).filter(|_| !found.reaches.is_empty()) {
        Some((first, last)) => {
            let beyond = (last - first).max(LEVELS_BEYOND).max(curve.len().saturating_sub(most) / 4);
            &curve[first.saturating_sub(beyond)..curve.len().min(last + beyond + 1)]
        }
        None => &curve[..],
    };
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
