//! From a map's coordinates to WGS 84: off the projection, and then from datum to datum.

mod grids;
mod plane;
mod reprojection;
mod shift;
mod surroundings;
mod wgs84;

pub use reprojection::Reprojection;
pub use surroundings::Surroundings;
pub use wgs84::Wgs84;
