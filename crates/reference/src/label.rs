//! Which cells belong together? Scan row by row, and flood from each cell that no flood has reached yet.

use crate::grid::{Cell, Connectivity, Grid, cells, flood, map};
use crate::value::Value;

/// The regions of a grid, numbered from 1 in the order in which a row-by-row scan meets them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    /// Each cell's region, or 0 for none.
    pub labels: Grid<u32>,
    /// `members[n - 1]` holds the cells of region `n`, row by row. Its length is the number of regions.
    pub members: Vec<Vec<Cell>>,
}

/// Finds the regions in which valid neighbours join when `min_diff <= |a - b| <= max_diff`.
///
/// Regions of fewer than `min_cells` cells get no number. Takes O(n log n) time for n cells.
///
/// ```
/// use landbridge_reference::{Connectivity, label};
///
/// let grid = vec![vec![Some(1), Some(2), Some(9)],
///                 vec![Some(7), None,    Some(8)]];
/// let regions = label::<i128>(&grid, 0, 1, Connectivity::Four, 1);
/// assert_eq!(regions.labels, [[1, 1, 2],
///                             [3, 0, 2]]);
/// ```
pub fn label<V: Value>(
    values: &Grid<Option<V>>,
    min_diff: V,
    max_diff: V,
    connectivity: Connectivity,
    min_cells: usize,
) -> Regions {
    number_regions(&map(values, Option::is_some), connectivity, min_cells, |a, b| {
        match (values[a.0][a.1], values[b.0][b.1]) {
            (Some(here), Some(there)) => (min_diff..=max_diff).contains(&here.difference(there)),
            _ => false,
        }
    })
}

/// Like [`label`], but all `selected` neighbours join and every other cell is background.
pub fn label_mask(selected: &Grid<bool>, connectivity: Connectivity, min_cells: usize) -> Regions {
    number_regions(selected, connectivity, min_cells, |_, next| selected[next.0][next.1])
}

/// Like [`label_mask`], but no patch crosses a move that `is_closed`.
pub fn patches(
    selected: &Grid<bool>,
    connectivity: Connectivity,
    min_cells: usize,
    is_closed: impl Fn(Cell, Cell) -> bool,
) -> Regions {
    number_regions(selected, connectivity, min_cells, |from, to| selected[to.0][to.1] && !is_closed(from, to))
}

/// The length of the edges between some cells, given row by row, and all others. Cells are `height` by `width`.
/// On a map of the whole world, column `around` is column 0 again.
pub fn perimeter(cells: &[Cell], height: f64, width: f64, around: Option<usize>) -> f64 {
    let mut length = 0.0;
    for &(row, col) in cells {
        for (down, right, edge) in [(-1, 0, width), (1, 0, width), (0, -1, height), (0, 1, height)] {
            let next_col =
                around.map_or(col.wrapping_add_signed(right), |cols| (col + cols).wrapping_add_signed(right) % cols);
            if cells.binary_search(&(row.wrapping_add_signed(down), next_col)).is_err() {
                length += edge;
            }
        }
    }
    length
}

fn number_regions(
    foreground: &Grid<bool>,
    connectivity: Connectivity,
    min_cells: usize,
    joins: impl Fn(Cell, Cell) -> bool,
) -> Regions {
    let mut regions = Regions { labels: map(foreground, |_| 0), members: Vec::new() };
    let mut seen = map(foreground, |_| false);
    for (row, col) in cells(foreground) {
        if !foreground[row][col] || seen[row][col] {
            continue;
        }
        let mut region = flood(&mut seen, (row, col), connectivity, &joins);
        if region.len() >= min_cells {
            // A float sum depends on the order of its terms, so the order must not depend on the flood.
            region.sort_unstable();
            for &(row, col) in &region {
                regions.labels[row][col] = regions.members.len() as u32 + 1;
            }
            regions.members.push(region);
        }
    }
    regions
}
