//! The graph that the staircase search works on.

use super::probe::Probe;
use crate::cells::{KeyRange, bits};
use crate::grid::{MOVES, Rows};
use crate::kernels::reserved;
use crate::regions::{Regions, Rule};
use crate::structures::{DisjointSets, radix_sort};
use crate::{Connectivity, Result, Task, try_collect, try_push, zeroed};

/// For each of [`MOVES`], the others that end on a cell beside its own.
const TOUCHING: [&[usize]; 8] =
    [&[2, 3, 4, 7], &[2, 3, 5, 6], &[0, 1, 4, 6], &[0, 1, 5, 7], &[0, 2], &[1, 3], &[1, 2], &[0, 3]];

/// Two neighbours, and the ranks of the lower and the higher of their heights.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub ends: [u32; 2],
    pub low: u32,
    pub high: u32,
}

#[derive(Clone)]
pub(super) struct Graph {
    pub nodes: usize,
    /// In order of `high`.
    pub edges: Vec<Edge>,
    /// The distinct nodes that hold sites.
    pub sites: Vec<u32>,
}

/// Gives `visit` the key and the index of each valid cell that lies within `outer` but not within `core`.
pub(super) fn for_each_between(
    probe: &Probe,
    core: KeyRange,
    outer: KeyRange,
    mut visit: impl FnMut(u64, u32) -> Result<()>,
) -> Result<()> {
    let grid = probe.grid.clone().within(outer);
    let (shape, mut rows) = (grid.shape(), Rows::new(&grid, probe.options.execution.instructions)?);
    let task = Task::unnamed();
    let (mut pace, mut keys) = (task.pace(), zeroed(shape.cols)?);
    for row in 0..shape.rows {
        for col in bits::each_set(rows.keys(row, &mut keys)) {
            if !(core.low..=core.high).contains(&keys[col]) {
                visit(keys[col], (row * shape.cols + col) as u32)?;
            }
        }
        pace.advance(shape.cols)?;
    }
    Ok(())
}

/// The graph of the cells within `outer`, and the keys of its ranks. Each region within `core` is one node.
pub(super) fn build(probe: &Probe, core: KeyRange, outer: KeyRange) -> Result<(Graph, Vec<u64>)> {
    let (shape, options) = (probe.grid.shape(), probe.options);
    let mut cells = Vec::new();
    for_each_between(probe, core, outer, |key, index| try_push(&mut cells, (key, index)))?;
    radix_sort(&mut cells, |&(key, _)| key - outer.low)?;
    let (lower, higher) = cells.split_at(cells.partition_point(|&(key, _)| key < core.low));
    let key = |&(key, _): &(u64, u32)| key;
    let mut levels = try_collect(lower.iter().map(key).chain([core.low, core.high]).chain(higher.iter().map(key)))?;
    levels.dedup();
    let [floor, ceiling] = [core.low, core.high].map(|end| levels.partition_point(|&level| level < end) as u32);

    // Nodes count from 1: the regions, the lower cells from the core down, and the higher ones from the core up.
    let within_core = probe.grid.clone().within(core);
    let Regions { labels: mut node_of, count: regions, .. } =
        Regions::find(Rule::Valid(&within_core), options.connectivity, &options.execution)?;
    let (lower_nodes, nodes) = (regions as u32 + 1..(regions + lower.len()) as u32 + 1, regions + cells.len() + 1);
    let around = |node_of: &[u32], index: u32| {
        let mut around = [0; MOVES.len()];
        shape.for_neighbours(shape.cell(index as usize), options.connectivity, |direction, next| {
            around[direction] = node_of[next]
        });
        around
    };
    // Only the pages that edges reach are ever touched.
    let mut edges = reserved(MOVES.len() * cells.len())?;
    let task = Task::unnamed();
    let mut pace = task.pace();

    // A band that holds a lower cell holds those before it, so an edge adds nothing if they join its ends already.
    let (mut linked, mut low, mut lows) = (DisjointSets::new(nodes)?, floor, reserved(lower.len())?);
    for (node, &(key, index)) in lower_nodes.clone().zip(lower.iter().rev()) {
        low -= u32::from(levels[low as usize] != key);
        lows.push(low);
        node_of[index as usize] = node;
        for other in around(&node_of, index) {
            if other != 0 && linked.unite(node, other) {
                edges.push(Edge { ends: [node, other], low, high: ceiling });
            }
        }
        pace.advance(1)?;
    }

    linked.reset(nodes)?;
    let height_order = |node: u32| match node {
        0 => i64::MIN,
        _ if lower_nodes.contains(&node) => -i64::from(node),
        _ => node.into(),
    };
    let (is_eight, mut high) = (options.connectivity == Connectivity::Eight, ceiling);
    for (node, &(key, index)) in (lower_nodes.end..).zip(higher) {
        high += u32::from(levels[high as usize] != key);
        node_of[index as usize] = node;
        let around = around(&node_of, index);
        let orders = around.map(height_order);
        for ((other, order), touching) in around.into_iter().zip(orders).zip(TOUCHING) {
            // A band that holds both ends of an edge holds a cell between them in height, which may touch both.
            if other == 0 || is_eight && touching.iter().any(|&between| orders[between] > order) {
                continue;
            }
            if lower_nodes.contains(&other) {
                edges.push(Edge { ends: [node, other], low: lows[(other - lower_nodes.start) as usize], high });
            } else if linked.unite(node, other) {
                edges.push(Edge { ends: [node, other], low: floor, high });
            }
        }
        pace.advance(1)?;
    }
    let mut sites = try_collect(probe.sites.iter().map(|&site| node_of[shape.index(site)]))?;
    sites.sort_unstable();
    sites.dedup();
    Ok((Graph { nodes, edges, sites }, levels))
}
