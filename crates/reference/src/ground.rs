//! How long and how large is it on the ground? Cut it into small pieces, put each on the planet, and add them up.

use crate::grid::Cell;

const PIECES: u32 = 16;

/// Takes a fractional row and column, counted from the top left corner, to a point in space.
pub type Locate<'a> = &'a dyn Fn([f64; 2]) -> [f64; 3];

fn between(from: [f64; 3], to: [f64; 3]) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1]).hypot(to[2] - from[2])
}

/// The length on the ground of what is a straight line on the map.
pub fn ground_length(locate: Locate, from: [f64; 2], to: [f64; 2]) -> f64 {
    let point = |piece: u32| {
        let share = f64::from(piece) / f64::from(PIECES);
        locate([0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])))
    };
    (0..PIECES).map(|piece| between(point(piece), point(piece + 1))).sum()
}

/// The area of a cell on the ground, by Heron's formula for two triangles in each of its pieces.
pub fn ground_area(locate: Locate, (row, col): Cell) -> f64 {
    let point = |down: u32, right: u32| {
        locate([row as f64 + f64::from(down) / f64::from(PIECES), col as f64 + f64::from(right) / f64::from(PIECES)])
    };
    let triangle = |a, b, c| {
        let sides = [between(a, b), between(b, c), between(c, a)];
        let half = sides.iter().sum::<f64>() / 2.0;
        sides.iter().fold(half, |product, side| product * (half - side)).max(0.0).sqrt()
    };
    let mut area = 0.0;
    for (down, right) in (0..PIECES).flat_map(|down| (0..PIECES).map(move |right| (down, right))) {
        let (first, last) = (point(down, right), point(down + 1, right + 1));
        area += triangle(first, point(down, right + 1), last) + triangle(first, point(down + 1, right), last);
    }
    area
}
