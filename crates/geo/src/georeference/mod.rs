//! A raster's place on the map.

mod alignment;
mod cache;
mod grid;
mod measuring;

pub use grid::{Georeference, Placement};
