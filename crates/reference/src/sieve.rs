//! What fills the specks? Find each region's largest neighbour, and follow those from each small region.

use crate::grid::{Cell, Connectivity, Grid, cells};
use crate::label::label;
use crate::value::Value;

/// Gives each region of equal values that `is_small` the value of the first region that is not, on its chain of largest
/// neighbours by `size`. Both functions get a region's cells, row by row.
///
/// ```
/// use landbridge_reference::{Connectivity, sieve};
///
/// let grid = vec![vec![Some(1), Some(1), Some(2), None, Some(3)]];
/// let sieved = sieve::<i128>(&grid, Connectivity::Four, |cells| cells.len() as f64, |cells| cells.len() < 2);
/// assert_eq!(sieved, [[Some(1), Some(1), Some(1), None, Some(3)]]);
/// ```
pub fn sieve<V: Value>(
    values: &Grid<Option<V>>,
    connectivity: Connectivity,
    size: impl Fn(&[Cell]) -> f64,
    is_small: impl Fn(&[Cell]) -> bool,
) -> Grid<Option<V>> {
    let Some(&any_value) = values.iter().flatten().flatten().next() else { return values.clone() };
    let zero = any_value.difference(any_value);
    let regions = label(values, zero, zero, connectivity, 1);
    let sizes: Vec<f64> = regions.members.iter().map(|cells| size(cells)).collect();

    // Of equally large neighbours, the first stays.
    let mut largest: Vec<Option<usize>> = vec![None; sizes.len()];
    for (a, b) in meetings(&regions.labels, connectivity) {
        for (region, neighbour) in [(a, b), (b, a)] {
            if largest[region].is_none_or(|so_far| sizes[neighbour] > sizes[so_far]) {
                largest[region] = Some(neighbour);
            }
        }
    }

    let mut sieved = values.clone();
    for (region, members) in regions.members.iter().enumerate() {
        // A chain that is longer than the list of regions goes round in a circle.
        let mut chain = std::iter::successors(Some(region), |&link| largest[link]).take(sizes.len());
        if let Some(heir) = chain.find(|&link| !is_small(&regions.members[link])) {
            let (heir_row, heir_col) = regions.members[heir][0];
            for &(row, col) in members {
                sieved[row][col] = values[heir_row][heir_col];
            }
        }
    }
    sieved
}

/// The regions, counted from 0, of each pair of neighbouring cells that lie in different ones, in GDAL's order.
fn meetings(labels: &Grid<u32>, connectivity: Connectivity) -> Vec<(usize, usize)> {
    let steps: &[(isize, isize)] = match connectivity {
        Connectivity::Four | Connectivity::FourAround => &[(-1, 0), (0, -1)],
        Connectivity::Eight | Connectivity::EightAround => &[(-1, 0), (-1, -1), (-1, 1), (0, -1)],
    };
    let mut pairs = Vec::new();
    for (row, col) in cells(labels) {
        for &(down, right) in steps {
            let here = labels[row][col];
            let other_row = labels.get(row.wrapping_add_signed(down));
            let Some(&there) = other_row.and_then(|labels| labels.get(col.wrapping_add_signed(right))) else {
                continue;
            };
            if here != 0 && there != 0 && here != there {
                pairs.push((here as usize - 1, there as usize - 1));
            }
        }
    }
    pairs
}
