//! What a spread is asked.

use landbridge::{Connectivity, Metric};

use crate::ground::Ground;
use crate::least_size::LeastSize;
use crate::sources::Sources;

/// The sources, and the ground that they grow over, in real units.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// What grows.
    pub sources: Sources,
    /// Smaller patches are only ground.
    pub least_size: LeastSize,
    /// What lies between the sources.
    pub ground: Ground,
    /// How length is measured; by default as for a network, but on a plain grid with no costs in steps.
    pub metric: Option<Metric>,
    /// Report the groups that links up to this length form.
    pub within: Option<f64>,
    /// Which cells are neighbours; by default 4 under [`Metric::Steps`] and otherwise 8.
    pub connectivity: Option<Connectivity>,
    /// In pictures and pages, colour each cell by its nearest source.
    pub shows_owners: bool,
}

impl Request {
    /// A spread with nothing in the way but invalid cells.
    pub fn new(sources: Sources) -> Self {
        let least_size = LeastSize::default();
        Self {
            sources,
            least_size,
            ground: Ground::default(),
            metric: None,
            within: None,
            connectivity: None,
            shows_owners: false,
        }
    }
}
