//! The results of the analyses that came after the first four.

use landbridge::{Critical, Depressions, Flood, Importance, Network, Peaks, PeaksOptions, Reach, SourceStats, View};
use landbridge_formats::Units;

/// What a [`Scene`](crate::Scene) shows in place of its [`Analysis`](crate::Analysis).
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Subject<'a> {
    /// Every link between sources.
    Network(NetworkScene<'a>),
    /// The levels.
    Flood(FloodScene<'a>),
    /// The summits.
    Peaks(PeaksScene<'a>),
    /// The map as it was before the sieve. The scene's own grid and analysis are the result and its regions.
    Sieve(SieveScene<'a>),
}

/// A network, and what holds it together.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct NetworkScene<'a> {
    /// The sources and the links.
    pub network: &'a Network,
    /// Each source's group, from 1.
    pub groups: &'a [u32],
    /// The sources and links whose removal splits their group.
    pub critical: &'a Critical,
    /// Each source's size and place.
    pub stats: &'a [SourceStats],
    /// The unit of lengths, such as `m`.
    pub unit: &'a str,
    /// The name of an index, such as `PC`, and what it loses without each source and link.
    pub importance: Option<(&'static str, &'a Importance)>,
    /// The longest detour in a corridor, if corridors are wanted.
    pub corridor_width: Option<f64>,
}

impl<'a> NetworkScene<'a> {
    /// All belong to one network. It has no importance and no corridors.
    pub fn new(
        network: &'a Network,
        groups: &'a [u32],
        critical: &'a Critical,
        stats: &'a [SourceStats],
        unit: &'a str,
    ) -> Self {
        Self { network, groups, critical, stats, unit, importance: None, corridor_width: None }
    }
}

/// What a sieve changed.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct SieveScene<'a> {
    /// The old values. The same cells are invalid as in the result.
    pub before: View<'a>,
    /// How many cells have changed.
    pub changed_cells: usize,
}

impl<'a> SieveScene<'a> {
    /// `before` has the shape of the result.
    pub fn new(before: View<'a>, changed_cells: usize) -> Self {
        Self { before, changed_cells }
    }
}

/// A flood, and what was asked of it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct FloodScene<'a> {
    /// The levels.
    pub flood: &'a Flood,
    /// Its depressions.
    pub depressions: &'a Depressions,
    /// What is reached at each level that was asked for.
    pub reaches: &'a [Reach],
    /// False if the water starts on the rim.
    pub has_starts: bool,
    /// How long a height of 1 is in the map's unit, if that is known.
    pub length_of_a_height: Option<f64>,
}

impl<'a> FloodScene<'a> {
    /// The depressions and the reaches are those of the flood.
    pub fn new(flood: &'a Flood, depressions: &'a Depressions, reaches: &'a [Reach], has_starts: bool) -> Self {
        Self { flood, depressions, reaches, has_starts, length_of_a_height: None }
    }

    /// Whether the real heights fall, whichever way the stored ones go.
    pub(crate) fn is_falling(self) -> bool {
        self.flood.options().falling
    }

    /// 1 if the flood takes the stored heights from the least up, and else -1.
    pub(crate) fn stored_direction(self) -> f64 {
        if self.flood.options().is_descending() { -1.0 } else { 1.0 }
    }
}

/// Peaks, and how they were found.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct PeaksScene<'a> {
    /// The peaks.
    pub peaks: &'a Peaks,
    /// The options.
    pub options: &'a PeaksOptions,
}

impl<'a> PeaksScene<'a> {
    /// The peaks were found with these options.
    pub fn new(peaks: &'a Peaks, options: &'a PeaksOptions) -> Self {
        Self { peaks, options }
    }

    /// Whether they are pits in the real heights, whichever way the stored ones go.
    pub(crate) fn are_pits(self, units: Units) -> bool {
        self.options.pits != units.is_reversed()
    }
}
