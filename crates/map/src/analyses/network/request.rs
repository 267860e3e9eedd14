//! What a network is asked.

use std::sync::Arc;

use landbridge::{Connectivity, Dispersal, Metric};
use landbridge_formats::vector::Layer;
use landbridge_geo::{Error, Result};

use crate::area::Area;
use crate::ground::Ground;
use crate::least_size::LeastSize;
use crate::sources::Sources;

/// The sources, the ground between them and the species, in real units.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// What is linked.
    pub sources: Sources,
    /// Smaller patches are only ground.
    pub least_size: LeastSize,
    /// What lies between the sources.
    pub ground: Ground,
    /// How length is measured; by default by cost if there are costs, a barrier or a burn, and otherwise in a straight line.
    pub metric: Option<Metric>,
    /// Which cells are neighbours; by default 4 under [`Metric::Steps`] and otherwise 8.
    pub connectivity: Option<Connectivity>,
    /// The longest link; by default that of [`Dispersal::longest_link`], or no limit without `dispersal`.
    pub within: Option<f64>,
    /// Link only the sources whose territories are neighbours.
    pub neighbours: bool,
    /// The length of a move that has `probability`. PC needs it.
    pub dispersal: Option<f64>,
    /// The probability of a move of the length `dispersal`; by default 0.5.
    pub probability: Option<f64>,
    /// The layer of [`Sources::Features`] again, read with the field that holds each feature's weight.
    /// A source then weighs the sum of its features, and not its area.
    pub weights: Option<Arc<Layer>>,
    /// The area by whose square PC and IIC are divided; by default that of the landscape, and with weights none.
    pub landscape_area: Option<Area>,
    /// Work out what each source and each link is worth.
    pub importance: bool,
    /// The longest detour in a corridor. The corridors need it.
    pub corridor_width: Option<f64>,
}

impl Request {
    /// Every pair of sources, linked by a straight line.
    pub fn new(sources: Sources) -> Self {
        Self {
            sources,
            least_size: LeastSize::default(),
            ground: Ground::default(),
            metric: None,
            connectivity: None,
            within: None,
            neighbours: false,
            dispersal: None,
            probability: None,
            weights: None,
            landscape_area: None,
            importance: false,
            corridor_width: None,
        }
    }

    /// Checks the numbers, and gives the species' dispersal if it has one.
    pub(super) fn checked_dispersal(&self) -> Result<Option<Dispersal>> {
        if let Some(width) = self.corridor_width.filter(|width| !(0.0..f64::INFINITY).contains(width)) {
            return Err(Error::invalid(format!("`corridor_width` must be finite and zero or more, not {width}")));
        }
        match (self.dispersal, self.probability) {
            (None, None) => Ok(None),
            (None, Some(_)) => Err(Error::invalid("`probability` needs `dispersal`")),
            (Some(distance), probability) => Ok(Some(Dispersal::new(distance, probability.unwrap_or(0.5))?)),
        }
    }
}
