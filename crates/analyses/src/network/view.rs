//! What the steps, the picture and the page show of a network, and which of its parts stand out.

use landbridge::{Critical, DisjointSets, Importance, Network, SourceStats, try_collect};
use landbridge_geo::significant;
use landbridge_map::Result;
use landbridge_render::colours::detours;
use landbridge_render::ranking::{greatest, strength};
use landbridge_render::reduction::Reduction;
use landbridge_render::scale::Scale;
use ndarray::Array2;

use super::run::NetworkResult;
use super::scenario::Scenario;

/// So few links are all shown. Of more, a view opens with at most so many important ones.
const FEW_LINKS: usize = 300;
const IMPORTANT_RINGS: usize = 10;
const MOST_CRITICAL_RINGS: usize = 40;
/// In percent.
const LEAST_IMPORTANCE: f64 = 0.01;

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
}

impl NetworkResult {
    pub(super) fn view_of<'a>(&'a self, scenario: &'a Scenario) -> Result<NetworkView<'a>> {
        Ok(NetworkView {
            network: &scenario.network,
            groups: scenario.indices.groups()?,
            critical: scenario.indices.critical()?,
            stats: &scenario.stats,
            unit: &self.unit,
            importance: scenario.leading_importance()?,
        })
    }

    /// The detour of each block that is in a corridor, and their scale, if corridors are shown.
    pub(super) fn corridor_view(&self, reduction: &Reduction) -> Result<Option<(Array2<f64>, Scale)>> {
        if !self.shows_corridors {
            return Ok(None);
        }
        let all = self.corridors()?;
        reduction.expect_room(2 * size_of::<f64>())?;
        let (mut found, mut width) = (reduction.sample(all), self.corridor_width);
        if width == f64::INFINITY {
            // With no width every cell has a detour, so only the best quarter of those off the paths are shown.
            let mut others: Vec<f64> = found.iter().copied().filter(|&detour| detour > 0.0).collect();
            let quarter = others.len() / 4;
            width = if others.is_empty() {
                0.0
            } else {
                significant(*others.select_nth_unstable_by(quarter, f64::total_cmp).1, 2).to_f64()
            };
            found.mapv_inplace(|detour| if detour <= width { detour } else { f64::NAN });
        }
        Ok(Some((found, Scale::up_to(detours(), width))))
    }
}

/// A link of a network, and how much it stands out.
#[derive(Clone, Copy)]
pub struct RankedLink {
    pub link: usize,
    pub strength: f64,
    /// Whether a view opens with it. Such links come first.
    pub matters: bool,
    /// Whether it gets a ring if it is too short to be seen.
    pub is_ringed: bool,
}

impl NetworkView<'_> {
    /// The most important links first or, with no importance, the shortest. Of many such, the backbone goes before the
    /// rest: the shortest links that hold each group together. Of the rest, only the critical ones are kept past `most`.
    pub fn ranked_links(self, most: usize) -> Result<Vec<RankedLink>> {
        let links = self.network.links();
        let longest = links.iter().map(|link| link.length).fold(0.0, f64::max);
        let most_important = self.importance.map_or(0.0, |(_, importance)| greatest(&importance.links));
        let strength_of = |link: usize| match self.importance {
            Some((_, importance)) => strength(importance.links[link], most_important),
            // With nothing to single out, no link is drawn at full strength.
            None => (1.0 - strength(links[link].length, longest)) / 2.0,
        };
        let rank = |link| RankedLink { link, strength: strength_of(link), matters: true, is_ringed: false };
        let mut ranked = try_collect((0..links.len()).map(rank))?;
        let by_length =
            |one: &RankedLink, other: &RankedLink| links[one.link].length.total_cmp(&links[other.link].length);
        ranked.sort_unstable_by(|one, other| {
            other.strength.total_cmp(&one.strength).then_with(|| by_length(one, other)).then(one.link.cmp(&other.link))
        });
        if links.len() > FEW_LINKS {
            self.single_out(&mut ranked)?;
        }
        // Rings on only some of many critical links would single out nothing.
        let rings_critical = self.critical.links.iter().filter(|&&is| is).count() <= MOST_CRITICAL_RINGS;
        for (place, ranked) in ranked.iter_mut().enumerate() {
            ranked.is_ringed = self.importance.is_some() && place < IMPORTANT_RINGS && ranked.strength > 0.0
                || rings_critical && self.critical.links[ranked.link];
        }
        let rest = ranked.iter().filter(|link| !link.matters).enumerate();
        let first = try_collect(ranked.iter().filter(|link| link.matters).copied())?;
        let room = most.saturating_sub(first.len());
        let rest = rest.filter(|(place, link)| *place < room || self.critical.links[link.link]);
        Ok(try_collect(first.into_iter().chain(rest.map(|(_, &link)| link)))?)
    }

    fn single_out(self, ranked: &mut [RankedLink]) -> Result<()> {
        let mut groups = DisjointSets::new(self.network.sources + 1)?;
        for (place, ranked) in ranked.iter_mut().enumerate() {
            let link = self.network.links()[ranked.link];
            ranked.matters = match self.importance {
                Some((_, importance)) => place < FEW_LINKS && importance.links[ranked.link] >= LEAST_IMPORTANCE,
                None => groups.unite(link.from, link.to),
            };
        }
        Ok(())
    }

    /// Whether the links that matter are the backbone.
    pub fn shows_a_backbone(self) -> bool {
        self.importance.is_none() && self.network.links().len() > FEW_LINKS
    }

    /// The sources, counted from 0, the most important first or, with no importance, the largest.
    pub fn ranked_sources(self) -> Result<Vec<usize>> {
        let worth = |source: usize| self.importance.map_or(self.stats[source].area, |(_, all)| all.nodes[source]);
        let mut ranked = try_collect(0..self.network.sources)?;
        ranked.sort_unstable_by(|&one, &other| worth(other).total_cmp(&worth(one)).then(one.cmp(&other)));
        Ok(ranked)
    }
}
