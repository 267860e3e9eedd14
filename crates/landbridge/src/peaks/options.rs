//! Which peaks are wanted.

use crate::{Connectivity, Execution, Number};

/// The options of [`peaks`](crate::peaks). By default every peak, with 8 neighbours.
#[derive(Clone, Debug)]
pub struct PeaksOptions {
    /// Less prominent peaks are left out.
    pub min_prominence: Number,
    /// Mirrors it all, to find how deep each pit lies below its saddle.
    pub pits: bool,
    /// Which cells are neighbours.
    pub connectivity: Connectivity,
    /// Threads and instructions.
    pub execution: Execution,
}

impl Default for PeaksOptions {
    fn default() -> Self {
        Self {
            min_prominence: 0.into(),
            pits: false,
            connectivity: Connectivity::Eight,
            execution: Execution::default(),
        }
    }
}
