//! Union-find.

use crate::{Result, Task, try_collect, try_extend};

/// Disjoint sets of the numbers below some count. The root of a set is its least member,
/// so numbering the roots in order numbers the sets by first appearance.
#[derive(Clone, Debug, Default)]
pub struct DisjointSets {
    /// No member's parent is above it.
    pub(crate) parent: Vec<u32>,
}

impl DisjointSets {
    /// Each number in a set of its own.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn new(count: usize) -> Result<Self> {
        Ok(Self { parent: try_collect(0..count as u32)? })
    }

    pub(crate) fn reset(&mut self, count: usize) -> Result<()> {
        self.parent.clear();
        try_extend(&mut self.parent, 0..count as u32)
    }

    /// The root of a member's set.
    #[inline(always)]
    pub fn find(&mut self, member: u32) -> u32 {
        let parent = &mut self.parent[..];
        // Most paths are short: taking two steps unasked makes the loop's test easy to predict.
        let mut node = parent[parent[member as usize] as usize];
        while parent[node as usize] != node {
            let grandparent = parent[parent[node as usize] as usize];
            parent[node as usize] = grandparent;
            node = grandparent;
        }
        parent[member as usize] = node;
        node
    }

    /// Joins two sets, and tells whether they were apart.
    #[inline(always)]
    pub fn unite(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parent[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// Each member's set, numbered from 0 by first appearance.
    pub(crate) fn into_numbers(mut self, task: &Task) -> Result<Vec<u32>> {
        let mut count = 0;
        task.in_batches(self.parent.len(), |members| {
            for member in members {
                let parent = self.parent[member] as usize;
                // A root reads back the number just written; any other member reads its parent's.
                self.parent[member] = count;
                self.parent[member] = self.parent[parent];
                count += u32::from(parent == member);
            }
        })?;
        Ok(self.parent)
    }
}
