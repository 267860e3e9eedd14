//! Which cells are asked to join.

use landbridge::{Connectivity, LabelOptions, Number, Selection};
use landbridge_geo::{Error, Result};

use crate::analyses::differences;
use crate::cells::count_valid;
use crate::context::Context;
use crate::least_size::LeastSize;
use crate::map::Map;

pub(super) const NOTHING_SELECTED: &str = "`select` matches no valid cell";

/// Which cells join, in real units. By default, equal values that share a side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The least difference at which neighbours join.
    pub min_diff: Number,
    /// The greatest difference at which neighbours join.
    pub max_diff: Number,
    /// If set, all neighbours with these values join, and other cells are background.
    pub select: Option<Selection>,
    /// Smaller regions become background.
    pub least_size: LeastSize,
    /// Which cells are neighbours; by default 4.
    pub connectivity: Option<Connectivity>,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            min_diff: 0.into(),
            max_diff: 0.into(),
            select: None,
            least_size: LeastSize::default(),
            connectivity: None,
        }
    }
}

impl Request {
    /// The checks that need no map, so that they can come before a long read.
    ///
    /// # Errors
    /// If the options contradict each other.
    pub fn check(&self) -> Result<()> {
        if self.select.is_some() && self.max_diff != 0 {
            return Err(Error::invalid("`select` joins all selected neighbours, so it cannot go with a difference"));
        }
        differences::check(self.min_diff, self.max_diff)
    }

    /// The same in a map's stored values.
    pub(super) fn options_on(&self, map: &Map, context: Context) -> Result<LabelOptions> {
        let units = map.units();
        let mut options = LabelOptions::default();
        options.min_diff = units.stored_difference(self.min_diff);
        options.max_diff = units.stored_difference(self.max_diff);
        options.select = self.select.as_ref().map(|select| units.stored_selection(select));
        options.min_cells = self.least_size.cells;
        (options.min_area, options.spacing) = self.least_size.area_on(map)?;
        options.connectivity = self.connectivity.unwrap_or(options.connectivity);
        options.execution = context.execution();
        Ok(options)
    }
}

/// Tells a selection that matches nothing, which is a mistake, from one whose regions were all too small.
pub(super) fn expect_a_selected_cell(map: &Map, options: &LabelOptions, regions: usize) -> Result<()> {
    match &options.select {
        Some(select) if regions == 0 && count_valid(&map.grid().only(select)) == 0 => Err(map.fault(NOTHING_SELECTED)),
        _ => Ok(()),
    }
}
