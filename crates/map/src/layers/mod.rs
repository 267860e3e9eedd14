//! Bringing what lies on another grid, or in another system, onto a map.

mod coverage;
mod edge_means;
mod mask;
mod outlines;
mod overlap;
mod paged_sums;
mod resampling;
mod second;
mod tiles;
mod zonal;
mod zonal_layer;
mod zonal_totals;

pub use mask::Mask;
pub use resampling::Quantity;
pub use zonal::{ZonalColumns, ZonalLayers};
pub use zonal_layer::Measure;
pub use zonal_totals::{ZonalFigures, ZonalTotals};
