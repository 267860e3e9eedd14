//! What each node and link is worth: the part of an index that is lost without it.

use super::adjacency::Adjacency;
use super::closeness::Closeness;
use super::detours::{Detours, Scene};
use super::hops::HopSearch;
use super::lengths::LengthSearch;
use super::tree::{NONE, Tree};
use crate::execution::in_parallel;
use crate::{Execution, Result, Task, try_collect, zeroed};

/// The sources are dealt into this many hands, whose sums are added in order, so that threads change no bit.
const HANDS: usize = 48;

/// The percentage of an index that is lost when one node, or one link, is removed and all else stays.
#[derive(Clone, Debug, PartialEq)]
pub struct Importance {
    /// The whole sum over ordered pairs, before it is divided by the square of the landscape's area.
    pub total: f64,
    /// For each node, the sum of the next three.
    pub nodes: Vec<f64>,
    /// The part for its own weight.
    pub intra: Vec<f64>,
    /// The part for the ways that start or end in it.
    pub flux: Vec<f64>,
    /// The part for the ways between other nodes that pass through it.
    pub connector: Vec<f64>,
    /// For each link.
    pub links: Vec<f64>,
}

/// The sums of some sources.
struct Tally {
    flux: Vec<f64>,
    connector: Vec<f64>,
    links: Vec<f64>,
}

pub(super) struct Job<'a> {
    pub weights: &'a [f64],
    pub arcs: &'a Adjacency,
    pub links: usize,
    pub closeness: Closeness,
    /// Farther pairs add too little to count.
    pub limit: f64,
    pub execution: Execution,
}

impl Job<'_> {
    pub fn run(&self, stage: &'static str) -> Result<Importance> {
        let nodes = self.weights.len();
        let task = Task::begin(stage, nodes as u64);
        let threads = self.execution.threads_for(nodes.saturating_mul(self.arcs.total()));
        let mut sum = self.empty_tally()?;
        let hands: Vec<usize> = (0..self.execution.piece_len(HANDS).min(nodes)).collect();
        for round in hands.chunks(threads) {
            for tally in in_parallel(round.to_vec(), |hand| self.tally(hand, &task)) {
                sum.add(&tally?);
            }
        }

        let own = || self.weights.iter().map(|weight| weight * weight);
        let total = own().sum::<f64>() + sum.flux.iter().sum::<f64>();
        let percent = |loss: f64| if total > 0.0 { 100.0 * (loss / total) } else { 0.0 };
        let intra = try_collect(own().map(percent))?;
        let flux = try_collect(sum.flux.iter().map(|&outward| percent(2.0 * outward)))?;
        let connector = try_collect(sum.connector.iter().copied().map(percent))?;
        let whole = try_collect((0..nodes).map(|node| intra[node] + flux[node] + connector[node]))?;
        Ok(Importance {
            total,
            nodes: whole,
            intra,
            flux,
            connector,
            links: try_collect(sum.links.into_iter().map(percent))?,
        })
    }

    fn empty_tally(&self) -> Result<Tally> {
        let nodes = self.weights.len();
        Ok(Tally { flux: zeroed(nodes)?, connector: zeroed(nodes)?, links: zeroed(self.links)? })
    }

    fn tally(&self, hand: usize, task: &Task) -> Result<Tally> {
        let Self { weights, arcs, closeness, .. } = *self;
        let nodes = weights.len();
        let mut tally = self.empty_tally()?;
        let mut by_length = LengthSearch::new(nodes)?;
        let mut by_hops = HopSearch::new(nodes)?;
        let mut tree = Tree::new(nodes)?;
        let mut detours = Detours::new(nodes)?;
        let within_a_source = Task::unnamed();
        let mut pace = within_a_source.pace();
        for source in (hand..nodes).step_by(self.execution.piece_len(HANDS)) {
            task.advance(1)?;
            let weight = weights[source];
            if weight == 0.0 {
                continue;
            }
            let reached = match closeness {
                Closeness::Probability(_) => by_length.run(source as u32, arcs, self.limit)?,
                Closeness::Hops => by_hops.run(source as u32, arcs),
            };
            tree.grow(reached, weights, closeness);
            tally.flux[source] += weight * tree.mass(1, reached.len());
            tree.members.iter().for_each(|member| tally.flux[member.node as usize] += weight * member.mass);
            detours.find_losses(
                Scene { tree: &tree, arcs, closeness },
                &mut pace,
                |member, [without_node, without_link]| {
                    // The way back loses as much.
                    tally.connector[member.node as usize] += 2.0 * weight * without_node;
                    if member.link != NONE {
                        tally.links[member.link as usize] += 2.0 * weight * without_link;
                    }
                },
            )?;
        }
        Ok(tally)
    }
}

impl Tally {
    fn add(&mut self, other: &Self) {
        let pairs =
            [(&mut self.flux, &other.flux), (&mut self.connector, &other.connector), (&mut self.links, &other.links)];
        for (sums, terms) in pairs {
            for (sum, term) in sums.iter_mut().zip(terms) {
                *sum += term;
            }
        }
    }
}
