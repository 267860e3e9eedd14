//! How long until neighbours stop evening out? Label the grid, give each region its mean, and repeat.

use crate::grid::{Connectivity, Grid};
use crate::label::label;
use crate::value::Value;

/// Where [`settle`] stopped.
#[derive(Clone, Debug, PartialEq)]
pub struct Settled<V> {
    /// How many rounds changed a cell.
    pub rounds: u64,
    /// Whether a further round would change nothing.
    pub settled: bool,
    /// The grid after the last round.
    pub values: Grid<Option<V>>,
}

/// The grid after one round, in which every cell takes `rounding` of its region's [mean](Value::mean).
///
/// `rounding` is `|mean| mean` to keep the mean, `f64::floor` for whole values, or a cast to `f32` and back for a
/// grid of that type. A region whose cells are already equal stays as it is.
pub fn settle_round<V: Value>(
    values: &Grid<Option<V>>,
    min_diff: V,
    max_diff: V,
    connectivity: Connectivity,
    rounding: impl Fn(V) -> V,
) -> Grid<Option<V>> {
    let mut next = values.clone();
    for region in label(values, min_diff, max_diff, connectivity, 1).members {
        let held: Vec<V> = region.iter().filter_map(|&(row, col)| values[row][col]).collect();
        if held.iter().all(|&value| value == held[0]) {
            continue;
        }
        let mean = rounding(V::mean(&held));
        for (row, col) in region {
            next[row][col] = Some(mean);
        }
    }
    next
}

/// Repeats [`settle_round`] until a round changes nothing or `max_rounds` have run.
///
/// ```
/// use landbridge_reference::{Connectivity, settle};
///
/// let grid = vec![vec![Some(0), Some(4), Some(4)]];
/// // 0 4 4 becomes 2 2 4, and then 2 3 3.
/// let end = settle::<i128>(&grid, 2, 4, Connectivity::Four, 100, |mean| mean);
/// assert_eq!((end.rounds, end.values), (2, vec![vec![Some(2), Some(3), Some(3)]]));
/// ```
pub fn settle<V: Value>(
    values: &Grid<Option<V>>,
    min_diff: V,
    max_diff: V,
    connectivity: Connectivity,
    max_rounds: u64,
    rounding: impl Fn(V) -> V,
) -> Settled<V> {
    let mut values = values.clone();
    let mut rounds = 0;
    loop {
        let next = settle_round(&values, min_diff, max_diff, connectivity, &rounding);
        let settled = next == values;
        if settled || rounds == max_rounds {
            return Settled { rounds, settled, values };
        }
        values = next;
        rounds += 1;
    }
}
