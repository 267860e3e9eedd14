//! Whether a map's own lengths will do, and whether it goes round the world.

use crate::Wgs84;

/// The ratio of ground to map may be this far from 1 for the map's own lengths to count.
const TOLERANCE: f64 = 0.02;

/// Whether every length at these points of a map is near that on the ground.
pub(crate) fn keeps_lengths(conversion: &Wgs84, points: impl Iterator<Item = [f64; 2]>, metres_per_unit: f64) -> bool {
    let mut ratios = points.filter_map(|point| scales(conversion, point, metres_per_unit)).flatten();
    ratios.all(|ratio| (ratio - 1.0).abs() <= TOLERANCE)
}

/// Whether the last of a row's cells lies just before the first, or on it, given the centres of the first, the second
/// and the last.
pub(crate) fn goes_round(conversion: &Wgs84, centres: [[f64; 2]; 3]) -> bool {
    let [Some(first), Some(second), Some(last)] = centres.map(|centre| conversion.in_space(centre)) else {
        return false;
    };
    let from_first = |[x, y, z]: [f64; 3]| (x - first[0]).hypot(y - first[1]).hypot(z - first[2]);
    from_first(last) < 1.5 * from_first(second)
}

/// The least and the greatest ratio of ground to map over all directions from a point: the axes of Tissot's ellipse.
fn scales(conversion: &Wgs84, [x, y]: [f64; 2], metres_per_unit: f64) -> Option<[f64; 2]> {
    const STEP_IN_METRES: f64 = 100.0;
    let step = STEP_IN_METRES / metres_per_unit;
    let here = conversion.in_space([x, y])?;
    let towards = |point| {
        let there = conversion.in_space(point)?;
        Some([0, 1, 2].map(|axis| (there[axis] - here[axis]) / STEP_IN_METRES))
    };
    let along_x = towards([x + step, y])?;
    let along_y = towards([x, y + step])?;

    let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let mean = dot(along_x, along_x).midpoint(dot(along_y, along_y));
    let spread = (dot(along_x, along_x) - mean).hypot(dot(along_x, along_y));
    let least = (mean - spread).sqrt();
    (least > 0.0).then_some([least, (mean + spread).sqrt()])
}
