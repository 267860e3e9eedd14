//! Which regions are specks.

use crate::{Connectivity, Execution, Spacing};

/// The options of [`sieve`](crate::sieve). By default no region is small, and neighbours share a side.
#[derive(Clone, Debug)]
pub struct SieveOptions {
    /// Regions of fewer cells than this are small.
    pub min_cells: usize,
    /// So are regions of less area than this, in the square of the spacing's unit. An area within a relative 1e-9 of
    /// it is enough. Unless it is 0, regions are compared by area and not by cells.
    pub min_area: f64,
    /// The size of the cells, for `min_area`.
    pub spacing: Spacing,
    /// Stop after one pass, as GDAL does.
    pub once: bool,
    /// Which cells are neighbours, within a region and between regions.
    pub connectivity: Connectivity,
    /// Threads and instructions.
    pub execution: Execution,
}

impl Default for SieveOptions {
    fn default() -> Self {
        Self {
            min_cells: 1,
            min_area: 0.0,
            spacing: Spacing::default(),
            once: false,
            connectivity: Connectivity::Four,
            execution: Execution::default(),
        }
    }
}
