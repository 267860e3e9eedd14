//! What the steps, the picture and the page show of a network, and which of its parts stand out.

use landbridge::{Critical, Importance, Network, SourceStats, try_collect};
use landbridge_map::Result;
use landbridge_render::ranking::{greatest, strength};

use super::run::NetworkResult;

#[derive(Clone, Copy)]
pub struct NetworkView<'a> {
    pub network: &'a Network,
    /// Each source's group, from 1.
    pub groups: &'a [u32],
    pub critical: &'a Critical,
    pub stats: &'a [SourceStats],
    /// The unit of lengths, such as `m`.
    pub unit: &'a str,
    /// The name of an index, such as `PC`, and what it loses without each source and link.
    pub importance: Option<(&'static str, &'a Importance)>,
    pub corridor_width: Option<f64>,
}

impl NetworkResult {
    pub(super) fn view(&self) -> Result<NetworkView<'_>> {
        Ok(NetworkView {
            network: &self.network,
            groups: self.indices.groups()?,
            critical: self.indices.critical()?,
            stats: &self.stats,
            unit: &self.unit,
            importance: self.leading_importance()?,
            corridor_width: self.corridor_width,
        })
    }
}

/// A link of a network, and how much it stands out.
#[derive(Clone, Copy)]
pub struct RankedLink {
    pub link: usize,
    pub strength: f64,
}

impl NetworkView<'_> {
    /// The most important links first or, with no importance, the shortest. Past `most`, only the critical ones are kept.
    pub fn ranked_links(self, most: usize) -> Result<Vec<RankedLink>> {
        let links = self.network.links();
        let longest = links.iter().map(|link| link.length).fold(0.0, f64::max);
        let most_important = self.importance.map_or(0.0, |(_, importance)| greatest(&importance.links));
        let rank = |link: usize| match self.importance {
            Some((_, importance)) => RankedLink { link, strength: strength(importance.links[link], most_important) },
            // With nothing to single out, no link is drawn at full strength.
            None => RankedLink { link, strength: (1.0 - strength(links[link].length, longest)) / 2.0 },
        };
        let mut ranked = try_collect((0..links.len()).map(rank))?;
        let by_length =
            |one: &RankedLink, other: &RankedLink| links[one.link].length.total_cmp(&links[other.link].length);
        ranked.sort_unstable_by(|one, other| {
            other.strength.total_cmp(&one.strength).then_with(|| by_length(one, other)).then(one.link.cmp(&other.link))
        });
        let mut place = 0;
        ranked.retain(|ranked| {
            place += 1;
            place <= most || self.critical.links[ranked.link]
        });
        Ok(ranked)
    }

    /// The sources, counted from 0, the most important first or, with no importance, the largest.
    pub fn ranked_sources(self) -> Result<Vec<usize>> {
        let worth = |source: usize| self.importance.map_or(self.stats[source].area, |(_, all)| all.nodes[source]);
        let mut ranked = try_collect(0..self.network.sources)?;
        ranked.sort_unstable_by(|&one, &other| worth(other).total_cmp(&worth(one)).then(one.cmp(&other)));
        Ok(ranked)
    }
}
