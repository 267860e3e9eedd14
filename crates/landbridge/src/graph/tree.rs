//! The nodes that one source reaches, as a tree in which removing a node can lengthen the way only to those under it.
//!
//! Nodes are put in preorder, so that a subtree is a range of *positions*.

use super::closeness::Closeness;
use crate::{Result, try_filled};

pub(super) const NONE: u32 = u32::MAX;

/// A node as a search reached it.
#[derive(Clone, Copy, Default)]
pub(super) struct Reached {
    pub node: u32,
    /// Its parent's place in the order of the search.
    pub parent: u32,
    /// The link without which it, and all under it, may be farther; [`NONE`] if there is no such link.
    pub link: u32,
    pub distance: f64,
}

/// A node at its position.
#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    pub node: u32,
    pub link: u32,
    /// The position after its subtree.
    pub end: u32,
    /// Its weight, or 0 if the pair is counted from its other end.
    pub weight: f64,
    /// That times its closeness.
    pub mass: f64,
    pub distance: f64,
}

pub(super) struct Tree {
    pub members: Vec<Member>,
    /// Each node's position, or [`NONE`].
    pub positions: Vec<u32>,
    /// The sum of weight × closeness over the positions before each.
    pub mass_before: Vec<f64>,
    /// By place in the order of the search: first the size of its subtree, and then its next free position.
    scratch: Vec<u32>,
}

impl Tree {
    pub fn new(nodes: usize) -> Result<Self> {
        let mut members = try_filled(Member::default(), nodes)?;
        members.clear();
        let mass_before = try_filled(0.0, nodes + 1)?;
        Ok(Self { members, positions: try_filled(NONE, nodes)?, mass_before, scratch: try_filled(0, nodes)? })
    }

    /// `reached` has the source first, and every parent before its children. Only the nodes after the source count.
    pub fn grow(&mut self, reached: &[Reached], weights: &[f64], closeness: Closeness) {
        self.arrange(reached);
        for (position, member) in self.members.iter_mut().enumerate() {
            if member.node > reached[0].node {
                member.weight = weights[member.node as usize];
                member.mass = member.weight * closeness.at(member.distance);
            }
            self.mass_before[position + 1] = self.mass_before[position] + member.mass;
        }
    }

    fn arrange(&mut self, reached: &[Reached]) {
        for member in &self.members {
            self.positions[member.node as usize] = NONE;
        }
        self.members.resize(reached.len(), Member::default());
        self.scratch[..reached.len()].fill(1);
        for (place, visit) in reached.iter().enumerate().skip(1).rev() {
            self.scratch[visit.parent as usize] += self.scratch[place];
        }
        for (place, &Reached { node, parent, link, distance }) in reached.iter().enumerate() {
            let size = self.scratch[place];
            let mut position = 0;
            if place > 0 {
                position = self.scratch[parent as usize];
                self.scratch[parent as usize] += size;
            }
            self.scratch[place] = position + 1;
            self.positions[node as usize] = position;
            self.members[position as usize] =
                Member { node, link, end: position + size, distance, ..Member::default() };
        }
    }

    /// The sum of weight × closeness over some positions.
    #[inline]
    pub fn mass(&self, start: usize, end: usize) -> f64 {
        self.mass_before[end] - self.mass_before[start]
    }
}
