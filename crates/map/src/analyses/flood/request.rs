//! Where the water starts, and how high it stands.

use landbridge::{Connectivity, Number};
use landbridge_geo::{Error, Result};

use crate::least_size::LeastSize;
use crate::sources::Sources;

/// A flood in real units. By default it fills every depression, with 8 neighbours.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// Where the water starts; by default on the rim: the border, and the cells beside a void that reaches it.
    pub starts: Option<Sources>,
    /// The water is meant to start on the rim. Levels need this or `starts`.
    pub from_rim: bool,
    /// From the rim, every void is an outlet. Otherwise water passes through those that do not reach the border.
    pub drain_voids: bool,
    /// Smaller patches are no starts.
    pub least_size: LeastSize,
    /// Follow the land that is joined to the starts as the sea falls.
    pub falling: bool,
    /// The levels at which to measure what is reached, in any order.
    pub levels: Vec<Number>,
    /// Which cells are neighbours; by default 8.
    pub connectivity: Option<Connectivity>,
}

impl Request {
    /// The same request with each level once, in the order of the flood.
    pub(super) fn checked(&self) -> Result<Self> {
        if let Some(level) = self.levels.iter().find(|level| !level.to_f64().is_finite()) {
            return Err(Error::invalid(format!("`level` must be a finite number, not {level}")));
        }
        if self.from_rim && self.starts.is_some() {
            return Err(Error::invalid("`from_rim` and the starts both say where the flood begins; give only one"));
        }
        if !self.levels.is_empty() && !self.from_rim && self.starts.is_none() {
            let start = if self.falling { "the mainland" } else { "the sea" };
            return Err(Error::invalid(format!(
                "`level` needs to know where the flood starts: give {start} as `select`, `sites`, `sources` or a cell, \
                 or give `from_rim` to start from the whole edge of the map"
            )));
        }
        let mut request = self.clone();
        request.levels.sort_by(|one, other| one.partial_cmp(other).expect("the levels are finite"));
        request.levels.dedup();
        if self.falling {
            request.levels.reverse();
        }
        Ok(request)
    }
}
