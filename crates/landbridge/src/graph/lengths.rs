//! Shortest paths by length, with Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::adjacency::Adjacency;
use super::tree::{NONE, Reached};
use crate::kernels::no_room_for;
use crate::{Result, try_filled, try_push};

/// Numbers, each with a length of zero or more, to be taken shortest first.
#[derive(Default)]
pub(super) struct Waiting(BinaryHeap<Reverse<u128>>);

impl Waiting {
    #[inline]
    pub fn push(&mut self, length: f64, number: u32) -> Result<()> {
        self.0.try_reserve(1).map_err(|_| no_room_for::<u128>(self.0.len()))?;
        // The bits of floats that are not negative are in the same order as the floats.
        self.0.push(Reverse(u128::from(length.to_bits()) << 32 | u128::from(number)));
        Ok(())
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(f64, u32)> {
        self.0.pop().map(|Reverse(entry)| (f64::from_bits((entry >> 32) as u64), entry as u32))
    }
}

pub(super) struct LengthSearch {
    /// The best way so far to each node; its distance is infinite if there is none.
    best: Vec<Reached>,
    waiting: Waiting,
    reached: Vec<Reached>,
}

const UNREACHED: Reached = Reached { node: NONE, parent: NONE, link: NONE, distance: f64::INFINITY };

impl LengthSearch {
    pub fn new(nodes: usize) -> Result<Self> {
        Ok(Self { best: try_filled(UNREACHED, nodes)?, waiting: Waiting::default(), reached: Vec::new() })
    }

    /// The tree of shortest paths to the nodes within `limit`, nearest first.
    pub fn run(&mut self, source: u32, arcs: &Adjacency, limit: f64) -> Result<&[Reached]> {
        for visit in self.reached.drain(..) {
            self.best[visit.node as usize] = UNREACHED;
        }
        self.best[source as usize] = Reached { node: source, distance: 0.0, ..UNREACHED };
        self.waiting.push(0.0, source)?;
        while let Some((distance, node)) = self.waiting.pop() {
            if distance > self.best[node as usize].distance {
                continue;
            }
            let parent = self.reached.len() as u32;
            try_push(&mut self.reached, self.best[node as usize])?;
            for arc in arcs.of(node as usize) {
                let farther = distance + arc.length;
                if farther < self.best[arc.to as usize].distance && farther <= limit {
                    self.best[arc.to as usize] = Reached { node: arc.to, parent, link: arc.link, distance: farther };
                    self.waiting.push(farther, arc.to)?;
                }
            }
        }
        Ok(&self.reached)
    }
}
