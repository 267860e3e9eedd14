//! The nodes and links without which a group falls apart (Hopcroft and Tarjan, 1973).
//!
//! In a depth-first search, a subtree hangs by its parent alone unless a link leads from it to an earlier node.

use super::adjacency::Adjacency;
use crate::{Result, Task, try_filled, try_push};

/// Whether removing each node, or each link, splits its group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Critical {
    /// The cut nodes.
    pub nodes: Vec<bool>,
    /// The bridges.
    pub links: Vec<bool>,
}

struct Visit {
    node: usize,
    /// The link that it was reached by.
    link: u32,
    next_arc: usize,
    /// The earliest node that a link leads to from its subtree.
    earliest: u32,
    children: usize,
}

pub(super) fn find(arcs: &Adjacency, links: usize) -> Result<Critical> {
    let mut critical = Critical { nodes: try_filled(false, arcs.len())?, links: try_filled(false, links)? };
    let task = Task::unnamed();
    let mut pace = task.pace();
    // From 1, in the order of the search.
    let mut times = try_filled(0_u32, arcs.len())?;
    let mut clock = 0;
    let mut path = Vec::new();
    let mut enter = |node: usize, link: u32, times: &mut [u32]| {
        clock += 1;
        times[node] = clock;
        Visit { node, link, next_arc: 0, earliest: clock, children: 0 }
    };
    for root in 0..arcs.len() {
        if times[root] == 0 {
            try_push(&mut path, enter(root, u32::MAX, &mut times))?;
        }
        while let Some(visit) = path.last_mut() {
            pace.advance(1)?;
            let arc = arcs.of(visit.node).get(visit.next_arc);
            visit.next_arc += 1;
            match arc {
                Some(arc) if arc.link == visit.link => {}
                Some(arc) if times[arc.to as usize] != 0 => visit.earliest = visit.earliest.min(times[arc.to as usize]),
                Some(arc) => try_push(&mut path, enter(arc.to as usize, arc.link, &mut times))?,
                None => {
                    let done = path.pop().expect("the path is not empty");
                    let Some(parent) = path.last_mut() else { break };
                    parent.earliest = parent.earliest.min(done.earliest);
                    parent.children += 1;
                    let hangs_by_parent = done.earliest >= times[parent.node];
                    critical.nodes[parent.node] |=
                        if parent.node == root { parent.children > 1 } else { hangs_by_parent };
                    critical.links[done.link as usize] = done.earliest > times[parent.node];
                }
            }
        }
    }
    Ok(critical)
}
