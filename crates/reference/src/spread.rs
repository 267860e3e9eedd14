//! When do growing sources become one? Measure every pair, then link the nearest pairs first (Kruskal's method).

use crate::grid::{Cell, Connectivity, Grid, cells, map};
use crate::paths::shortest_paths;

/// How the length between two cells is measured.
#[derive(Clone, Copy)]
pub enum Metric<'a> {
    /// The number of moves.
    Steps {
        /// The cells that a path may use.
        open: &'a Grid<bool>,
        /// The moves allowed.
        connectivity: Connectivity,
    },
    /// The straight line, which nothing blocks.
    Straight {
        /// The distance between the centres of any two cells.
        distance: &'a dyn Fn(Cell, Cell) -> f64,
    },
    /// The sum over moves of the two cells' mean cost times the move's length.
    Cost {
        /// Zero or more; `None` blocks.
        costs: &'a Grid<Option<f64>>,
        /// The moves allowed.
        connectivity: Connectivity,
        /// The distance between the centres of two neighbours.
        distance: &'a dyn Fn(Cell, Cell) -> f64,
    },
}

/// A merge of two groups.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// The lower source number.
    pub from: u32,
    /// The higher source number.
    pub to: u32,
    /// The length between the two sources.
    pub length: f64,
}

/// The minimum spanning forest of the sources, and the lengths that it was chosen from.
#[derive(Clone, Debug, PartialEq)]
pub struct Forest {
    /// The merges, shortest first.
    pub links: Vec<Link>,
    /// How many groups are left at the end.
    pub groups: usize,
    /// `lengths[a - 1][b - 1]` is the length from source `a` to source `b`, or `None` if no path joins them.
    pub lengths: Vec<Vec<Option<f64>>>,
    /// `distances[a - 1][row][col]` is the length from source `a` to that cell, or `None` if no path joins them.
    pub distances: Vec<Grid<Option<f64>>>,
}

impl Forest {
    /// The length of the last link, or 0 if there is none.
    pub fn longest_link(&self) -> f64 {
        self.links.last().map_or(0.0, |link| link.length)
    }

    /// Under [`Metric::Steps`], the year in which all are one, or `None` if they never are.
    pub fn years(&self) -> Option<u64> {
        // A link of d moves has d - 1 cells inside it, and each year fills one from either end.
        (self.groups == 1).then(|| self.longest_link() as u64 / 2)
    }
}

/// Links the sources of a grid in which 0 is no source and cells of equal number, counted from 1, are one source.
///
/// No path starts on a blocked cell, so a source that has no other cells stays a group of its own.
/// For k sources and n cells it takes O(k n log n) time, or O(n²) in straight lines, and O(k n) memory.
///
/// ```
/// use landbridge_reference::{Connectivity, Metric, spread};
///
/// let sources = vec![vec![1, 0, 2, 0, 0, 0, 0, 3]];
/// let forest = spread(&sources, Metric::Steps { open: &vec![vec![true; 8]], connectivity: Connectivity::Four });
/// assert_eq!((forest.longest_link(), forest.years()), (5.0, Some(2)));
/// ```
pub fn spread(sources: &Grid<u32>, metric: Metric<'_>) -> Forest {
    let count = sources.iter().flatten().copied().max().unwrap_or(0);
    let members: Vec<Vec<Cell>> =
        (1..=count).map(|number| cells(sources).filter(|&(row, col)| sources[row][col] == number).collect()).collect();
    spread_among_walls(&members, sources, metric, &|_, _| false)
}

/// [`spread`] for sources that are lists of cells, which they may share. No path makes a move that `is_closed`.
pub fn spread_among_walls<T>(
    members: &[Vec<Cell>],
    map_shape: &Grid<T>,
    metric: Metric<'_>,
    is_closed: &dyn Fn(Cell, Cell) -> bool,
) -> Forest {
    let distances: Vec<_> = members.iter().map(|source| distances_from(source, map_shape, metric, is_closed)).collect();
    let length_to = |distance: &Grid<Option<f64>>, source: &[Cell]| {
        source.iter().filter_map(|&(row, col)| distance[row][col]).reduce(f64::min)
    };
    let lengths: Vec<Vec<_>> =
        distances.iter().map(|distance| members.iter().map(|source| length_to(distance, source)).collect()).collect();
    let links = kruskal(&lengths);
    Forest { groups: members.len() - links.len(), links, lengths, distances }
}

fn distances_from<T>(
    source: &[Cell],
    map_shape: &Grid<T>,
    metric: Metric<'_>,
    is_closed: &dyn Fn(Cell, Cell) -> bool,
) -> Grid<Option<f64>> {
    match metric {
        Metric::Steps { open, connectivity } => {
            shortest_paths(open, source, connectivity, |a, b| if is_closed(a, b) { f64::INFINITY } else { 1.0 })
        }
        Metric::Straight { distance } => {
            let mut nearest = map(map_shape, |_| None);
            for (row, col) in cells(map_shape) {
                nearest[row][col] = source.iter().map(|&start| distance(start, (row, col))).reduce(f64::min);
            }
            nearest
        }
        Metric::Cost { costs, connectivity, distance } => {
            let cost = |(row, col): Cell| costs[row][col].expect("a path uses only cells that have a cost");
            let open = map(costs, Option::is_some);
            let move_cost =
                |a, b| if is_closed(a, b) { f64::INFINITY } else { cost(a).midpoint(cost(b)) * distance(a, b) };
            shortest_paths(&open, source, connectivity, move_cost)
        }
    }
}

/// Goes through the pairs from the nearest up, and keeps those that are still in different groups.
fn kruskal(lengths: &[Vec<Option<f64>>]) -> Vec<Link> {
    let mut pairs = Vec::new();
    for (a, row) in lengths.iter().enumerate() {
        pairs.extend((a + 1..row.len()).filter_map(|b| Some((row[b]?, a, b))));
    }
    pairs.sort_by(|x, y| x.0.total_cmp(&y.0));

    let mut group: Vec<usize> = (0..lengths.len()).collect();
    let mut links = Vec::new();
    for (length, a, b) in pairs {
        let (kept, absorbed) = (group[a], group[b]);
        if kept != absorbed {
            group.iter_mut().filter(|name| **name == absorbed).for_each(|name| *name = kept);
            links.push(Link { from: a as u32 + 1, to: b as u32 + 1, length });
        }
    }
    links
}
