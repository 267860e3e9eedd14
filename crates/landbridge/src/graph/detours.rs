//! What one source loses when a node of its tree, or the link above that node, is removed.
//!
//! Only the nodes under it can get farther, each by its *delay*. They are searched again from the links that enter the
//! subtree from outside. Three facts keep that short:
//!
//! - A node's delay is at most its parent's. So once the search settles a node, all under it that is left is settled too.
//!   For a child of the removed node that takes no walk, since only its links to the other children's subtrees matter.
//! - The links that enter a subtree are among those that enter its children's, so they are handed up from the leaves.
//! - If only the link is removed, a path either avoids the node, as before, or reaches it with one delay of its own and
//!   goes on down the tree. So each delay is the lesser of the two, and needs no second search.

use std::ops::Range;

use super::adjacency::Adjacency;
use super::closeness::Closeness;
use super::lengths::Waiting;
use super::tree::{Member, NONE, Tree};
use crate::lists::try_resize;
use crate::{Pace, Result, try_push, try_reserve, zeroed};

/// A tree with what is needed to search it again.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub tree: &'a Tree,
    pub arcs: &'a Adjacency,
    pub closeness: Closeness,
}

/// A link between two positions, and how much later than before a path arrives that takes it to each.
#[derive(Clone, Copy, Default)]
struct Crossing {
    own: u32,
    other: u32,
    to_own: f64,
    to_other: f64,
}

#[derive(Clone, Copy)]
struct Delay {
    length: f64,
    /// The share of a probability that it takes away.
    lost_share: f64,
}

/// A child of the removed node.
struct Branch {
    positions: Range<usize>,
    /// Where its links to the other branches and to the removed node are listed.
    inner_links: Range<usize>,
}

pub(super) struct Detours {
    /// The links of each position, from the last position down, and where those of each end.
    links: Vec<Crossing>,
    link_ends: Vec<usize>,
    /// The links that may leave each subtree whose parent is yet to come, and where those of each start.
    outer_links: Vec<Crossing>,
    outer_starts: Vec<usize>,
    inner_links: Vec<Crossing>,
    /// The last comes first.
    branches: Vec<Branch>,
    /// By position, the least delay found so far, and 0 outside the subtree. That of the removed node is for its link alone.
    delays: Vec<f64>,
    is_settled: Vec<bool>,
    /// The positions that were settled before their branch, with that and their delay.
    sooner: Vec<(Range<usize>, usize, Delay)>,
    branch_delays: Vec<Delay>,
    waiting: Waiting,
}

impl Scene<'_> {
    fn delay(&self, length: f64) -> Delay {
        let lost_share = match self.closeness {
            _ if length == f64::INFINITY => 1.0,
            Closeness::Probability(dispersal) if length > 0.0 => 1.0 - dispersal.probability(length),
            _ => 0.0,
        };
        Delay { length, lost_share }
    }

    /// The weight × closeness that some positions lose by one delay.
    #[inline]
    fn loss(&self, positions: &Range<usize>, Delay { length, lost_share }: Delay) -> f64 {
        if !matches!(self.closeness, Closeness::Hops) || length == 0.0 || length == f64::INFINITY {
            return self.tree.mass(positions.start, positions.end) * lost_share;
        }
        let lost = |distance: f64| length / ((1.0 + distance) * (1.0 + distance + length));
        self.tree.members[positions.clone()].iter().map(|member| member.weight * lost(member.distance)).sum()
    }
}

impl Detours {
    pub fn new(nodes: usize) -> Result<Self> {
        Ok(Self {
            links: Vec::new(),
            link_ends: zeroed(nodes + 1)?,
            outer_links: Vec::new(),
            outer_starts: zeroed(nodes)?,
            inner_links: Vec::new(),
            branches: Vec::new(),
            delays: zeroed(nodes)?,
            is_settled: zeroed(nodes)?,
            sooner: Vec::new(),
            branch_delays: Vec::new(),
            waiting: Waiting::default(),
        })
    }

    /// Tells `take` what the nodes under each member lose without it, and what they and it lose without its link.
    pub fn find_losses(
        &mut self,
        scene: Scene,
        pace: &mut Pace,
        mut take: impl FnMut(&Member, [f64; 2]),
    ) -> Result<()> {
        let members = &scene.tree.members;
        self.links.clear();
        self.outer_links.clear();
        self.link_ends[members.len()] = 0;
        for (top, member) in members.iter().enumerate().skip(1).rev() {
            let subtree = top..member.end as usize;
            let own_delay = self.list_links(scene, &subtree)?;
            // The last position of a subtree is the first to come.
            self.outer_starts[top] =
                if subtree.len() == 1 { self.outer_links.len() } else { self.outer_starts[subtree.end - 1] };
            pace.advance(1 + self.outer_links.len() - self.outer_starts[top])?;
            if scene.tree.mass(top, subtree.end) > 0.0 {
                take(member, self.losses(scene, &subtree, own_delay)?);
            }
            let own_links = &self.links[self.link_ends[top + 1]..];
            try_reserve(&mut self.outer_links, own_links.len())?;
            self.outer_links.extend_from_slice(own_links);
        }
        Ok(())
    }

    /// Lists the links of a subtree's first node, and returns its least delay from outside by any but its own link.
    #[inline]
    fn list_links(&mut self, scene: Scene, subtree: &Range<usize>) -> Result<f64> {
        let (tree, top) = (scene.tree, subtree.start);
        let Member { node, link, distance, .. } = tree.members[top];
        let (arcs, mut least) = (scene.arcs.of(node as usize), f64::INFINITY);
        try_reserve(&mut self.links, arcs.len())?;
        for arc in arcs {
            let other = tree.positions[arc.to as usize];
            let Some(beyond) = tree.members.get(other as usize) else { continue };
            let length = if matches!(scene.closeness, Closeness::Hops) { 1.0 } else { arc.length };
            let [to_own, to_other] = [beyond.distance + length - distance, distance + length - beyond.distance]
                .map(|delay| if delay > 0.0 { delay } else { 0.0 });
            self.links.push(Crossing { own: top as u32, other, to_own, to_other });
            least = lesser(least, if holds(subtree, other) | (arc.link == link) { f64::INFINITY } else { to_own });
        }
        self.link_ends[top] = self.links.len();
        Ok(if link == NONE { 0.0 } else { least })
    }

    fn links_of(&self, position: usize) -> Range<usize> {
        self.link_ends[position + 1]..self.link_ends[position]
    }

    #[inline]
    fn losses(&mut self, scene: Scene, subtree: &Range<usize>, own_delay: f64) -> Result<[f64; 2]> {
        let top = subtree.start;
        if subtree.len() == 1 {
            return Ok([0.0, scene.loss(subtree, scene.delay(own_delay))]);
        }
        self.delays[top] = own_delay;
        self.offer_entries(scene, subtree)?;
        self.settle(scene, subtree)?;

        let of_top = scene.delay(self.delays[top]);
        let losses = |positions: &Range<usize>, delay: Delay| {
            [
                scene.loss(positions, delay),
                scene.loss(positions, if delay.length < of_top.length { delay } else { of_top }),
            ]
        };
        let mut totals = [0.0, scene.loss(&(top..top + 1), of_top)];
        self.branch_delays.clear();
        for Branch { positions, .. } in &self.branches {
            let delay = scene.delay(self.delays[positions.start]);
            try_push(&mut self.branch_delays, delay)?;
            totals.iter_mut().zip(losses(positions, delay)).for_each(|(total, loss)| *total += loss);
        }
        for (positions, branch, delay) in self.sooner.drain(..) {
            let (own, as_branch) = (losses(&positions, delay), losses(&positions, self.branch_delays[branch]));
            totals = [0, 1].map(|part| totals[part] - (as_branch[part] - own[part]));
        }
        self.delays[subtree.clone()].fill(0.0);
        self.is_settled[subtree.clone()].fill(false);
        Ok(totals.map(|total| total.max(0.0)))
    }

    /// Parts the branches' links into those that leave the subtree, which it offers, and the inner ones.
    fn offer_entries(&mut self, scene: Scene, subtree: &Range<usize>) -> Result<()> {
        self.branches.clear();
        let mut start = subtree.start + 1;
        while start < subtree.end {
            let end = scene.tree.members[start].end as usize;
            try_push(&mut self.branches, Branch { positions: start..end, inner_links: 0..0 })?;
            start = end;
        }
        self.branches.reverse();
        let (mut kept, mut inner, all) = (self.outer_starts[subtree.start], 0, self.outer_links.len());
        if self.inner_links.len() <= all - kept {
            try_resize(&mut self.inner_links, all - kept + 1, Crossing::default())?;
        }
        for branch in 0..self.branches.len() {
            let first = self.branches[branch].positions.start;
            let end = self.branches.get(branch + 1).map_or(all, |next| self.outer_starts[next.positions.start]);
            let (first_kept, first_inner, mut of_branch) = (kept, inner, f64::INFINITY);
            let (outer_links, inner_links) = (&mut self.outer_links[..end], &mut self.inner_links[..]);
            for place in self.outer_starts[first]..end {
                let link = outer_links[place];
                let is_inner = holds(subtree, link.other);
                (outer_links[kept], inner_links[inner]) = (link, link);
                (kept, inner) = (kept + usize::from(!is_inner), inner + usize::from(is_inner));
            }
            for link in &self.links[self.links_of(first)] {
                of_branch = lesser(of_branch, if holds(subtree, link.other) { f64::INFINITY } else { link.to_own });
            }
            self.branches[branch].inner_links = first_inner..inner;
            self.delays[self.branches[branch].positions.clone()].fill(of_branch);
            if of_branch < f64::INFINITY {
                self.waiting.push(of_branch, first as u32)?;
            }
            for place in first_kept..kept {
                let Crossing { own, to_own, .. } = self.outer_links[place];
                if to_own < self.delays[own as usize] {
                    self.queue(own as usize, to_own)?;
                }
            }
        }
        self.outer_links.truncate(kept);
        Ok(())
    }

    #[inline]
    fn queue(&mut self, position: usize, delay: f64) -> Result<()> {
        self.delays[position] = delay;
        self.waiting.push(delay, position as u32)
    }

    #[inline]
    fn branch_of(&self, position: usize) -> usize {
        self.branches.partition_point(|branch| branch.positions.start > position)
    }

    /// Offers the way over a link from a position that has this delay.
    #[inline(always)]
    fn offer(&mut self, top: usize, Crossing { other, to_other, .. }: Crossing, delay: f64) -> Result<()> {
        let (position, delay) = (other as usize, delay + to_other);
        if delay < self.delays[position] {
            if position == top {
                self.delays[top] = delay;
            } else {
                self.queue(position, delay)?;
            }
        }
        Ok(())
    }

    /// Dijkstra's algorithm on the delays, a subtree at a time.
    fn settle(&mut self, scene: Scene, subtree: &Range<usize>) -> Result<()> {
        let mut branches_left = self.branches.len();
        while branches_left > 0
            && let Some((delay, first)) = self.waiting.pop()
        {
            let (first, branch) = (first as usize, self.branch_of(first as usize));
            let Branch { positions, inner_links } = &self.branches[branch];
            if self.is_settled[positions.start] || self.is_settled[first] {
                continue;
            }
            if first != positions.start {
                self.settle_within(scene, subtree, branch, first, delay)?;
                continue;
            }
            self.is_settled[first] = true;
            // No later offer beats this.
            self.delays[positions.clone()].fill(delay);
            branches_left -= 1;
            for place in inner_links.clone() {
                self.offer(subtree.start, self.inner_links[place], delay)?;
            }
        }
        self.waiting.clear();
        Ok(())
    }

    /// Settles what is left under a position that is reached sooner than its branch.
    fn settle_within(
        &mut self,
        scene: Scene,
        subtree: &Range<usize>,
        branch: usize,
        first: usize,
        length: f64,
    ) -> Result<()> {
        let members = &scene.tree.members;
        let own = first..members[first].end as usize;
        let delay = scene.delay(if scene.tree.mass(first, own.end) > 0.0 { length } else { 0.0 });
        let (mut start, first_run) = (first, self.sooner.len());
        while start < own.end {
            let end = (start..own.end).find(|&position| self.is_settled[position]).unwrap_or(own.end);
            self.is_settled[start..end].fill(true);
            self.delays[start..end].fill(length);
            try_push(&mut self.sooner, (start..end, branch, delay))?;
            start = if end < own.end { members[end].end as usize } else { end };
        }
        for run in first_run..self.sooner.len() {
            let Range { start, end } = self.sooner[run].0;
            for place in self.link_ends[end]..self.link_ends[start] {
                self.offer(subtree.start, self.links[place], length)?;
            }
        }
        Ok(())
    }
}

/// With no branch.
#[inline(always)]
fn holds(positions: &Range<usize>, position: u32) -> bool {
    (position as usize).wrapping_sub(positions.start) < positions.end - positions.start
}

/// Faster than `min`, which must look for NaN.
#[inline(always)]
fn lesser(one: f64, other: f64) -> f64 {
    if other < one { other } else { one }
}
