//! Any number of passes of the sieve, on the graph of the regions that touch.
//!
//! A speck that changes becomes part of a large region, so the specks that are left are always as they were. A pass fills
//! each speck that touches a large region: the *front*. The others keep their largest neighbour, and are filled if their
//! chain leads to the front. So a speck's neighbours are looked at a few times in all, however many passes there are.

use crate::structures::{DisjointSets, Groups};
use crate::{Pace, Result, Task, try_collect, try_push, zeroed};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Speck,
    /// A speck that this pass or the next fills.
    Doomed,
    /// Large, or part of a large region.
    Large,
}

/// Whether a region is large enough, and its size. The largest neighbour is the one with the greatest.
pub(super) type Rank = (bool, u64);

pub(super) struct Passes<'a> {
    /// The neighbours of each speck, in the order in which it meets them.
    neighbours: &'a Groups<u32>,
    /// The key of each region's value before any pass.
    key_of: &'a dyn Fn(u32) -> Option<u64>,
    /// Each speck's largest neighbour before any pass.
    largest: Vec<u32>,
    states: Vec<State>,
    /// The region whose value each filled speck has taken, or 0.
    heirs: Vec<u32>,
    joined: DisjointSets,
    /// The size of each set of joined regions, at its root.
    sizes: Vec<u64>,
}

impl<'a> Passes<'a> {
    pub fn new(
        neighbours: &'a Groups<u32>,
        key_of: &'a dyn Fn(u32) -> Option<u64>,
        largest: Vec<u32>,
        rank_of: impl Fn(usize) -> Rank,
    ) -> Result<Self> {
        let regions = || 0..largest.len();
        let size = |region: usize| rank_of(region).1;
        let state = |region: usize| if region > 0 && !rank_of(region).0 { State::Speck } else { State::Large };
        Ok(Self {
            neighbours,
            key_of,
            states: try_collect(regions().map(state))?,
            heirs: zeroed(largest.len())?,
            joined: DisjointSets::new(largest.len())?,
            sizes: try_collect(regions().map(size))?,
            largest,
        })
    }

    /// Each region's heir or 0 when a pass changes nothing.
    pub fn until_nothing_changes(mut self) -> Result<Vec<u32>> {
        let task = Task::unnamed();
        let mut pace = task.pace();
        let mut front = Vec::new();
        for region in 0..self.states.len() {
            let neighbours = self.neighbours.of(region);
            if neighbours.iter().any(|&other| self.states[other as usize] == State::Large) {
                self.doom(region as u32, &mut front)?;
            }
            pace.advance(1 + neighbours.len())?;
        }
        while !front.is_empty() {
            let filled = self.fill(front, &mut pace)?;
            let taken_in = self.join(filled, &mut pace)?;
            front = self.specks_beside(&taken_in, &mut pace)?;
        }
        Ok(self.heirs)
    }

    /// Gives an heir to the front and to each speck whose chain leads there, and returns them all.
    fn fill(&mut self, front: Vec<u32>, pace: &mut Pace) -> Result<Vec<u32>> {
        for &speck in &front {
            self.heirs[speck as usize] = self.heir_beside(speck);
            pace.advance(self.neighbours.of(speck as usize).len())?;
        }
        let mut filled = front;
        let mut next = 0;
        while let Some(&speck) = filled.get(next) {
            for &other in self.neighbours.of(speck as usize) {
                if self.states[other as usize] == State::Speck && self.largest[other as usize] == speck {
                    self.heirs[other as usize] = self.heirs[speck as usize];
                    self.doom(other, &mut filled)?;
                }
            }
            pace.advance(self.neighbours.of(speck as usize).len())?;
            next += 1;
        }
        Ok(filled)
    }

    /// A region that first had the value of the largest large region beside a speck.
    fn heir_beside(&mut self, speck: u32) -> u32 {
        let (mut largest, mut its_size) = (0, 0);
        for &other in self.neighbours.of(speck as usize) {
            let size = self.sizes[self.joined.find(other) as usize];
            if self.states[other as usize] == State::Large && size > its_size {
                (largest, its_size) = (other, size);
            }
        }
        self.origin_of_value(largest)
    }

    /// Joins the filled specks to their neighbours of the same value. Returns them, and the specks among those neighbours.
    fn join(&mut self, filled: Vec<u32>, pace: &mut Pace) -> Result<Vec<u32>> {
        let mut taken_in = filled;
        for place in 0..taken_in.len() {
            let speck = taken_in[place];
            self.states[speck as usize] = State::Large;
            let key = (self.key_of)(self.origin_of_value(speck));
            for &other in self.neighbours.of(speck as usize) {
                let [one, another] = [speck, other].map(|region| self.joined.find(region));
                if one == another || (self.key_of)(self.origin_of_value(other)) != key {
                    continue;
                }
                self.joined.unite(one, another);
                self.sizes[one.min(another) as usize] += self.sizes[one.max(another) as usize];
                if self.states[other as usize] == State::Speck {
                    self.states[other as usize] = State::Large;
                    try_push(&mut taken_in, other)?;
                }
            }
            pace.advance(self.neighbours.of(speck as usize).len())?;
        }
        Ok(taken_in)
    }

    fn specks_beside(&mut self, regions: &[u32], pace: &mut Pace) -> Result<Vec<u32>> {
        let mut front = Vec::new();
        for &region in regions {
            for &other in self.neighbours.of(region as usize) {
                if self.states[other as usize] == State::Speck {
                    self.doom(other, &mut front)?;
                }
            }
            pace.advance(self.neighbours.of(region as usize).len())?;
        }
        Ok(front)
    }

    fn doom(&mut self, speck: u32, list: &mut Vec<u32>) -> Result<()> {
        self.states[speck as usize] = State::Doomed;
        try_push(list, speck)
    }

    /// The region that had, before any pass, the value that this one has.
    fn origin_of_value(&self, region: u32) -> u32 {
        if self.heirs[region as usize] == 0 { region } else { self.heirs[region as usize] }
    }
}
