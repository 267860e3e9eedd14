//! How far does each summit stand above its saddle? Add the cells one by one, and watch the groups meet.

use crate::flood::rim;
use crate::grid::{Cell, Connectivity, Grid, cells, map, neighbours};
use crate::value::{Value, compare};

/// A summit, and how it stands among the others.
#[derive(Clone, Debug, PartialEq)]
pub struct Peak<V> {
    /// The cell that started its group.
    pub summit: Cell,
    /// How far it stands above its saddle or, without one, above its group's lowest cell.
    pub prominence: V,
    /// The cell at which its group ended.
    pub saddle: Option<Cell>,
    /// The summit of the group that went on.
    pub parent: Option<Cell>,
    /// Whether its group held no cell of the rim.
    pub certain: bool,
}

/// Every peak, the most prominent first, and equal ones as they started. With `pits`, cells come from the lowest up.
///
/// Takes O(n²) time for n cells.
///
/// ```
/// use landbridge_reference::{Connectivity, peaks};
///
/// let ridge = vec![vec![Some(1), Some(9), Some(4), Some(7)]];
/// let found = peaks::<i128>(&ridge, false, Connectivity::Eight);
/// assert_eq!((found[1].prominence, found[1].saddle), (3, Some((0, 2))));
/// ```
pub fn peaks<V: Value>(heights: &Grid<Option<V>>, pits: bool, connectivity: Connectivity) -> Vec<Peak<V>> {
    let mut order: Vec<(V, Cell)> =
        cells(heights).filter_map(|(row, col)| Some((heights[row][col]?, (row, col)))).collect();
    // The sort is stable, which keeps equal heights row by row.
    order.sort_by(|a, b| if pits { compare(&a.0, &b.0) } else { compare(&b.0, &a.0) });
    let rim = rim(heights, &[], connectivity);

    // A group is known by its place in `started`, which has its summit's height and the peak as it stands so far.
    let mut groups: Grid<Option<usize>> = map(heights, |_| None);
    let mut started: Vec<(V, Peak<V>)> = Vec::new();
    for (height, cell) in order {
        let met: Vec<usize> =
            neighbours(heights, cell, connectivity).filter_map(|(row, col)| groups[row][col]).collect();
        let survivor = met.iter().copied().min().unwrap_or(started.len());
        if met.is_empty() {
            started
                .push((height, Peak { summit: cell, prominence: height, saddle: None, parent: None, certain: true }));
        }
        for &group in met.iter().chain([&survivor]) {
            started[group].1.prominence = started[group].0.difference(height);
        }
        for &ended in met.iter().filter(|&&group| group != survivor) {
            started[ended].1.saddle = Some(cell);
            started[ended].1.parent = Some(started[survivor].1.summit);
            started[survivor].1.certain &= started[ended].1.certain;
            for group in groups.iter_mut().flatten().filter(|group| **group == Some(ended)) {
                *group = Some(survivor);
            }
        }
        groups[cell.0][cell.1] = Some(survivor);
        started[survivor].1.certain &= !rim.contains(&cell);
    }

    started.retain(|&(summit, ref peak)| peak.saddle.is_none_or(|(row, col)| heights[row][col] != Some(summit)));
    let mut peaks: Vec<Peak<V>> = started.into_iter().map(|(_, peak)| peak).collect();
    peaks.sort_by(|a, b| compare(&b.prominence, &a.prominence));
    peaks
}
