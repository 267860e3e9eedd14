//! The cells whose centres a polygon holds, and those that it overlaps.
//!
//! The line through a row's centres crosses the rings an even number of times, and lies inside from each odd crossing
//! to the next. A centre exactly on the outline is inside if the outline is to its right or above it. GDAL also fills
//! the level sides that run leftward once each ring is turned clockwise on the map, and so does this.

use std::ops::Range;

use super::line::cover_segments;
use crate::structures::long_sort;
use crate::{Result, Task, try_push};

/// A side that enters a cell by less than this part of it runs along its edge, whatever rounding did to it.
const GRAZE: f64 = 1e-7;

/// A side that is not level, from its upper end to its lower.
#[derive(Clone, Copy)]
struct Side {
    top: [f64; 2],
    bottom: [f64; 2],
}

impl Side {
    fn column_at(&self, row: f64) -> f64 {
        (row - self.top[0]) * (self.bottom[1] - self.top[1]) / (self.bottom[0] - self.top[0]) + self.top[1]
    }
}

/// Visits the cells whose centres lie in a polygon: its outer ring and then its holes, each closed or not.
/// A cell may be visited more than once. Points that are not finite are left out. `is_mirrored` says that the grid
/// shows the map's mirror image, as a south-up raster does; it matters only for centres on a level side.
///
/// Takes O((v + c) log v) time for v vertices, and c crossings of a side with a row.
///
/// # Errors
/// [`Error::OutOfMemory`](crate::Error::OutOfMemory) or [`Error::Cancelled`](crate::Error::Cancelled).
///
/// # Examples
/// ```
/// let triangle = vec![[0.0, 0.0], [2.0, 0.0], [2.0, 3.0]];
/// let mut covered = Vec::new();
/// landbridge::cover_polygon(&[triangle], (2, 3), false, |row, cols| covered.push((row, cols)))?;
/// assert_eq!(covered, [(0, 0..1), (1, 0..2)]);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn cover_polygon(
    rings: &[Vec<[f64; 2]>],
    (rows, cols): (usize, usize),
    is_mirrored: bool,
    mut visit: impl FnMut(usize, Range<usize>),
) -> Result<()> {
    let mut visit_between = |row: usize, left: f64, right: f64| {
        // The casts saturate at 0.
        let columns = (left + 0.5).floor() as usize..((right + 0.5).floor() as usize).min(cols);
        if !columns.is_empty() {
            visit(row, columns);
        }
    };
    for ring in rings {
        for_each_floor(ring, is_mirrored, |height, left, right| {
            let row = height - 0.5;
            if row.fract() == 0.0 && (0.0..rows as f64).contains(&row) {
                visit_between(row as usize, left, right);
            }
        });
    }

    let mut waiting = sides(rings)?;
    long_sort(&mut waiting, |a, b| b.top[0].total_cmp(&a.top[0]))?;
    let task = Task::unnamed();
    let mut pace = task.pace();
    let mut crossed: Vec<Side> = Vec::new();
    let mut crossings = Vec::new();
    let first_row = waiting.last().map_or(rows, |highest| highest.top[0].floor() as usize);
    for row in first_row..rows {
        let centres = row as f64 + 0.5;
        while let Some(side) = waiting.pop_if(|side| side.top[0] <= centres) {
            try_push(&mut crossed, side)?;
        }
        crossed.retain(|side| side.bottom[0] > centres);
        if crossed.is_empty() && waiting.is_empty() {
            break;
        }
        sorted_crossings(&crossed, centres, &mut crossings)?;
        for &[left, right] in crossings.as_chunks().0 {
            visit_between(row, left, right);
        }
        pace.advance(crossed.len() + cols)?;
    }
    Ok(())
}

/// Visits the cells whose inside a polygon overlaps, so that no move can cross it, however narrow it is.
/// The rings and the time are as for [`cover_polygon`], and a cell may be visited more than once.
///
/// # Errors
/// [`Error::OutOfMemory`](crate::Error::OutOfMemory) or [`Error::Cancelled`](crate::Error::Cancelled).
///
/// # Examples
/// ```
/// let strip = vec![[0.0, 1.0], [0.1, 1.0], [0.1, 2.2], [0.0, 2.2]];
/// let mut covered = [[0; 4]; 2];
/// landbridge::cover_overlap(&[strip], (2, 4), |row, cols| covered[row][cols].fill(1))?;
/// assert_eq!(covered, [[0, 1, 1, 0], [0, 0, 0, 0]]);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn cover_overlap(
    rings: &[Vec<[f64; 2]>],
    dim: (usize, usize),
    mut visit: impl FnMut(usize, Range<usize>),
) -> Result<()> {
    // A cell that no side enters is wholly inside or wholly outside, as its centre is.
    cover_polygon(rings, dim, false, &mut visit)?;
    cover_segments(rings.iter().flat_map(|ring| segments(ring)), -GRAZE, dim, visit)
}

/// The area of a polygon in cells, on the grid or off it: that of its outer ring less those of its holes.
pub fn polygon_area(rings: &[Vec<[f64; 2]>]) -> f64 {
    let mut areas = rings.iter().map(|ring| signed_area(ring).abs());
    let outer = areas.next().unwrap_or(0.0);
    (outer - areas.sum::<f64>()).max(0.0)
}

/// It is positive if the ring runs clockwise, with row 0 at the top.
pub(super) fn signed_area(ring: &[[f64; 2]]) -> f64 {
    // Heights are taken from the first point, so that a small ring far down the grid keeps its digits.
    let base = segments(ring).next().map_or(0.0, |(first, _)| first[0]);
    segments(ring).map(|(start, end)| (start[1] - end[1]) * (start[0] - base).midpoint(end[0] - base)).sum()
}

/// Each point of a ring with the next.
pub(super) fn segments(ring: &[[f64; 2]]) -> impl Iterator<Item = ([f64; 2], [f64; 2])> {
    let points = || ring.iter().copied().filter(|point| point.iter().all(|coordinate| coordinate.is_finite()));
    points().zip(points().skip(1).chain(points().next()))
}

fn sides(rings: &[Vec<[f64; 2]>]) -> Result<Vec<Side>> {
    let mut sides = Vec::new();
    for (start, end) in rings.iter().flat_map(|ring| segments(ring)) {
        if start[0] < end[0] {
            try_push(&mut sides, Side { top: start, bottom: end })?;
        } else if end[0] < start[0] {
            try_push(&mut sides, Side { top: end, bottom: start })?;
        }
    }
    Ok(sides)
}

/// Visits the height and the two ends of each level side that has its ring above it, or below it on a mirrored grid.
fn for_each_floor(ring: &[[f64; 2]], is_mirrored: bool, mut visit: impl FnMut(f64, f64, f64)) {
    // A clockwise ring runs leftward along its floors.
    let floors_run_left = (signed_area(ring) > 0.0) != is_mirrored;
    for (start, end) in segments(ring) {
        if start[0] == end[0] && (end[1] < start[1]) == floors_run_left {
            visit(start[0], start[1].min(end[1]), start[1].max(end[1]));
        }
    }
}

fn sorted_crossings(sides: &[Side], row: f64, crossings: &mut Vec<f64>) -> Result<()> {
    crossings.clear();
    crate::try_extend(crossings, sides.iter().map(|side| side.column_at(row)))?;
    crossings.sort_unstable_by(f64::total_cmp);
    Ok(())
}
