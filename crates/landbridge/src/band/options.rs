//! Which band is wanted.

use crate::{Connectivity, Execution};

/// Which of the bands that connect the sites is the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// The least `high - low`, then the least `low`.
    #[default]
    Narrowest,
    /// The least `high`, then the greatest `low`: the lowest pass.
    Lowest,
    /// The greatest `low`, then the least `high`: the best ridge route.
    Highest,
}

/// The options of [`band`](crate::band). By default, the narrowest band, with 8 neighbours.
#[derive(Clone, Debug)]
pub struct BandOptions {
    /// Which band to find.
    pub goal: Goal,
    /// Which cells are neighbours.
    pub connectivity: Connectivity,
    /// Threads and instructions.
    pub execution: Execution,
}

impl Default for BandOptions {
    fn default() -> Self {
        Self { goal: Goal::default(), connectivity: Connectivity::Eight, execution: Execution::default() }
    }
}
