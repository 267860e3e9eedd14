//! The growth and the links.

use landbridge::{Metric, Spread, try_collect, try_filled};
use serde_json::{Value, json};

use super::run::SpreadResult;
use landbridge_map::Result;
use landbridge_render::Scene;
use landbridge_render::colours::colour_regions;
use landbridge_render::page::Describe;
use landbridge_render::page::links::{Corners, describe_sources};
use landbridge_render::page::pack::{pack, single};
use landbridge_render::page::relief;
use landbridge_render::reduction::Reduction;

impl Describe for SpreadResult {
    fn script(&self) -> &'static str {
        include_str!("page.js")
    }

    fn describe(&self, scene: &Scene, reduction: &Reduction) -> Result<Value> {
        let (spread, within, unit) = (self.spread()?, self.within, self.unit.as_str());
        let nearest = self.nearest()?;
        reduction.expect_room(size_of::<u32>() + size_of::<f64>())?;
        let (owners, distances) = (reduction.sample(&nearest.owner), reduction.sample(&nearest.distance));
        // These keep small patches in sight, but are no reading of any one cell.
        let has_blocks = reduction.factor > 1 && scene.sites.is_empty();
        let in_blocks = has_blocks.then(|| pack(reduction.sample_or_any(&spread.source_cells()?)?)).transpose()?;
        let mut colours = colour_regions(&owners)?;
        landbridge::try_reserve(&mut colours, spread.sources + 1)?;
        colours.resize(spread.sources + 1, 0);

        let mut paths = Corners::default();
        for link in 0..spread.links.len() {
            paths.push(&spread.path(link)?, &scene.grid)?;
        }
        let merges = merges(spread)?;
        Ok(json!({
            "sources": describe_sources(scene, &spread.site_sources, &spread.measure_sources()?)?,
            "relief": relief::describe_as_ground(scene, reduction)?,
            "inYears": spread.metric() == Metric::Steps,
            "unit": unit,
            "within": within,
            "showsOwners": self.shows_owners,
            "showsDistances": self.shows_distances,
            "distanceScale": self.distance_scale()?.describe(),
            "sourceInBlock": in_blocks,
            "owners": pack(owners)?,
            "distances": pack(distances.iter().map(|&distance| single(distance)))?,
            "colours": pack(colours)?,
            "links": {
                "from": pack(spread.links.iter().map(|link| link.from))?,
                "to": pack(spread.links.iter().map(|link| link.to))?,
                "lengths": pack(spread.links.iter().map(|link| link.length))?,
                "ended": pack(merges.iter().map(|&[ended, _]| ended))?,
                "survivors": pack(merges.iter().map(|&[_, survivor]| survivor))?,
            },
            "paths": paths.describe()?,
        }))
    }
}

/// For each link, the source that led the smaller of its two groups, and the one that leads both from then on.
fn merges(spread: &Spread) -> Result<Vec<[u32; 2]>> {
    let mut leaders = try_collect(0..=spread.sources as u32)?;
    let mut members = try_filled(1_u32, spread.sources + 1)?;
    let merge = |link: &landbridge::Link| {
        let mut pair = [link.from, link.to].map(|mut source| {
            while leaders[source as usize] != source {
                source = leaders[source as usize];
            }
            source
        });
        pair.sort_unstable_by_key(|&leader| (members[leader as usize], std::cmp::Reverse(leader)));
        let [ended, survivor] = pair;
        leaders[ended as usize] = survivor;
        members[survivor as usize] += members[ended as usize];
        pair
    };
    Ok(try_collect(spread.links.iter().map(merge))?)
}
