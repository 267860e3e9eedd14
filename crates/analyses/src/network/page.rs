//! The sources and the links, each with what it is worth.

use landbridge::{try_collect, try_filled};
use serde_json::{Value, json};

use super::run::NetworkResult;
use super::view::NetworkView;
use landbridge_map::Result;
use landbridge_render::Scene;
use landbridge_render::page::Describe;
use landbridge_render::page::links::{Corners, describe_sources};
use landbridge_render::page::map::area_unit;
use landbridge_render::page::pack::{pack, single};
use landbridge_render::page::relief;
use landbridge_render::ranking::{greatest, group_colours, strength};
use landbridge_render::reduction::Reduction;

/// More would not fit in a page.
const MOST_LINKS: usize = 60_000;

impl Describe for NetworkResult {
    fn script(&self) -> &'static str {
        if self.asks_what_if() { include_str!("change_page.js") } else { include_str!("page.js") }
    }

    fn describe(&self, scene: &Scene, reduction: &Reduction) -> Result<Value> {
        if self.asks_what_if() {
            return self.describe_changes(scene, reduction);
        }
        let found = self.view_of(&self.now)?;
        let NetworkView { network, groups, critical, stats, importance, .. } = found;
        let corridors = self.corridor_view(reduction)?;
        let detours = corridors.as_ref().map(|(detours, _)| pack(detours.mapv(single))).transpose()?;
        let of_sources = |values: &[f64]| pack(values.iter().map(|&value| single(value)));
        let worth = match importance {
            Some((index, all)) => {
                let most = greatest(&all.nodes);
                json!({
                    "index": index,
                    "sources": of_sources(&all.nodes)?,
                    "connector": of_sources(&all.connector)?,
                    "strengths": pack(all.nodes.iter().map(|&value| (255.0 * strength(value, most)).floor()))?,
                })
            }
            None => Value::Null,
        };
        Ok(json!({
            "sources": describe_sources(scene, &network.site_sources, stats)?,
            "relief": relief::describe_as_ground(scene, reduction)?,
            "cells": pack(reduction.sample_or_any(&network.source_cells()?)?)?,
            "order": pack(found.ranked_sources()?.into_iter().map(|source| source as f64))?,
            "areas": pack(stats.iter().map(|source| single(source.area)))?,
            "areaUnit": area_unit(scene, stats.iter().map(|source| source.area).fold(0.0, f64::max) / 100.0),
            "groups": pack(groups.iter().copied())?,
            "groupColours": pack(group_colours(groups)?)?,
            "critical": pack(critical.nodes.iter().copied())?,
            "importance": worth,
            "unit": found.unit,
            "detourScale": corridors.map(|(_, scale)| scale.describe()),
            "detours": detours,
            "links": describe_links(scene, found)?,
        }))
    }
}

/// In the order of their rank.
fn describe_links(scene: &Scene, found: NetworkView) -> Result<Value> {
    let ranked = found.ranked_links(MOST_LINKS)?;
    // One search gives the paths of all the links from a source, so they are found in their own order.
    let mut places = try_collect(0..ranked.len())?;
    places.sort_unstable_by_key(|&place| ranked[place].link);
    let mut in_link_order = Corners::default();
    let mut paths = found.network.paths();
    for &place in &places {
        in_link_order.push(&paths.of(ranked[place].link)?, &scene.grid)?;
    }
    let mut in_rank_order = Corners(try_filled(Vec::new(), ranked.len())?);
    for (place, corners) in places.into_iter().zip(in_link_order.0) {
        in_rank_order.0[place] = corners;
    }

    let links = || ranked.iter().map(|ranked| found.network.links()[ranked.link]);
    let worth = found.importance.map(|(_, all)| pack(ranked.iter().map(|ranked| single(all.links[ranked.link]))));
    Ok(json!({
        "count": found.network.links().len(),
        "mattering": ranked.iter().filter(|link| link.matters).count(),
        "hasBackbone": found.shows_a_backbone(),
        "from": pack(links().map(|link| link.from))?,
        "to": pack(links().map(|link| link.to))?,
        "lengths": pack(links().map(|link| single(link.length)))?,
        "strengths": pack(ranked.iter().map(|ranked| (255.0 * ranked.strength).floor()))?,
        "isRinged": pack(ranked.iter().map(|ranked| ranked.is_ringed))?,
        "critical": pack(ranked.iter().map(|ranked| found.critical.links[ranked.link]))?,
        "importance": worth.transpose()?,
        "paths": in_rank_order.describe()?,
    }))
}
