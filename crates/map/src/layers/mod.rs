//! Bringing what lies on another grid, or in another system, onto a map.

mod coverage;
mod mask;
mod overlap;
mod resampling;
mod second;
mod tiles;
mod zonal;

pub use mask::Mask;
pub use resampling::Quantity;
pub use zonal::{Measure, ZonalColumns, ZonalLayers, ZonalTotals};
