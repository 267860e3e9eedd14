//! What range of heights connects the sites? Flood within every pair of heights, and keep the best pair that works.

use crate::grid::{Cell, Connectivity, Grid, cells, flood, map};
use crate::paths::shortest_paths;
use crate::value::{Value, compare};

/// Which of the bands that connect the sites is best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The least `high - low`, then the least `low`.
    Narrowest,
    /// The least `high`, then the greatest `low`.
    Lowest,
    /// The greatest `low`, then the least `high`.
    Highest,
}

/// The best band.
#[derive(Clone, Debug, PartialEq)]
pub struct Band<V> {
    /// The least height allowed.
    pub low: V,
    /// The greatest height allowed.
    pub high: V,
    /// See [`corridor`].
    pub corridor: Grid<bool>,
    /// See [`pass`].
    pub pass: Option<Cell>,
}

/// The best band that connects `sites`, or `None` if none does or there are no sites.
///
/// Takes O(h² n) time for n cells with h different heights. Every site must lie on the grid.
///
/// ```
/// use landbridge_reference::{Connectivity, Goal, band};
///
/// let heights = vec![vec![Some(3), Some(9), Some(4)],
///                    vec![Some(5), Some(6), Some(5)]];
/// let found = band::<i128>(&heights, &[(0, 0), (0, 2)], Goal::Lowest, Connectivity::Eight).unwrap();
/// assert_eq!((found.low, found.high, found.pass), (3, 6, Some((1, 1))));
/// ```
pub fn band<V: Value>(
    heights: &Grid<Option<V>>,
    sites: &[Cell],
    goal: Goal,
    connectivity: Connectivity,
) -> Option<Band<V>> {
    // An end that is no cell's height can move inward and lose nothing, so only the grid's own heights are tried.
    let mut levels: Vec<V> = heights.iter().flatten().flatten().copied().collect();
    levels.sort_by(compare);
    levels.dedup();

    let mut working = Vec::new();
    for (index, &low) in levels.iter().enumerate() {
        // Once a top works, a higher one over the same bottom is worse under every goal.
        let top = levels[index..].iter().find(|&&high| corridor(heights, sites, low, high, connectivity).is_some());
        working.extend(top.map(|&high| (low, high)));
    }
    let (low, high) = working.into_iter().min_by(|a, b| match goal {
        Goal::Narrowest => V::compare_widths(*a, *b).then(compare(&a.0, &b.0)),
        Goal::Lowest => compare(&a.1, &b.1).then(compare(&b.0, &a.0)),
        Goal::Highest => compare(&b.0, &a.0).then(compare(&a.1, &b.1)),
    })?;
    let corridor = corridor(heights, sites, low, high, connectivity)?;
    Some(Band { low, high, corridor, pass: pass(heights, sites, goal, connectivity) })
}

/// The connected set of cells with heights in `low..=high` that holds all the sites, if there is one.
pub fn corridor<V: Value>(
    heights: &Grid<Option<V>>,
    sites: &[Cell],
    low: V,
    high: V,
    connectivity: Connectivity,
) -> Option<Grid<bool>> {
    let open = map(heights, |height| height.is_some_and(|height| low <= height && height <= high));
    set_that_holds(sites, &open, connectivity)
}

/// The cell that connects the sites when valid cells are added one at a time; `None` under [`Goal::Narrowest`].
///
/// Heights ascend under [`Goal::Lowest`] and descend under [`Goal::Highest`]. Equal heights go row by row under both.
pub fn pass<V: Value>(
    heights: &Grid<Option<V>>,
    sites: &[Cell],
    goal: Goal,
    connectivity: Connectivity,
) -> Option<Cell> {
    let mut order: Vec<(V, Cell)> =
        cells(heights).filter_map(|(row, col)| Some((heights[row][col]?, (row, col)))).collect();
    // These sorts are stable, which keeps equal heights row by row.
    match goal {
        Goal::Narrowest => return None,
        Goal::Lowest => order.sort_by(|a, b| compare(&a.0, &b.0)),
        Goal::Highest => order.sort_by(|a, b| compare(&b.0, &a.0)),
    }
    let mut added = map(heights, |_| false);
    for (_, (row, col)) in order {
        added[row][col] = true;
        if set_that_holds(sites, &added, connectivity).is_some() {
            return Some((row, col));
        }
    }
    None
}

/// The length of a shortest walk between two cells inside a corridor, given the `distance` between neighbours.
pub fn leg_length(
    corridor: &Grid<bool>,
    from: Cell,
    to: Cell,
    connectivity: Connectivity,
    distance: impl Fn(Cell, Cell) -> f64,
) -> Option<f64> {
    shortest_paths(corridor, &[from], connectivity, distance)[to.0][to.1]
}

/// The connected set of open cells that holds all the sites, if there is one.
fn set_that_holds(sites: &[Cell], open: &Grid<bool>, connectivity: Connectivity) -> Option<Grid<bool>> {
    let all_sites_in = |set: &Grid<bool>| sites.iter().all(|&(row, col)| set[row][col]);
    // A flood never tests the cell that it starts on.
    if !all_sites_in(open) {
        return None;
    }
    let mut reached = map(open, |_| false);
    flood(&mut reached, *sites.first()?, connectivity, |_, next| open[next.0][next.1]);
    all_sites_in(&reached).then_some(reached)
}
