//! The narrowest band in near-linear time, whatever the heights.
//!
//! The least `high` that connects the sites never falls as `low` rises: it is a staircase. Finding it for the middle
//! `low` splits both ranges in two. Each half then merges the edges that all of its bands hold and drops those that
//! none does, so an edge is live in at most two searches at each depth. The first splits are made by scans of the
//! grid, until few enough heights are in question for their graph to be small.

use std::borrow::Cow;

use super::graph::{self, Edge, Graph};
use super::probe::Probe;
use super::width::Best;
use crate::cells::KeyRange;
use crate::kernels::reserved;
use crate::lists::try_resize;
use crate::progress::BATCH;
use crate::structures::DisjointSets;
use crate::{Result, Task, try_collect, try_push};

/// A graph has nodes for at most one in so many cells, unless those are few.
const CELLS_A_NODE: usize = 8;
const FEW_NODES: usize = 1 << 16;
/// About how many heights are drawn to tell where to split.
const SAMPLE: usize = 1 << 14;

/// An inclusive range of ranks.
#[derive(Clone, Copy)]
struct Ranks {
    first: u32,
    last: u32,
}

struct Search {
    /// The key of each rank.
    levels: Vec<u64>,
    best: Best,
    sets: DisjointSets,
    scratch: Vec<u32>,
    task: Task,
}

/// Improves on `best` with the bands that hold `core` and lie within `outer`.
pub(super) fn search(probe: &mut Probe, core: KeyRange, outer: KeyRange, best: Best) -> Result<KeyRange> {
    let cells = probe.grid.shape().len();
    let most_nodes = probe.options.execution.piece_len((cells / CELLS_A_NODE).max(FEW_NODES));
    let (mut sample, mut met, step) = (Vec::new(), 0, (cells / SAMPLE) | 1);
    graph::for_each_between(probe, core, outer, |key, _| {
        met += 1;
        if met % step == 0 { try_push(&mut sample, key) } else { Ok(()) }
    })?;
    sample.sort_unstable();
    let sampled = |from: u64, until: u64| {
        &sample[sample.partition_point(|&key| key < from)..sample.partition_point(|&key| key <= until)]
    };

    let (sets, task) = (DisjointSets::default(), Task::unnamed());
    let mut search = Search { levels: Vec::new(), best, sets, scratch: Vec::new(), task };
    let mut waiting = vec![[KeyRange { high: core.low, ..outer }, KeyRange { low: core.high, ..outer }]];
    while let Some([lows, mut highs]) = waiting.pop() {
        let Some(ceiling) = search.best.ceiling(lows, highs) else { continue };
        highs.high = ceiling;
        let below = if lows.low < lows.high { sampled(lows.low, lows.high - 1) } else { &[] };
        let above = if highs.low < highs.high { sampled(highs.low + 1, highs.high) } else { &[] };
        if (below.len() + above.len()) * step <= most_nodes {
            search.solve_as_a_graph(probe, lows, highs)?;
        } else if below.len() >= above.len() {
            waiting.extend(search.split_at_a_low(probe, below[below.len() / 2], lows, highs)?.into_iter().flatten());
        } else {
            waiting.extend(search.split_at_a_high(probe, above[above.len() / 2], lows, highs)?.into_iter().flatten());
        }
    }
    Ok(search.best.band)
}

/// The lows and the highs that are left on each side of a split.
type Halves = [Option<[KeyRange; 2]>; 2];

fn keys_below(key: u64, range: KeyRange) -> Option<KeyRange> {
    (range.low < key).then(|| KeyRange { high: key - 1, ..range })
}

fn keys_above(key: u64, range: KeyRange) -> Option<KeyRange> {
    (key < range.high).then(|| KeyRange { low: key + 1, ..range })
}

impl Search {
    fn split_at_a_low(&mut self, probe: &mut Probe, low: u64, lows: KeyRange, highs: KeyRange) -> Result<Halves> {
        let widest = KeyRange { low, ..highs };
        if !probe.connects(widest)? {
            return Ok([keys_below(low, lows).map(|lows| [lows, highs]), None]);
        }
        let high = probe.least_high(widest, highs.low)?;
        self.best.offer(KeyRange { low, high });
        let lower = keys_below(low, lows).zip(keys_below(high, highs)).map(Into::into);
        Ok([lower, keys_above(low, lows).map(|lows| [lows, KeyRange { low: high, ..highs }])])
    }

    fn split_at_a_high(&mut self, probe: &mut Probe, high: u64, lows: KeyRange, highs: KeyRange) -> Result<Halves> {
        let widest = KeyRange { high, ..lows };
        if !probe.connects(widest)? {
            return Ok([None, keys_above(high, highs).map(|highs| [lows, highs])]);
        }
        let low = probe.greatest_low(widest, lows.high)?;
        self.best.offer(KeyRange { low, high });
        let higher = keys_above(low, lows).zip(keys_above(high, highs)).map(Into::into);
        Ok([keys_below(high, highs).map(|highs| [KeyRange { high: low, ..lows }, highs]), higher])
    }

    fn solve_as_a_graph(&mut self, probe: &Probe, lows: KeyRange, highs: KeyRange) -> Result<()> {
        let core = KeyRange { low: lows.high, high: highs.low };
        let graph;
        (graph, self.levels) = graph::build(probe, core, KeyRange { low: lows.low, high: highs.high })?;
        let [floor, ceiling] =
            [core.low, core.high].map(|key| self.levels.partition_point(|&level| level < key) as u32);
        let last = self.levels.len() as u32 - 1;
        self.solve(Cow::Owned(graph), Ranks { first: 0, last: floor }, Ranks { first: ceiling, last })
    }

    /// Tries the bands from one of `lows` to one of `highs`. No lower `high` connects the sites with any of `lows`.
    fn solve(&mut self, graph: Cow<Graph>, lows: Ranks, mut highs: Ranks) -> Result<()> {
        let keys =
            |ranks: Ranks| KeyRange { low: self.levels[ranks.first as usize], high: self.levels[ranks.last as usize] };
        let Some(ceiling) = self.best.ceiling(keys(lows), keys(highs)) else { return Ok(()) };
        highs.last = self.levels.partition_point(|&level| level <= ceiling) as u32 - 1;
        let Some(graph) = self.reduce(graph, lows, highs)? else { return Ok(()) };

        let middle = lows.first.midpoint(lows.last);
        let found = self.least_high(&graph, middle)?.map(|high| high.max(highs.first));
        if let Some(high) = found {
            self.best.offer(KeyRange { low: self.levels[middle as usize], high: self.levels[high as usize] });
            if middle < lows.last {
                self.solve(Cow::Borrowed(&graph), Ranks { first: middle + 1, ..lows }, Ranks { first: high, ..highs })?;
            }
        }
        if lows.first < middle {
            self.solve(
                Cow::Owned(graph),
                Ranks { last: middle - 1, ..lows },
                Ranks { last: found.unwrap_or(highs.last), ..highs },
            )?;
        }
        Ok(())
    }

    /// The graph as these bands see it, or `None` if that leaves too few edges to join the sites.
    fn reduce(&mut self, graph: Cow<Graph>, lows: Ranks, highs: Ranks) -> Result<Option<Graph>> {
        const UNUSED: u32 = u32::MAX;
        let usable = &graph.edges[..graph.edges.partition_point(|edge| edge.high <= highs.last)];

        // The edges that all of these bands hold merge their ends into one node.
        self.sets.reset(graph.nodes)?;
        let shared = &usable[..usable.partition_point(|edge| edge.high <= highs.first)];
        self.task.in_batches(shared.len(), |batch| {
            for edge in shared[batch].iter().filter(|edge| edge.low >= lows.last) {
                self.sets.unite(edge.ends[0], edge.ends[1]);
            }
        })?;
        let merged = std::mem::take(&mut self.sets).into_numbers(&self.task)?;

        // Nodes are numbered afresh as they are first used, which puts the sites first.
        let renumbered = &mut self.scratch;
        renumbered.clear();
        try_resize(renumbered, graph.nodes, UNUSED)?;
        let mut nodes = 0;
        let mut renumber = |node: u32| {
            let number = &mut renumbered[node as usize];
            let is_new = *number == UNUSED;
            *number = (*number).min(nodes);
            nodes += u32::from(is_new);
            *number
        };
        let mut sites = try_collect(graph.sites.iter().map(|&site| renumber(merged[site as usize])))?;
        sites.sort_unstable();
        sites.dedup();

        // An edge stays if some band holds it and its ends are apart. Writing each one regardless needs no branch.
        let merge = |edge: Edge| Edge { ends: edge.ends.map(|end| merged[end as usize]), ..edge };
        let stays = |edge: Edge| (edge.low >= lows.first) & (edge.ends[0] != edge.ends[1]);
        let (usable, mut kept) = (usable.len(), 0);
        let mut edges = match graph {
            Cow::Owned(Graph { mut edges, .. }) => {
                self.task.in_batches(usable, |batch| {
                    for place in batch {
                        edges[kept] = merge(edges[place]);
                        kept += usize::from(stays(edges[kept]));
                    }
                })?;
                edges
            }
            Cow::Borrowed(graph) => {
                let mut edges = reserved(usable)?;
                self.task.in_batches(usable, |batch| {
                    for &edge in &graph.edges[batch] {
                        edges.truncate(kept);
                        edges.push(merge(edge));
                        kept += usize::from(stays(merge(edge)));
                    }
                })?;
                edges
            }
        };
        edges.truncate(kept);
        edges.shrink_to_fit();
        self.task.in_batches(kept, |batch| {
            for edge in &mut edges[batch] {
                edge.ends = edge.ends.map(&mut renumber);
            }
        })?;
        self.sets.parent = merged;
        if edges.len() + 1 < sites.len() {
            return Ok(None);
        }
        Ok(Some(Graph { nodes: nodes as usize, edges, sites }))
    }

    /// Adds the edges from `low` up, in order, until the sites meet. The sites are the first nodes,
    /// so a set holds one exactly when its root is one.
    fn least_high(&mut self, graph: &Graph, low: u32) -> Result<Option<u32>> {
        let mut groups = graph.sites.len();
        if groups == 1 {
            return Ok(Some(0));
        }
        self.sets.reset(graph.nodes)?;
        for edges in graph.edges.chunks(BATCH) {
            self.task.advance(0)?;
            for edge in edges.iter().filter(|edge| edge.low >= low) {
                let [a, b] = edge.ends.map(|end| self.sets.find(end));
                self.sets.parent[a.max(b) as usize] = a.min(b);
                groups -= usize::from((a != b) & ((a.max(b) as usize) < graph.sites.len()));
                if groups == 1 {
                    return Ok(Some(edge.high));
                }
            }
        }
        Ok(None)
    }
}
