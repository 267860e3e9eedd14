//! Which cells does a line or a polygon cover? Ask each cell in turn.
//!
//! A point is a fractional `[row, col]` from the top left corner of the grid.

use crate::grid::Grid;

type Point = [f64; 2];

/// The cells that a line touches, if only at an edge or a corner.
pub fn cover_line(points: &[Point], rows: usize, cols: usize) -> Grid<bool> {
    ask_each_cell(rows, cols, |top, left| points.windows(2).any(|ends| touches(ends[0], ends[1], top, left)))
}

/// The cells whose centres lie inside an odd number of rings. A centre exactly on a ring may go either way.
pub fn cover_polygon(rings: &[Vec<Point>], rows: usize, cols: usize) -> Grid<bool> {
    ask_each_cell(rows, cols, |top, left| is_inside(rings, [top + 0.5, left + 0.5]))
}

/// The cells of which a polygon takes more than rounding could give it.
pub fn cover_overlap(rings: &[Vec<Point>], rows: usize, cols: usize) -> Grid<bool> {
    ask_each_cell(rows, cols, |top, left| share(rings, top, left) > 1e-12)
}

/// The share of each cell that lies in the first ring and in none of the others. No rings may cross.
pub fn cover_shares(rings: &[Vec<Point>], rows: usize, cols: usize) -> Grid<f64> {
    ask_each_cell(rows, cols, |top, left| share(rings, top, left))
}

fn share(rings: &[Vec<Point>], top: f64, left: f64) -> f64 {
    let area_in_cell = |ring: &Vec<Point>| {
        let mut ring = ring.clone();
        for (axis, low) in [(0, top), (1, left)] {
            ring = clipped(&ring, |point| point[axis] - low);
            ring = clipped(&ring, |point| low + 1.0 - point[axis]);
        }
        (2..ring.len()).map(|index| turn(ring[0], ring[index - 1], ring[index])).sum::<f64>().abs() / 2.0
    };
    area_in_cell(&rings[0]) - rings[1..].iter().map(area_in_cell).sum::<f64>()
}

/// The part of a ring on one side of a line, where `depth` is not negative.
fn clipped(ring: &[Point], depth: impl Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for (index, &start) in ring.iter().enumerate() {
        let end = ring[(index + 1) % ring.len()];
        if depth(start) >= 0.0 {
            kept.push(start);
        }
        if depth(start) * depth(end) < 0.0 {
            let part = depth(start) / (depth(start) - depth(end));
            kept.push([0, 1].map(|axis| start[axis] + part * (end[axis] - start[axis])));
        }
    }
    kept
}

/// Whether a ray from a point to the left crosses the rings an odd number of times.
fn is_inside(rings: &[Vec<Point>], point: Point) -> bool {
    let mut crossings = 0;
    for ring in rings {
        for (index, &start) in ring.iter().enumerate() {
            let end = ring[(index + 1) % ring.len()];
            let is_downward = end[0] > point[0];
            if (start[0] > point[0]) != is_downward && (turn(start, end, point) > 0.0) == is_downward {
                crossings += 1;
            }
        }
    }
    crossings % 2 == 1
}

fn ask_each_cell<T>(rows: usize, cols: usize, ask: impl Fn(f64, f64) -> T) -> Grid<T> {
    (0..rows).map(|row| (0..cols).map(|col| ask(row as f64, col as f64)).collect()).collect()
}

/// A segment misses a square only if their boxes are apart, or all four corners lie on one side of it.
fn touches(start: Point, end: Point, top: f64, left: f64) -> bool {
    let overlaps = |axis: usize, low: f64| start[axis].min(end[axis]) <= low + 1.0 && start[axis].max(end[axis]) >= low;
    let corners = [[top, left], [top, left + 1.0], [top + 1.0, left], [top + 1.0, left + 1.0]];
    let turns = corners.map(|corner| turn(start, end, corner));
    let is_on_one_side = turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0);
    overlaps(0, top) && overlaps(1, left) && !is_on_one_side
}

/// Its sign tells on which side of the line from `start` to `end` a point lies.
fn turn(start: Point, end: Point, point: Point) -> f64 {
    (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])
}
