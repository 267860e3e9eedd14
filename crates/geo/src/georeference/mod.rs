//! A raster's place on the map.

mod alignment;
mod cache;
mod grid;
mod measuring;
mod warp;

pub use grid::{Georeference, Placement};
pub use warp::Warp;
