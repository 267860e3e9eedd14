//! The band that was found.

use super::Corridor;
use crate::{Cell, Number};

/// A range of heights that connects the sites. It borrows nothing from the grid.
#[derive(Clone, Debug)]
pub struct Band {
    /// The least height in the band.
    pub low: Number,
    /// The greatest height in the band.
    pub high: Number,
    /// `high - low`: exact for integers, and an `f64` for floats.
    pub width: Number,
    /// Under [`Goal::Lowest`](crate::Goal::Lowest), the cell whose addition connects the sites when the valid cells are added in order
    /// of (height, row, column); under [`Goal::Highest`](crate::Goal::Highest), the same with the heights descending.
    pub pass: Option<Cell>,
    /// The connected cells within the band, and the route through them.
    pub corridor: Corridor,
}
