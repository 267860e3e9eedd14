//! The colours that pictures and pages share. All of them suit colour-blind readers.

use landbridge::{Result, Task, try_copy, try_extend, try_filled, try_reserve};
use ndarray::Array2;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// Colours for regions and owners: Paul Tol's muted scheme.
pub const CATEGORIES: [Rgb; 9] = [
    [136, 204, 238],
    [221, 204, 119],
    [204, 102, 119],
    [68, 170, 153],
    [51, 34, 136],
    [153, 153, 51],
    [170, 68, 153],
    [17, 119, 51],
    [136, 34, 85],
];

/// Invalid cells: a grey that no scale holds.
pub const NODATA: Rgb = [92, 92, 98];

pub const WHITE: Rgb = [255; 3];
/// Ground on which there is nothing to show.
pub const BLANK: Rgb = [242, 242, 238];

/// The largest groups of sources, and last all the others. None is like a link's colour.
pub const GROUPS: [Rgb; 6] =
    [[36, 136, 72], [0, 104, 184], [214, 160, 0], [72, 190, 214], [140, 82, 16], [150, 164, 124]];
/// A link that a group hangs by.
pub const CRITICAL: Rgb = [230, 40, 16];

/// The sea as it stands.
pub const CALM_WATER: Rgb = [172, 208, 234];
/// Land below the water's level that the water cannot reach.
pub const LOW_AND_DRY: Rgb = [236, 170, 48];
pub const STREAM: Rgb = [12, 66, 184];
pub const OUTLET: Rgb = [255, 212, 59];
/// Land that is not joined to the starts.
pub const APART: Rgb = [168, 142, 176];
/// A peak whose prominence is certain.
pub const SUMMIT: Rgb = [200, 36, 36];
pub const UNCERTAIN_SUMMIT: Rgb = [255, 200, 176];
/// Land that joins sites above a sea.
pub const RIDGE: Rgb = [240, 150, 30];

/// What stands out on [`heat`]: sources, the ground that they flow to, and the rings of pinch points.
pub const SOURCE: Rgb = [64, 170, 110];
pub const GROUND: Rgb = [70, 140, 230];
pub const PINCH_POINT: Rgb = [0, 190, 220];

/// On a map of losses and gains: a source that is not rated, burned cells, and the rings of places to restore.
pub const PALE_HABITAT: Rgb = [170, 208, 160];
pub const BURNED: Rgb = [24, 24, 28];
pub const PLACE_TO_RESTORE: Rgb = [130, 0, 130];

/// Changes: red for a loss, pale green for none and blue for a gain.
pub fn loss_and_gain() -> [Rgb; 256] {
    ramp(&[[160, 10, 30], [246, 140, 60], PALE_HABITAT, [70, 160, 210], [20, 60, 160]])
}

/// New habitat, from what adds nothing to what adds most.
pub fn gain() -> [Rgb; 256] {
    ramp(&[[176, 196, 236], [50, 110, 240], [10, 20, 150]])
}

/// What restoring would save, from a little to the most.
pub fn restoring() -> [Rgb; 256] {
    ramp(&[[250, 240, 250], [240, 190, 236], [226, 80, 200], [130, 0, 130]])
}

/// Corridors, from the best ways to the longest detours.
pub fn detours() -> [Rgb; 256] {
    ramp(&[[168, 56, 4], [240, 128, 20], [255, 206, 84], [255, 246, 204]])
}

/// Lengths from a source, from the nearest.
pub fn distances() -> [Rgb; 256] {
    ramp(&[[255, 250, 200], [176, 222, 186], [72, 176, 196], [40, 100, 176], [24, 40, 104]])
}

/// Rings on the few places that matter most.
pub const RING: Rgb = [220, 20, 90];

/// A way over the map.
pub const ROUTE: Rgb = [176, 16, 48];

/// The rings of what is within reach, from the nearest.
pub fn rings_of_reach(count: usize) -> Vec<Rgb> {
    let all = ramp(&[[255, 236, 60], [250, 150, 30], [214, 56, 110], [110, 30, 170]]);
    (0..count).map(|ring| all[255 * ring / (count - 1).max(2)]).collect()
}

/// Flow, from none to the most: inferno, on which thin bright lines show best.
pub fn heat() -> [Rgb; 256] {
    std::array::from_fn(|step| colorous::INFERNO.eval_rational(step, 256).into_array())
}

/// Ratios: blue below 1, pale at 1 and red above.
pub fn around_one() -> [Rgb; 256] {
    std::array::from_fn(|step| colorous::RED_BLUE.eval_rational(255 - step, 256).into_array())
}

/// A scale for values, from dark to light: viridis.
pub fn sequential() -> [Rgb; 256] {
    std::array::from_fn(|step| colorous::VIRIDIS.eval_rational(step, 256).into_array())
}

/// A quiet scale for heights, which grows lighter with height and leaves strong colours to what is drawn on it.
pub fn height_tint() -> [Rgb; 256] {
    ramp(&[[128, 160, 128], [190, 194, 148], [228, 212, 178], [253, 250, 244]])
}

/// A quiet scale for costs, which darkens as they rise.
pub fn costs() -> [Rgb; 256] {
    ramp(&[[252, 251, 246], [226, 222, 212], [168, 164, 158]])
}

/// Sources, from the least important to the most.
pub fn habitat() -> [Rgb; 256] {
    ramp(&[[132, 204, 108], [44, 152, 76], [0, 104, 56], [0, 64, 44]])
}

/// Links, from the faintest to the strongest.
pub fn links() -> [Rgb; 256] {
    ramp(&[[196, 150, 204], [150, 44, 160], [72, 0, 104]])
}

/// Water, from shallow to deep.
pub fn water() -> [Rgb; 256] {
    ramp(&[[112, 186, 240], [38, 112, 204], [10, 40, 116]])
}

/// Land that ever higher water covers. All of it stands out from [`CALM_WATER`].
pub fn added_water() -> [Rgb; 256] {
    ramp(&[[10, 36, 128], [24, 96, 220], [0, 176, 240]])
}

/// Land that an ever lower sea lays bare.
pub fn added_land() -> [Rgb; 256] {
    ramp(&[[168, 52, 4], [240, 128, 24], [254, 206, 96]])
}

/// Colours that pass evenly through some stops.
fn ramp(stops: &[Rgb]) -> [Rgb; 256] {
    std::array::from_fn(|step| {
        let position = step as f64 / 255.0 * (stops.len() - 1) as f64;
        let stop = (position as usize).min(stops.len() - 2);
        mix(stops[stop], stops[stop + 1], position - stop as f64)
    })
}

/// The colour that lies `share` of the way from `from` to `to`.
pub fn mix(from: Rgb, to: Rgb, share: f64) -> Rgb {
    std::array::from_fn(|at| (f64::from(from[at]) * (1.0 - share) + f64::from(to[at]) * share + 0.5) as u8)
}

/// A position in [`CATEGORIES`] for each label up to the greatest, such that regions that share a side differ.
/// Label 0 is background: it touches nothing and its entry means nothing.
///
/// Regions that are each in one piece always differ. Scattered ones may touch too many others for that.
pub fn colour_regions(labels: &Array2<u32>) -> Result<Vec<u8>> {
    let count = labels.iter().max().map_or(0, |&last| last as usize + 1);
    let contacts = contacts(labels)?;
    let mut starts = try_filled(0_u32, count + 1)?;
    for &(region, _) in &contacts {
        starts[region as usize + 1] += 1;
    }
    let mut degrees = try_copy(&starts[1..])?;
    for region in 0..count {
        starts[region + 1] += starts[region];
    }
    let neighbours = |region: usize| {
        contacts[starts[region] as usize..starts[region + 1] as usize].iter().map(|&(_, other)| other as usize)
    };

    // A region with fewer neighbours than there are colours can be coloured last, whatever they get.
    // Taking such regions away one by one empties any planar map.
    let colours = CATEGORIES.len();
    let mut easiest_first = Vec::new();
    try_reserve(&mut easiest_first, count)?;
    easiest_first.extend((0..count).rev().filter(|&at| (degrees[at] as usize) < colours));
    let task = Task::unnamed();
    let mut pace = task.pace();
    let mut taken = 0;
    while let Some(&region) = easiest_first.get(taken) {
        taken += 1;
        pace.advance(1)?;
        for other in neighbours(region) {
            degrees[other] -= 1;
            if degrees[other] as usize == colours - 1 {
                easiest_first.push(other);
            }
        }
    }
    easiest_first.extend((0..count).filter(|&at| degrees[at] as usize >= colours));

    let mut chosen = try_filled(u8::MAX, count)?;
    for &region in easiest_first.iter().rev() {
        pace.advance(1)?;
        let mut clashes = [0_u32; CATEGORIES.len()];
        for at in neighbours(region).filter(|&other| chosen[other] != u8::MAX) {
            clashes[chosen[at] as usize] += 1;
        }
        let in_turn = (0..colours).map(|offset| (region + colours - 1 + offset) % colours);
        chosen[region] = in_turn.min_by_key(|&colour| clashes[colour]).unwrap_or(0) as u8;
    }
    Ok(chosen)
}

/// Each pair of regions that share a side, both ways round, in order.
fn contacts(labels: &Array2<u32>) -> Result<Vec<(u32, u32)>> {
    let mut pairs = Vec::new();
    for ((row, col), &here) in labels.indexed_iter().filter(|(_, label)| **label != 0) {
        for &there in [(row, col + 1), (row + 1, col)].iter().filter_map(|&next| labels.get(next)) {
            if there != 0 && there != here {
                try_extend(&mut pairs, [(here, there), (there, here)])?;
            }
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    Ok(pairs)
}

/// The memory that [`hillshade`] needs for each cell.
pub const HILLSHADE_BYTES: usize = 24;

/// How much light from the top left falls on each cell, from 0 to 1. Level ground and NaN get 0.5.
///
/// Slopes are scaled by their mean, so that plains and mountains both show, whatever the units.
pub fn hillshade(heights: &Array2<f64>) -> Array2<f64> {
    let slopes = Array2::from_shape_fn(heights.dim(), |(row, col)| {
        let here = heights[(row, col)];
        let at = |row, col| heights.get((row, col)).copied().filter(|height| !height.is_nan()).unwrap_or(here);
        let rise = [at(row, col + 1) - at(row, col.wrapping_sub(1)), at(row + 1, col) - at(row.wrapping_sub(1), col)];
        rise.map(|rise| if rise.is_finite() { rise } else { 0.0 })
    });
    let steepness = slopes.iter().map(|[right, down]| right.abs() + down.abs()).filter(|&slope| slope > 0.0);
    let mut sum = 0.0;
    let mut count = 0.0;
    for slope in steepness {
        sum += slope;
        count += 1.0;
    }
    let unit = if count > 0.0 { 1.6 * sum / count } else { 1.0 };
    slopes.mapv(|slope| {
        let [right, down] = slope.map(|rise| rise / unit);
        let facing = (right + down) * std::f64::consts::FRAC_1_SQRT_2;
        (0.5 * (1.0 + facing) / (1.0 + right * right + down * down).sqrt() + 0.15 * facing).clamp(0.0, 1.0)
    })
}

#[cfg(test)]
mod tests {
    use landbridge::{Grid, LabelOptions, label};

    use super::*;

    #[test]
    fn regions_that_touch_differ() {
        let noise = Array2::from_shape_fn((90, 90), |(row, col)| ((row * 131 + col * 71).pow(3) % 1009 % 3) as u8);
        let labels = label(&Grid::new(noise.view()), &LabelOptions::default()).unwrap().labels;
        let (chosen, contacts) = (colour_regions(&labels).unwrap(), contacts(&labels).unwrap());
        assert!(contacts.len() > 1000);
        assert!(contacts.iter().all(|&(one, other)| chosen[one as usize] != chosen[other as usize]));
    }

    #[test]
    fn slopes_that_face_the_light_are_brighter() {
        let shade = hillshade(&ndarray::array![[0.0, 1.0, 2.0, 1.0, 0.0, f64::NAN]]);
        assert!(shade[(0, 1)] > 0.5 && shade[(0, 3)] < 0.5);
        assert_eq!((shade[(0, 2)], shade[(0, 5)]), (0.5, 0.5));
    }
}
