//! Baekjoon 14868: breadth-first growth, a year at a time, with union-find to count the groups.

use super::{SIDES, Words, step};
use crate::grid::Cell;

/// A square world in which every civilisation grows by one move a year.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spread {
    /// N, the number of rows and of columns.
    pub size: usize,
    /// The cells on which civilisations start. A repeated cell counts once.
    pub sites: Vec<Cell>,
}

impl Spread {
    /// Reads `N K` and then K points `x y`, counted from 1 with (1, 1) at the bottom left.
    pub fn parse(text: &str) -> Option<Self> {
        let (size, mut words) = Words::after_size(text)?;
        let count: usize = words.number()?;
        let mut coordinate = || words.number::<usize>().filter(|value| (1..=size).contains(value));
        let sites = (0..count).map(|_| {
            let (x, y) = (coordinate()?, coordinate()?);
            Some((size - y, x - 1))
        });
        Some(Self { size, sites: sites.collect::<Option<_>>()? })
    }

    /// The year in which all are one. Takes about O(N² + K) time and O(N²) memory.
    pub fn solve(&self) -> u64 {
        const NOBODY: u32 = 0;
        let size = self.size;
        let mut owner = vec![NOBODY; size * size];
        // The cells taken in the latest year. There can be half a million, so they are kept as 32-bit pairs.
        let mut frontier = Vec::new();
        for &(row, col) in &self.sites {
            if owner[row * size + col] == NOBODY {
                frontier.push((row as u32, col as u32));
                owner[row * size + col] = frontier.len() as u32;
            }
        }
        let mut groups = Groups::new(frontier.len() as u32);
        let mut grown = Vec::new();
        let mut year = 0;
        loop {
            // Merging comes before growing, because sites that start side by side are one in year 0.
            for &(row, col) in &frontier {
                let cell = (row as usize, col as usize);
                let mine = owner[cell.0 * size + cell.1];
                for direction in SIDES {
                    let Some((row, col)) = step(size, cell, direction) else { continue };
                    let theirs = owner[row * size + col];
                    if theirs != NOBODY && theirs != mine {
                        groups.merge(mine, theirs);
                    }
                }
            }
            if groups.count <= 1 {
                return year;
            }
            for (row, col) in frontier.drain(..) {
                let cell = (row as usize, col as usize);
                let mine = owner[cell.0 * size + cell.1];
                for direction in SIDES {
                    let Some((row, col)) = step(size, cell, direction) else { continue };
                    if owner[row * size + col] == NOBODY {
                        owner[row * size + col] = mine;
                        grown.push((row as u32, col as u32));
                    }
                }
            }
            std::mem::swap(&mut frontier, &mut grown);
            year += 1;
        }
    }
}

/// Union-find over the numbers from 1: each points to a parent, and a group is named by the root of its tree.
struct Groups {
    parent: Vec<u32>,
    count: u32,
}

impl Groups {
    fn new(count: u32) -> Self {
        Self { parent: (0..=count).collect(), count }
    }

    fn root(&mut self, mut member: u32) -> u32 {
        while self.parent[member as usize] != member {
            // Pointing at the grandparent halves the way for the next search.
            let grandparent = self.parent[self.parent[member as usize] as usize];
            self.parent[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    fn merge(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.parent[a.max(b) as usize] = a.min(b);
            self.count -= 1;
        }
    }
}
