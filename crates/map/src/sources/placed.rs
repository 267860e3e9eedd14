//! Sources on the cells of one map, ready for the engine.

use landbridge::{Cell, Connectivity, Metric, Selection};
use landbridge_formats::sites::Joins;
use landbridge_formats::vector::Layer;
use landbridge_geo::{Error, Result};

use super::given::Sources;
use super::identified::Identified;
use super::painted::Painted;
use super::roster::Roster;
use super::weights::weights;
use crate::context::Context;
use crate::ground::{FittedGround, Ground};
use crate::least_size::LeastSize;
use crate::sites::PlacedSites;

pub(crate) struct PlacedSources(Places);

enum Places {
    Sites(PlacedSites),
    /// In stored values.
    Patches(Selection),
    Identified(Identified),
}

/// Which valid cells a path can move between, for snapping. Where barriers may close any corner, none is counted on.
pub(crate) fn joins_of_paths(ground: &Ground, metric: Metric, connectivity: Option<Connectivity>) -> Joins {
    match (connectivity, metric) {
        (Some(Connectivity::Four), _) | (None, Metric::Steps) => Joins::Sides,
        _ if ground.squeeze || metric == Metric::Straight => Joins::Corners,
        _ if ground.no_squeeze || ground.barrier.is_some() || ground.burn.is_some() => Joins::Sides,
        _ => Joins::OpenCorners,
    }
}

impl PlacedSources {
    pub fn new(
        sources: &Sources,
        least: LeastSize,
        ground: &FittedGround,
        joins: Joins,
        context: Context,
    ) -> Result<Self> {
        if !matches!(sources, Sources::Patches(_)) {
            least.expect_no_limit()?;
        }
        let map = &ground.map;
        let (painted, file, &skip_invalid) = match sources {
            Sources::Sites(sites) => {
                return Ok(Self(Places::Sites(sites.place(map, ground.crossable(), joins, context)?)));
            }
            Sources::Patches(select) => return Ok(Self(Places::Patches(map.units().stored_selection(select)))),
            Sources::Features { layer, has_ids, skip_invalid } => {
                (Painted::of_features(layer, *has_ids, map, context)?, layer.name.as_str(), skip_invalid)
            }
            Sources::Numbers { raster, skip_invalid } => {
                let mut painted = Painted::of_raster(raster, map, context)?;
                if painted.is_a_mask(raster) {
                    painted = painted.into_patches(ground, joins, context)?;
                }
                (painted, raster.name(), skip_invalid)
            }
        };
        Ok(Self(Places::Identified(Identified::new(painted, file, ground, skip_invalid, context)?)))
    }

    /// What each ID weighs by `layer`, for [`Roster::weights`].
    pub fn weights(&self, layer: &Layer) -> Result<Vec<f64>> {
        match &self.0 {
            Places::Identified(sources) if sources.of_features.len() == layer.features.len() => weights(sources, layer),
            _ => Err(Error::invalid("the weights must be those of the features in `sources`")),
        }
    }

    /// Each site's cell and name, or none if the sources are not sites.
    pub fn named_sites(&self) -> Vec<(Cell, String)> {
        match &self.0 {
            Places::Sites(sites) => sites.named_cells(),
            Places::Patches(_) | Places::Identified(_) => Vec::new(),
        }
    }

    /// Lends the sources in the engine's form.
    pub fn lend<T>(&self, work: impl FnOnce(landbridge::Sources) -> T) -> T {
        match &self.0 {
            Places::Sites(sites) => work(landbridge::Sources::Sites(&sites.cells)),
            Places::Patches(select) => work(landbridge::Sources::Patches(select)),
            Places::Identified(sources) => {
                work(landbridge::Sources::Listed { cells: sources.cells.view(), leaders: &sources.leaders })
            }
        }
    }

    /// Who is who, from the source that the engine gave each site.
    pub fn into_roster(self, site_sources: &[u32]) -> Result<Roster> {
        Ok(match self.0 {
            Places::Sites(sites) => Roster::of_sites(sites, site_sources)?,
            Places::Patches(_) => Roster::of_patches(),
            Places::Identified(sources) => Roster::of_members(sources.members, sources.leaders),
        })
    }
}
