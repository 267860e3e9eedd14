//! What is asked of `band`.

use landbridge::{Connectivity, Goal};

use crate::sites::Sites;

/// The sites to connect, and which band is best.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The sites, in the order in which the route visits them.
    pub sites: Sites,
    /// Which band to find.
    pub goal: Goal,
    /// End the route at the last site.
    pub one_way: bool,
    /// A move of the route also costs this times the height that it gains or loses, as a length. The summary then measures
    /// the route.
    pub climb: Option<f64>,
    /// Which cells are neighbours; by default 8.
    pub connectivity: Option<Connectivity>,
}

impl Request {
    /// The narrowest band, with a round trip.
    pub fn new(sites: Sites) -> Self {
        Self { sites, goal: Goal::default(), one_way: false, climb: None, connectivity: None }
    }
}
